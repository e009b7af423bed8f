import { forgive } from "../contract/forgive.js";
import { TOOL_CONTRACTS } from "../contract/generated/spec.js";
import type { WebFetchOutput, WebSearchOutput } from "../contract/generated/types.js";
import { isRecord } from "../contract/json-schema.js";
import { shownAddress } from "../read/address.js";
import type { Tool } from "../tools/tool.js";
import { fetchText, webFetch } from "../tools/web-fetch.js";
import { searchText, webSearch } from "../tools/web-search.js";
import type { ToolDefinition } from "./harness.js";
import { READ_STATUS, toWebSource } from "./providers.js";
import type { Runner } from "./runner.js";

interface WebTool<Output> {
  name: "web_search" | "web_fetch";
  tool: Tool<Output>;
  text(output: Output): string;
  /** Which of the harness's two web cards shows the result, and its fields. */
  kind: "search" | "fetch";
  card(output: Output): object;
}

function define<Output>(
  runner: Runner,
  { name, tool, text, kind, card }: WebTool<Output>,
): ToolDefinition<Output> {
  const { title, description, inputSchema, outputSchema = {} } = TOOL_CONTRACTS[name];

  /** The queries or the URL. A card is drawn before the arguments are checked, so they may be anything. */
  const titleOf = (args: unknown): string => {
    const fields = forgive(args, inputSchema);
    const values = isRecord(fields) ? Object.values(fields).flat() : [];
    return (
      values
        .filter((value) => typeof value === "string")
        .map((value) => (kind === "fetch" ? shownAddress(value) : value))
        .join(", ") || title
    );
  };

  return {
    name,
    description,
    parameters: inputSchema,
    output: {
      schema: outputSchema,
      render: (_args, output) => [{ type: "text", text: text(output) }],
      presentationMeta: (_args, output) => card(output),
    },
    execute: (args, { signal }) => runner.runTool(tool, args, signal),
    isConcurrencySafe: () => true,
    presentCall: (args) => ({ card: "generic", kind, title: titleOf(args), rawInput: titleOf(args) }),
    // The built-in tools store the same fields, so sessions from before the plugin keep their cards.
    presentResult: (args, { isError, meta }) =>
      isError || !isRecord(meta) ? undefined : { ...meta, card: "web", kind, title: titleOf(args) },
  };
}

export function webTools(runner: Runner): ToolDefinition[] {
  return [
    define<WebSearchOutput>(runner, {
      name: "web_search",
      tool: webSearch,
      text: (output) => searchText(output, false),
      kind: "search",
      card: ({ sources, truncated }) => ({ sources: sources.map(toWebSource), truncated }),
    }),
    define<WebFetchOutput>(runner, {
      name: "web_fetch",
      tool: webFetch,
      text: fetchText,
      kind: "fetch",
      card: ({ final_url, truncated }) => ({ url: final_url, statusCode: READ_STATUS, truncated }),
    }),
  ];
}
