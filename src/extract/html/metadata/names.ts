/** The words that lead up to a name. */
const BY =
  "(?:(?:(?:written|posted|published|story|words|text|geschrieben|verfasst|veröffentlicht|erstellt|ein (?:artikel|beitrag|gastbeitrag|kommentar)|écrit|publié|escrito|publicado|scritto) )?(?:by|von|par|por|di|door|av|af)[: ]|(?:authors?|autor(?:in|en|a|e)?|auteur|text|автор|作者|记者|記者|著者|γράφει(?: [οη])?) ?[:：/])[ |]*";
const LEADING_BY = new RegExp(`^${BY}`, "i");
const INNER_BY = new RegExp(`(?:^|[\\d|·•,–—-] ?|(?<=uhr|[ap]m) )${BY}`, "i");
const AND = / ?(?:[,&、]| (?:and|und|et|y|e|en|och|i|и|και) ) ?/;
/** What follows the names in a byline. */
const AFTER_NAMES =
  / ?[|·•/(（:–—\d@]| - |(?:^| )(?:on|in|am|vom|le|el|for|für|at|updated|published|posted|released|last|filed|view|follow|veröffentlicht|aktualisiert|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[., ]+\d+)(?!\p{L})/iu;
const NAME = /^(?:(?:[\p{Lu}\p{Lo}][\p{L}\p{M}.'’-]*|van|von|de[rnl]?|da|di|la|le|zu|bin|al)(?: |$)){1,5}$/u;
const NO_NAME =
  /(?:^| )(?:about|authors?|autor(?:in)?|admin\w*|written|unknown|anonym\w*|writer|editor|expert|founder|contributor|director|bio|checked|posts|users|redakteur(?:in)?)(?: |$)|^(?:share|more|read|get|contact|view|our) |^(?:by|von|get|more|share|συντάκτης|mon|tue|wed|thu|fri|sat|sun|δημοσιεύτηκε)$/i;
/** Those who are credited beside the author. */
export const OTHER_ROLE = /review|edit(?:ed|or)|photo|foto|bild|fact.?check|illustr|translat|übersetz/i;

export const opensWithBy = (text: string): boolean => LEADING_BY.test(`${text} `);

/** For text that the markup declares to be the author's name, which may then be a nickname or a column's. */
export function vouchedName(text: string): string | undefined {
  const name = text.replace(LEADING_BY, "");
  return /^(?=.*\p{L})[\p{L}\d_.'’ -]{2,40}$/u.test(name) && !NO_NAME.test(name) && !AND.test(name)
    ? name
    : undefined;
}

/** The people that a byline names. Unless markup says that it is one, they must follow a word such as "by". */
export function namesIn(line: string, isMarked: boolean): string[] {
  const by = INNER_BY.exec(line);
  if (by ? OTHER_ROLE.test(line.slice(0, by.index)) : !isMarked) return [];
  const [list = ""] = line.slice(by ? by.index + by[0].length : 0).split(AFTER_NAMES, 1);
  const parts = list
    .split(AND)
    .map((part) => part.trim())
    .filter(Boolean);
  // After a lone comma comes a title or a place, as in "Ann Example, Staff Writer".
  const isList = AND.test(list.replaceAll(",", ""));
  const [first = ""] = parts;
  // "By Train" and "Von Hand" are no bylines.
  if (!isName(first) || !(isMarked || /[:：]/.test(by?.[0] ?? "") || first.includes(" "))) return [];
  const areAlike = parts.every((part) => isName(part) && part.includes(" ") === first.includes(" "));
  return isList && areAlike ? parts : [first];
}

const isName = (text: string): boolean => text.length > 1 && NAME.test(text) && !NO_NAME.test(text);
