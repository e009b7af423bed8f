import { unescape as percentDecode } from "node:querystring";
import { hostOf } from "../../config/address-rules.js";
import { isLocalHost } from "../../net/guard/addresses.js";

/** How publishers' sites put a DOI in a path. */
const PUBLISHER_PATH =
  /\/(?:doi(?:\/(?:abs|full|e?pdf|epub))?|articles?|chapter)\/(10\.\d{4,9}\/.+?)(?:\/(?:full|abstract|pdf|meta))?\/?$/;

const isResolver = ({ host }: URL): boolean => /^(?:dx\.|www\.)?doi\.org$/.test(host);

export function doiAt(url: URL): string | undefined {
  // What is read on a private network is nobody else's business.
  if (isLocalHost(hostOf(url))) return undefined;
  const doi = (isResolver(url) ? /^\/(10\.\d{4,9}\/.+)$/ : PUBLISHER_PATH).exec(
    percentDecode(url.pathname),
  )?.[1];
  // In an API's path, these would lead elsewhere.
  return doi?.split("/").some((part) => /^\.\.?$/.test(part)) ? undefined : doi;
}

/** A DOI may hold any character. */
export const inPath = (doi: string): string => doi.split("/").map(encodeURIComponent).join("/");
