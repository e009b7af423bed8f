import { forgive } from "../contract/forgive.js";
import { isRecord, type JsonSchema } from "../contract/json-schema.js";
import { readSavedFile } from "../tools/web-files/store.js";
import type { ToolDefinition } from "./harness.js";

/** The caps of the harness's own `read`. */
const MAX_LINES = 2000;
const MAX_BYTES = 50 * 1024;

const PARAMETERS: JsonSchema = {
  type: "object",
  properties: {
    file_path: { type: "string", description: "The path that web_fetch gave" },
    offset: { type: "integer", description: "The first line", minimum: 1, default: 1 },
    limit: {
      type: "integer",
      description: "How many lines",
      minimum: 1,
      maximum: MAX_LINES,
      default: MAX_LINES,
    },
  },
  required: ["file_path"],
};

function numberedLines(text: string, offset: number, limit: number): string {
  const lines = text.split("\n").slice(0, -1);
  if (offset > lines.length) throw new Error(`offset must be from 1 to ${lines.length}.`);
  let bytes = 0;
  const shown = lines
    .slice(offset - 1, offset - 1 + limit)
    .map((line, at) => `${offset + at}: ${line}\n`)
    .filter((line) => {
      bytes += Buffer.byteLength(line);
      return bytes <= MAX_BYTES;
    });
  const next = offset + shown.length;
  const onward = next > lines.length ? "This is the end." : `To go on, use offset ${next}.`;
  return `${shown.join("")}\n[Lines ${offset} to ${next - 1} of ${lines.length}. ${onward}]`;
}

/**
 * For an agent that has web_fetch and no `read`. The harness's own comes only together with `write` and `edit`, and
 * opens any file. This one opens saved pages alone, so it gives the agent nothing that web_fetch did not.
 */
export const readTool: ToolDefinition<string> = {
  name: "read",
  description: "Read lines of a page that web_fetch saved. It opens no other file.",
  parameters: PARAMETERS,
  output: { schema: { type: "string" }, render: (_args, text) => [{ type: "text", text }] },
  isConcurrencySafe: () => true,
  async execute(args): Promise<string> {
    const fields = forgive(args, PARAMETERS);
    const { file_path: path, offset, limit } = isRecord(fields) ? fields : {};
    if (typeof path !== "string" || typeof offset !== "number" || typeof limit !== "number") {
      throw new Error("file_path must be text, and offset and limit must be whole numbers.");
    }
    const text = await readSavedFile(path);
    if (text === undefined) {
      throw new Error("No saved page is at this path. Call web_fetch, and read the path that it gives.");
    }
    return numberedLines(text, offset, limit);
  },
};
