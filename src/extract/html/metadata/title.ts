import { decodeHTML } from "entities";
import { oneLine, shorten } from "../../../text/clean.js";
import type { ParsedPage } from "../dom/parse.js";
import { textOf, walk } from "../dom/tree.js";
import { type Entity, textField } from "../json-ld.js";

const MAX_TITLE_CHARS = 300;
const MAX_HEADLINES = 10;
const TITLE_SEPARATOR = / [-|–—·•»:]{1,2} |[|｜_]/;

/** The headline, if a declared title confirms it; otherwise the declared title without the site's name. */
export function titleOf(page: ParsedPage, entities: Entity[]): string {
  const headlines: string[] = [];
  walk(page.root, (element) => {
    if (element.tag === "h1") headlines.push(oneLine(textOf(element)));
    return element.breaks && headlines.length < MAX_HEADLINES;
  });
  return shorten(chooseTitle(page, entities, headlines.slice(0, MAX_HEADLINES)), MAX_TITLE_CHARS);
}

function chooseTitle({ title, meta }: ParsedPage, entities: Entity[], headlines: string[]): string {
  const declared = [
    meta.get("og:title"),
    title,
    decodeHTML(textField(entities, "headline") ?? ""),
    meta.get("twitter:title"),
  ]
    .map((text) => oneLine(text?.slice(0, MAX_TITLE_CHARS * 10) ?? ""))
    .filter(Boolean);
  const site = oneLine(meta.get("og:site_name") ?? "");
  const candidates = headlines.filter((headline) => headline && headline !== site);
  const confirmed = [leads, closes].flatMap((confirms) =>
    candidates.filter((headline) => declared.some((text) => confirms(headline, text))),
  )[0];
  if (confirmed) return confirmed;
  const best = declared.find((text) => text !== site) ?? declared[0] ?? headlines.find(Boolean) ?? "";
  const head = site && best.endsWith(site) ? best.slice(0, -site.length) : "";
  return / [-|–—·•»:] $/.test(head) ? head.slice(0, -3) : best;
}

/** Whether the title is the headline, alone or set off from the site's name. */
function leads(headline: string, title: string): boolean {
  const rest = title.slice(headline.length);
  return title.startsWith(headline) && (rest === "" || rest.search(TITLE_SEPARATOR) === 0);
}

/** Whether the headline follows a shorter name, presumably the site's. */
function closes(headline: string, title: string): boolean {
  return title.endsWith(headline) && headline.length > title.length / 2;
}
