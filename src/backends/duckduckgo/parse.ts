import type { Document, Element } from "domhandler";
import { checkHits, type Found } from "../common/hits.js";
import { attributeOf, parseWholePage, selectAll, selectOne, textOf } from "../common/markup.js";
import type { Hit } from "../source.js";

export interface DuckDuckGoPage {
  hits: Hit[];
  /** The hidden fields of the Next form. Absent on the last page. */
  next?: Record<string, string>;
}

const AD_TARGET = /^(https?:)?\/\/(\w+\.)?duckduckgo\.com\/y\.js/;
const REDIRECT = /^((https?:)?\/\/(\w+\.)?duckduckgo\.com)?\/l\/\?/;

function targetOf(link: Element | null): string | undefined {
  const href = link?.attribs.href;
  if (!href || !REDIRECT.test(href)) return href;
  // A plus sign in there is the target's own, and not a space.
  return new URLSearchParams(href.replace(REDIRECT, "").replaceAll("+", "%2B")).get("uddg") ?? undefined;
}

function nextFields(page: Document): DuckDuckGoPage["next"] {
  const form = selectAll("form", page).findLast((form) =>
    /^next/i.test(attributeOf('input[type="submit"]', "value", form) ?? ""),
  );
  const inputs = form && selectAll('input[type="hidden"][name]', form);
  return inputs && Object.fromEntries(inputs.map(({ attribs }) => [attribs.name, attribs.value ?? ""]));
}

function toPage(page: Document, found: Found[], saysEmpty: () => boolean): DuckDuckGoPage | undefined {
  const hits = checkHits(found.filter(({ url }) => !AD_TARGET.test(url ?? "")));
  return hits && (hits.length > 0 || saysEmpty()) ? { hits, next: nextFields(page) } : undefined;
}

export function parseDuckDuckGoHtml(html: string): DuckDuckGoPage | undefined {
  const page = parseWholePage(html);
  if (!page) return undefined;
  const found = selectAll(".web-result, .result", page)
    .filter(({ attribs }) => !/\bresult--(ad|no-result)\b/.test(attribs.class ?? ""))
    .map((result) => {
      const link = selectOne("a.result__a", result);
      return {
        title: textOf(link),
        url: targetOf(link),
        snippet: textOf(selectOne(".result__snippet", result)),
        published: textOf(selectOne(".result__extras__url > span:not([class])", result)),
      };
    });
  return toPage(page, found, () => selectOne(".no-results, .result--no-result", page) !== null);
}

/** A hit is a run of table rows, of which only the first, with the link, is always there. */
export function parseDuckDuckGoLite(html: string): DuckDuckGoPage | undefined {
  const page = parseWholePage(html);
  if (!page) return undefined;
  const found: Found[] = [];
  let current: Found | undefined;
  for (const row of selectAll("tr", page)) {
    const link = selectOne("a.result-link", row);
    if (row.attribs.class?.includes("result-sponsored")) current = undefined;
    else if (link) {
      current = { title: textOf(link), url: targetOf(link) };
      found.push(current);
    } else if (current) {
      current.snippet ||= textOf(selectOne(".result-snippet", row));
      current.published ||= textOf(selectOne(".timestamp", row));
    }
  }
  // The sentence must begin an element, as the page also repeats the query.
  const saysEmpty = (): boolean =>
    selectOne(".no-results", page) !== null ||
    selectAll("td, span, p", page).some((element) =>
      /^No (more )?results( found|\.|$)/.test(textOf(element)),
    );
  return toPage(page, found, saysEmpty);
}
