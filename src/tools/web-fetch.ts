import { parseArguments, unknownArgumentNotes } from "../contract/arguments.js";
import { UNTRUSTED_NOTICE } from "../contract/call.js";
import type { WebFetchOutput } from "../contract/generated/types.js";
import { webFetchInputSchema } from "../contract/generated/zod.js";
import { parseWebAddress, shownAddress } from "../read/address.js";
import { counted, oneLine } from "../text/clean.js";
import { mostThatFits } from "./fit.js";
import type { Tool, ToolResult } from "./tool.js";
import { layOut, previewOf } from "./web-files/layout.js";
import { fileNameOf } from "./web-files/name.js";
import { saveFile } from "./web-files/store.js";

function fileText({ path, save_error, line_count, next_line, outline }: WebFetchOutput): string[] {
  const extent = next_line ? "The preview is only the start of the page" : "The preview is the whole page";
  if (!path) return [`Not saved: ${save_error}`, `${extent}.`];
  const headings = outline.map(({ level, title, line }) => `${line}: ${"#".repeat(level)} ${title}`);
  return [
    `Saved to ${path} (${counted(line_count, "line")}).`,
    next_line ? `${extent}. To go on, read the file from offset ${next_line}.` : `${extent}.`,
    ...(headings.length > 0 ? ["Outline, with line numbers for offset:", ...headings] : []),
  ];
}

/** The page's text comes last, so that it cannot pass for the path or the outline. */
export function fetchText(output: WebFetchOutput): string {
  return [
    `Fetched ${output.final_url}`,
    `[${output.notice}]`,
    `Title: ${output.title}`,
    ...(output.notes ?? []).map((note) => `[${note}]`),
    ...fileText(output),
    "\nPreview:\n",
    output.preview,
  ].join("\n");
}

export const webFetch: Tool<WebFetchOutput> = async (core, args, call) => {
  const { url } = parseArguments("web_fetch", webFetchInputSchema, args);
  const page = await (await core.reader()).readWhole(url, call);
  call.signal?.throwIfAborted();
  const { text, summary } = layOut(page.markdown);
  const { notes: saveNotes, ...file } = await saveFile(fileNameOf(parseWebAddress(url)), text);
  const notes = [...unknownArgumentNotes("web_fetch", args), ...page.notes, ...saveNotes];
  const output: WebFetchOutput = {
    url: oneLine(shownAddress(url)),
    final_url: page.finalUrl,
    title: page.title || page.finalUrl,
    ...file,
    ...summary,
    ...(notes.length > 0 && { notes }),
    notice: UNTRUSTED_NOTICE,
  };
  const resultWith = (chars: number): ToolResult<WebFetchOutput> => {
    const shown = chars < output.preview.length ? { ...output, ...previewOf(output.preview, chars) } : output;
    return { text: [fetchText(shown)], structured: shown, isError: false };
  };
  return mostThatFits(output.preview.length, resultWith, call.delivery);
};
