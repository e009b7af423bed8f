import { Failure } from "../../contract/failure.js";
import type { TextClues } from "../clues.js";
import type { Extraction, ExtractOptions } from "../document.js";
import { extractJson } from "../json.js";
import { fenced } from "../text.js";

/** A key of the top level in YAML, or of any level in JSON. Some programs sort the keys, so it may come late. */
const IN_YAML = /^(?:openapi|swagger): *["']?[23]\.\d/m;
const IN_JSON = /"(?:openapi|swagger)"\s*:\s*"[23]\.\d/;
/** A repository's file is read as code, so that a link to one of its lines leads there. */
const SOURCE_HOST = /^https:\/\/(?:raw|gist)\.githubusercontent\.com\//;

const isJson = (text: string): boolean => /^\s*\{/.test(text);

export function isOpenApi({ text, url, root, path, mediaType }: TextClues): boolean {
  if (root || SOURCE_HOST.test(url)) return false;
  if (isJson(text)) return IN_JSON.test(text);
  // A tutorial may quote one.
  return (
    (/ya?ml|openapi/.test(mediaType) || /\.ya?ml$/i.test(path) || text.search(IN_YAML) === 0) &&
    IN_YAML.test(text)
  );
}

/** Its operations, or as it was written: for scope `page`, and when it is not what it seemed. */
export async function convertOpenApi(
  { text, url }: TextClues,
  { scope }: ExtractOptions,
): Promise<Extraction> {
  const { extractOpenApi } = await import("./markdown.js");
  const asWritten = (): Extraction =>
    isJson(text) ? extractJson(text) : { title: "", markdown: fenced(text, "yaml") };
  try {
    return { ...(scope === "page" ? asWritten() : extractOpenApi(text, url)), scopes: ["page"] };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return asWritten();
  }
}
