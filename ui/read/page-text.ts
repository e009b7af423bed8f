import type { Page } from "../../src/contract/generated/types.js";
import type { Pick } from "./read-pages.js";

/** Reads the text block of `delve_sources`, for a host that drops `structuredContent`. */
export function pagesFromText(text: string, picks: Pick[]): Page[] | undefined {
  const [pick] = picks;
  const match = /^## (.*)\n+\[.*\n+([\s\S]*)$/m.exec(text);
  if (!pick || picks.length > 1 || !match) return undefined;
  const [, title = "", body = ""] = match;
  if (body.startsWith("ERROR: ")) return [{ ...pick, content: "", error: body.slice("ERROR: ".length) }];
  return [{ ...pick, title, content: body }];
}
