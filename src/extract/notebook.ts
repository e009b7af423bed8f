// Jupyter's notebooks: their text, their code and what the code printed.
import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import { note, notesIf } from "../notes/notes.js";
import { plainText } from "../text/inline.js";
import type { ExtractedDocument } from "./document.js";
import { htmlToMarkdown } from "./html/fragment.js";
import { extractJson } from "./json.js";
import { blocks } from "./markup.js";
import { fenced } from "./text.js";

const Lines = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(""))]);
const OptionalLines = Lines.optional().catch(undefined);
/** Version 3 has an output's forms beside its type, under short names. */
const Output = z.looseObject({
  data: z.record(z.string(), z.unknown()).optional(),
  ename: OptionalLines,
  evalue: OptionalLines,
  traceback: z.array(z.string()).optional(),
});
const Cell = z.object({
  cell_type: z.string(),
  source: OptionalLines,
  input: OptionalLines,
  level: z.int().min(1).max(6).optional(),
  outputs: z.array(Output).default([]),
});
const Notebook = z.object({
  nbformat: z.number(),
  cells: z.array(Cell).optional(),
  worksheets: z.array(z.object({ cells: z.array(Cell) })).default([]),
  metadata: z
    .object({
      kernelspec: z.object({ language: OptionalLines }).optional(),
      language_info: z.object({ name: OptionalLines }).optional(),
    })
    .optional(),
});
/** The data goes on in the next line only after a full one, so that the words which follow it stay. */
const INLINE_DATA = /data:[\w/+.;=-]{1,80};base64, ?(?:[\w+/]{60,76}\r?\n)*[\w+/=]*/g;
/** What Python prints of an object that has no text. */
const OBJECT_NAME = /^<[\w.]+ (?:object|at 0x)[^>]*>$/;

function backspaced(line: string): string {
  if (!line.includes("\b")) return line;
  const kept: string[] = [];
  for (const character of line) {
    if (character === "\b") kept.pop();
    else kept.push(character);
  }
  return kept.join("");
}

/** A progress bar writes over its line, and a person sees only the last state. */
const printed = (text: string): string =>
  stripVTControlCharacters(text)
    .split(/\r*\n/)
    .map((line) => backspaced(line.split("\r").findLast(Boolean) ?? ""))
    .join("\n");

const formsOf = (output: z.infer<typeof Output>): Record<string, unknown> => output.data ?? output;
const isPicture = (output: z.infer<typeof Output>): boolean =>
  Object.keys(formsOf(output)).some((form) =>
    /^image\/|^(?:png|jpeg|svg)$|plotly|vega|bokehjs_exec/.test(form),
  );

function outputOf(output: z.infer<typeof Output>, url: string): string {
  const forms = formsOf(output);
  const form = (...names: string[]): string =>
    names.map((name) => OptionalLines.parse(forms[name])).find(Boolean) ?? "";
  const { ename, evalue, traceback } = output;
  const text = printed(traceback?.join("\n") || (ename ? `${ename}: ${evalue}` : form("text/plain", "text")));
  const [html, json] = [form("text/html", "html"), forms["application/json"]];
  // A formula or a table often comes with a picture of itself.
  const written = form("text/markdown", "text/latex", "latex") || (html && htmlToMarkdown(html, url));
  if (isPicture(output)) return blocks("(A picture.)", written);
  if (written) return written;
  if (json !== undefined && (!text || OBJECT_NAME.test(text))) return fenced(JSON.stringify(json), "json");
  return text.trim() && fenced(text, "text");
}

/** JSON that only looks like a notebook is read as JSON. */
export function extractNotebook(json: string, url: string): ExtractedDocument {
  let notebook: z.infer<typeof Notebook>;
  try {
    notebook = Notebook.parse(JSON.parse(json));
  } catch {
    return extractJson(json);
  }
  const { metadata, worksheets, cells = worksheets.flatMap((sheet) => sheet.cells) } = notebook;
  if (cells.length === 0) return extractJson(json);
  const language =
    /^[\w+#-]*/.exec(metadata?.language_info?.name ?? metadata?.kernelspec?.language ?? "")?.[0] ?? "";
  const parts = cells.map(({ cell_type: kind, input = "", source = input, level = 1, outputs }) => {
    if (kind === "markdown") return source.trim();
    if (kind === "heading") return `${"#".repeat(level)} ${source}`;
    const results = outputs.map((output) => outputOf(output, url)).filter(Boolean);
    return blocks(
      source.trim() && fenced(source, kind === "code" ? language : ""),
      results.length > 0 ? "Output:" : "",
      ...results,
    );
  });
  const markdown = parts.filter(Boolean).join("\n\n").replace(INLINE_DATA, "data:");
  const pictures = cells.flatMap(({ outputs }) => outputs).filter(isPicture).length;
  return {
    title: plainText(/^# (.+)/.exec(markdown)?.[1] ?? ""),
    markdown,
    notes: notesIf(pictures > 0 && note("notebookPictures", pictures)),
  };
}
