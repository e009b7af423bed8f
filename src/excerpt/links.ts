import { unescape as percentDecode } from "node:querystring";
import { linkLine } from "../extract/html/markdown/links.js";
import { createMatcher } from "../text/matcher.js";
import { parseQuery } from "../text/query.js";
import { rarity } from "../text/rank.js";
import { blocksOf } from "./blocks.js";

/** A Markdown link or image, with at most one image in its label, or else an address that stands in the text. */
export const LINK =
  /(!?)\[((?:[^[\]\\\n]|\\.|!\[[^[\]\n]{0,300}\]\([^()\n]{0,2000}\)){0,500})\]\(((?:[^()\s]|\([^()\s]{0,300}\)){1,8192})(?: +"[^"\n]*")?\)|\bhttps?:\/\/(?:[^\s<>()[\]"`|]|\([^()\s]{0,300}\)){1,8192}(?<![.,;:!?'*])/g;
const CODE_SPAN = /`[^`\n]{1,500}`/g;
const IMAGE = /!\[([^[\]]*)\]\([^()]*\)/g;
/** What a word in a link's address is worth, beside one in its text. */
const ADDRESS_WEIGHT = 0.6;
const MAX_LINE_CHARS = 1000;

/** The links to other pages in a document that is not HTML, as a list without repeats. */
export function linksIn(markdown: string, base: string): string {
  const labels = new Map<string, string>();
  for (const { kind, start, end } of blocksOf(markdown)) {
    // Code may look like a link, as `handlers[name](event)` does.
    const text = markdown
      .slice(start, end)
      .replace(CODE_SPAN, (span) => (/\]\((?!https?:)/.test(span) ? "" : span));
    for (const [whole, image, label = "", target] of text.matchAll(LINK)) {
      if (image || target?.startsWith("#") || (target && kind === "code" && !target.includes("://")))
        continue;
      const url = URL.parse(target?.replace(/^<(.*)>$/, "$1") ?? whole, base || undefined);
      if (url && /^https?:$/.test(url.protocol) && !labels.get(url.href))
        labels.set(url.href, label.replace(IMAGE, "$1").trim());
    }
  }
  return [...labels].map(([url, label]) => linkLine(label, url)).join("\n");
}

/** A list of links with those that match the query first, the best at the top, and how many match. */
export function rankLinks(list: string, query: string): { list: string; matching: number } {
  const { terms } = parseQuery(query);
  const match = createMatcher(terms);
  const holders = terms.map(() => 0);
  const links = list.split("\n").map((line) => {
    const labelEnd = Math.max(0, line.lastIndexOf("]("));
    const address = percentDecode(line.slice(labelEnd, labelEnd + MAX_LINE_CHARS));
    const strengths = new Map<number, number>();
    for (const { term, strength } of match(address)) strengths.set(term, strength * ADDRESS_WEIGHT);
    for (const { term, strength } of match(line.slice(0, Math.min(labelEnd, MAX_LINE_CHARS))))
      strengths.set(term, Math.max(strength, strengths.get(term) ?? 0));
    for (const term of strengths.keys()) holders[term] = (holders[term] ?? 0) + 1;
    return { line, strengths, labelEnd };
  });
  const scored = links.map(({ line, strengths, labelEnd }) => {
    let score = 0;
    for (const [term, strength] of strengths) score += strength * rarity(holders[term] ?? 1, links.length);
    // Of two labels with the same words, the shorter is more surely about them.
    return { line, score: score / (1 + labelEnd / MAX_LINE_CHARS) };
  });
  scored.sort((one, other) => other.score - one.score);
  return {
    list: scored.map(({ line }) => line).join("\n"),
    matching: scored.filter(({ score }) => score > 0).length,
  };
}
