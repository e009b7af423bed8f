import type { DelveSourcesOutput, Page, SearchOutput } from "../../src/contract/generated/types.js";

export interface ToolResult {
  content?: Array<{ type: string; text?: string }>;
  structuredContent?: unknown;
  isError?: boolean;
}

export interface SearchReply {
  output: SearchOutput;
  allFailed: boolean;
}

/** Throws the tool's own words when the result holds no list, as after a bad argument. */
export function searchReplyOf(result: ToolResult): SearchReply {
  const output = payloads(result).find(isSearchOutput);
  if (!output) throw new Error(textOf(result) || "The host passed on an empty result.");
  return { output, allFailed: result.isError === true };
}

export function pagesOf(result: ToolResult): Page[] | undefined {
  return payloads(result).find(isDelveOutput)?.pages;
}

export function textOf({ content = [] }: ToolResult): string {
  return content.flatMap(({ text }) => text ?? []).join("\n");
}

/** Some hosts drop `structuredContent` on the way to a view, which leaves the JSON in a text block. */
function payloads({ structuredContent, content = [] }: ToolResult): unknown[] {
  return [structuredContent, ...content.map(({ text = "" }) => parseJson(text))];
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isSearchOutput(value: unknown): value is SearchOutput {
  return value instanceof Object && "results" in value && Array.isArray(value.results);
}

function isDelveOutput(value: unknown): value is DelveSourcesOutput {
  return value instanceof Object && "pages" in value && Array.isArray(value.pages);
}
