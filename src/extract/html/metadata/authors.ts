import { decodeHTML } from "entities";
import { oneLine } from "../../../text/clean.js";
import type { ParsedPage } from "../dom/parse.js";
import { closest, find, isElement, type Node } from "../dom/tree.js";
import { type Entity, namesOf } from "../json-ld.js";
import { type Credit, type Credits, isOfAnother, nearHeadline } from "./credits.js";
import { namesIn, OTHER_ROLE, vouchedName } from "./names.js";

const AUTHOR_META = [
  ...["citation_author", "author", "article:author", "dc.creator", "dcterms.creator", "parsely-author"],
  ...["sailthru.author", "byl"],
];
const MAX_NAME_CHARS = 150;
const MAX_LIST_CHARS = 280;
const REACH = 800;
/** On a list of posts or reviews, only a byline that is this close is the page's own. */
const LIST_REACH = 150;
const MIN_LIST_BYLINES = 4;

/** Systems often declare the site or a mailbox as the author. A byline knows better. */
export function authorOf(page: ParsedPage, entities: Entity[], credits: () => Credits): string | undefined {
  const declared = declaredAuthor(page, entities);
  const isSite = declared === page.meta.get("og:site_name") || /@|\w\.[a-z]{2,4}\b/.test(declared ?? "");
  return declared && !isSite ? declared : (authorIn(credits()) ?? declared);
}

function declaredAuthor({ metaLists }: ParsedPage, entities: Entity[]): string | undefined {
  const lists = [
    namesOf(entities, "author").map((name) => decodeHTML(name)),
    ...AUTHOR_META.map((name) => metaLists.get(name) ?? []),
  ];
  const isName = (name: string): boolean =>
    /\p{L}/u.test(name) && name.length <= MAX_NAME_CHARS && !/^(?:https?:)|\{\{/.test(name);
  return lists
    .map((names) => joined(names.map((name) => oneLine(name).replace(/^by:? /i, "")).filter(isName)))
    .find(Boolean);
}

/** From the byline that stands with the headline, or else the only one that is marked as such. */
function authorIn(credits: Credits): string | undefined {
  const bylines = credits.bylines
    .filter((credit) => !OTHER_ROLE.test(credit.lead) && !isOfAnother(credit, credits))
    .map((credit) => ({ ...credit, people: peopleIn(credit) }))
    .filter(({ people }) => people.length > 0);
  const isList = new Set(bylines.map(({ people }) => people[0])).size >= MIN_LIST_BYLINES;
  const near = nearHeadline(bylines, isList ? LIST_REACH : REACH);
  if (near) {
    // Each of several authors often has an element of their own.
    const line = closest(near.element.parent, 3, (outer) => outer.breaks);
    const beside = bylines.filter(
      ({ element, names, distance }) =>
        names === near.names &&
        Math.abs(distance - near.distance) < MAX_NAME_CHARS &&
        closest(element, 4, (outer) => outer === line),
    );
    return joined([near, ...beside].flatMap(({ people }) => people));
  }
  const marked = new Set(bylines.filter(({ names }) => names).map(({ people }) => joined(people)));
  return marked.size === 1 ? [...marked][0] : undefined;
}

function peopleIn({ element, text, names }: Credit): string[] {
  const isVouchedFor = /\bauthor\b/.test(`${element.attributes.rel} ${element.attributes.itemprop}`);
  const inner =
    isVouchedFor && text
      ? partsOf(find(element, ({ attributes }) => attributes.itemprop === "name") ?? element)
      : [];
  const vouched = inner.length === 1 && vouchedName(oneLine(inner.join("")));
  if (vouched) return [vouched];
  const people = namesIn(text, names !== "");
  if (!names || !text) return people;
  // A job or a date often follows the name with nothing but a tag between them.
  const parted = oneLine(partsOf(element).join(" | ")).replace(/(?:\| )?(,|&|\band|\bund) \|/g, "$1");
  const apart = namesIn(parted, true);
  return apart[0]?.includes(" ") ? apart : people;
}

function partsOf(node: Node): string[] {
  return isElement(node) ? node.children.flatMap(partsOf) : node.trim() ? [node] : [];
}

/** Semicolons set apart names that are written "Example, Ann". */
function joined(people: string[]): string {
  const names = [...new Set(people)];
  const separator = names.some((name) => name.includes(",")) ? "; " : ", ";
  let chars = 0;
  const fitting = names.filter((name) => {
    chars += name.length + separator.length;
    return chars <= MAX_LIST_CHARS;
  });
  return fitting.join(separator) + (fitting.length < names.length ? " et al." : "");
}
