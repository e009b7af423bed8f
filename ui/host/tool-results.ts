import type { DelveSourcesOutput, SearchOutput, SourceId } from "../../src/contract/generated/types.js";
import type { PickerPage } from "../../src/notes/page-notes.js";
import { type Audiences, PICKER_META } from "../../src/text/picker-marks.js";

export interface ToolResult {
  content?: Array<{ type: string; text?: string; data?: string; mimeType?: string }>;
  structuredContent?: unknown;
  isError?: boolean;
  _meta?: Record<string, unknown>;
}

export interface SearchReply {
  output: SearchOutput;
  allFailed: boolean;
  /** The notes of each source that answered. Absent from the model's own search when the host drops `_meta`. */
  sourceNotes?: Partial<Record<SourceId, string[]>>;
  audiences?: Audiences;
}

export interface Picture {
  type: "image";
  /** In base64. */
  data: string;
  mimeType: string;
}

export interface PageReply {
  page: PickerPage;
  pictures: Picture[];
}

/** A call that the tool or the host turned down. Only the tool gives a code. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

const PICTURE_TYPE = /^image\/(?:png|jpeg|webp|gif)$/;

/** Nothing when the result holds only a model's text. */
export function searchReplyIn(result: ToolResult): SearchReply | undefined {
  const data = [...payloads(result), result._meta?.[PICKER_META]];
  const { output = data.find(isSearchOutput), sourceNotes, audiences } = data.find(isPickersData) ?? {};
  return output && { output, allFailed: result.isError === true, sourceNotes, audiences };
}

/** Throws the tool's own words when the result holds no list, as after a bad argument. */
export function searchReplyOf(result: ToolResult): SearchReply {
  const reply = searchReplyIn(result);
  if (!reply) throw refusalIn(result);
  return reply;
}

/** The reply to a read of one pick. Throws the tool's own words when it holds no page. */
export function pageReplyOf(result: ToolResult): PageReply {
  const page = payloads(result).find(isDelveOutput)?.pages[0];
  if (!page) throw refusalIn(result);
  const pictures = (result.content ?? []).flatMap(({ type, data, mimeType = "" }): Picture[] =>
    type === "image" && data && PICTURE_TYPE.test(mimeType) ? [{ type, data, mimeType }] : [],
  );
  return { page, pictures };
}

/** A refusal's first line says what happened, and its last is `[code: what a model should do]`. */
function refusalIn({ content = [], isError }: ToolResult): Refusal {
  const lines = (isError && content[0]?.text?.split("\n")) || [];
  const [, code] = /^\[(\w+): /.exec(lines.at(-1) ?? "") ?? [];
  return new Refusal(lines[0] || "The chat app passed on a reply that the picker cannot read.", code);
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

function isPickersData(value: unknown): value is Partial<SearchReply> {
  return value instanceof Object && "sourceNotes" in value;
}

function isSearchOutput(value: unknown): value is SearchOutput {
  return value instanceof Object && "results" in value && Array.isArray(value.results);
}

function isDelveOutput(value: unknown): value is DelveSourcesOutput {
  return value instanceof Object && "pages" in value && Array.isArray(value.pages);
}
