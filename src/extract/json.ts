import type { ExtractedDocument } from "./document.js";
import { fenced } from "./text.js";

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\{\s*\}|\[\s*\]|[{}[\],:]|[^\s{}[\],:"]+/g;
/** Deeper values stay on one line, so that the output grows only in step with the input. */
const MAX_INDENTED_DEPTH = 8;

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Works on the tokens, because parsing and printing would round long numbers, such as ids, and reorder keys. */
function indent(json: string): string {
  let depth = 0;
  const lineBreak = (level: number): string => (depth > MAX_INDENTED_DEPTH ? "" : `\n${"  ".repeat(level)}`);
  let output = "";
  for (const [token] of json.matchAll(TOKEN)) {
    if (token === "{" || token === "[") {
      depth++;
      output += token + lineBreak(depth);
    } else if (token === "}" || token === "]") {
      output += lineBreak(depth - 1) + token;
      depth--;
    } else if (token === ",") output += token + lineBreak(depth);
    else if (token === ":") output += ": ";
    // Escapes would hide text in other scripts from the reader and from a query.
    else output += token.includes("\\u") ? JSON.stringify(JSON.parse(token)) : token;
  }
  return output;
}

/** One value a line, so that it can be cut and searched. JSON Lines and broken JSON stay as they came. */
export function extractJson(text: string): ExtractedDocument {
  return { title: "", markdown: fenced(isJson(text) ? indent(text) : text, "json") };
}
