// A query that names entries: a function, a type, an option or a setting.

import { isExactName } from "../text/exact.js";
import { missingWords } from "../text/missing.js";
import type { Question, Word } from "../text/question.js";
import { type SymbolName, symbolsIn } from "../text/symbols.js";
import { type About, entriesNamed, type Named } from "./api-entries.js";
import { isDeprecation, isNotice, leadOf } from "./companions.js";
import { defining, isEntry } from "./entries.js";
import { entryAround, type Passage, type Topic, topicsIn, topicsOf, trailOf } from "./passages.js";
import type { View } from "./unlinked.js";

/** The line that says since when. */
const VERSION = /^\W{0,8}(?:added in|new in|since|available since|introduced in)\b|^v?\d+\.\d+[^\n]{0,40}·/im;

const OPENING_PASSAGES = 4;

export interface Lookup {
  /** The headings of the entries. */
  topics: Topic[];
  /** What each entry cannot do without: its signature, the start of its description, its notices and its version. */
  essentials: Passage[];
  /** Their other passages. */
  rest: Passage[];
  /** The query's words that are not part of a name which was found, or of the page's title. */
  others: Word[];
  /** Whether the entries hold all of those too. */
  isAll: boolean;
  symbols: Found["symbols"];
}

interface Found {
  topics: Topic[];
  /** The query's words that name them. */
  words: Word[];
  /** The names that were found as API entries, and how surely those are what was meant, to compare pages by. */
  symbols: (Named & { symbol: SymbolName })[];
}

const isPartOf = ({ typed }: Word, symbol: SymbolName): boolean => symbol.typed.includes(typed);

/** The query's names, and its one word that is not the page's title. */
function soughtIn(question: Question, title: string): SymbolName[] {
  const [only, ...others] = missingWords(title, question);
  const isNew = only && others.length === 0 && !question.symbols.some((symbol) => isPartOf(only, symbol));
  const [word] = isNew ? symbolsIn(only.typed, "typed") : [];
  return word && word.typed === only?.typed ? [...question.symbols, word] : question.symbols;
}

/** The API entries that a query names, and the words with which it does. */
function apiEntriesFor(topics: Topic[], question: Question, about: About): Found {
  const found = soughtIn(question, about.title ?? "")
    .map((symbol) => ({ symbol, ...entriesNamed(topics, symbol, about) }))
    .filter(({ fit }) => fit > 0);
  return {
    topics: [...new Set(found.flatMap((each) => each.topics))],
    words: question.words.filter((word) => found.some(({ symbol }) => isPartOf(word, symbol))),
    symbols: found,
  };
}

/** The one heading or term that the query's one name is defined by, as an option or a setting is. */
function termFor(text: string, topics: Topic[], asked: Word[]): Found {
  const words = asked.length === 1 ? asked : asked.filter(({ typed }) => isExactName(typed));
  const name = (words.length === 1 && words[0]?.typed) || "";
  const found = name ? defining(topics, name) : [];
  const isOne = found.length === 1 && found.every((topic) => isExactName(name) || isEntry(text, topic));
  return { topics: isOne ? found : [], words, symbols: [] };
}

/** What is said of a module or a class as it opens holds for its members. The version above that is not theirs. */
function inheritedNotices(text: string, passages: Passage[], topics: Topic[]): Passage[] {
  const outers = new Set(
    topics.flatMap(({ parent }) => trailOf(parent)).filter((outer) => !topics.includes(outer)),
  );
  return [...outers]
    .flatMap((outer) => passages.filter(({ topic }) => topic === outer).slice(0, OPENING_PASSAGES))
    .filter(({ header, start, end }) => !header && isDeprecation(text.slice(start, end)))
    .map((passage) => {
      const [opening = ""] = /^.*\n\n/.exec(text.slice(passage.start, passage.end)) ?? [];
      const isVersion = VERSION.test(opening) && !isDeprecation(opening);
      return isVersion ? { ...passage, start: passage.start + opening.length } : passage;
    });
}

export function lookUp(
  text: string,
  passages: Passage[],
  question: Question,
  about: About,
): Lookup | undefined {
  const all = topicsOf(passages);
  const asked = missingWords(about.title ?? "", question);
  const api = apiEntriesFor(all, question, about);
  const { topics, words, symbols } = api.topics.length > 0 ? api : termFor(text, all, asked);
  const others = asked.filter((word) => !words.includes(word));
  const isPage = topics.some(({ entries }) => entries?.[0]?.anchor === "");
  // With more to the question, a page's own name says no more than which page is meant.
  if (topics.length === 0 || (isPage && others.length > 0)) return undefined;

  const textOf = ({ start, end }: Passage): string => text.slice(start, end);
  const entries = topics.map((topic) => {
    // A class's members are entries of their own.
    const own = passages.filter((passage) =>
      topic.entries ? entryAround(passage.topic) === topic : trailOf(passage.topic).includes(topic),
    );
    const lead = leadOf(text, own);
    const isEarly = (passage: Passage): boolean => passage.start < (lead.at(-1)?.start ?? 0);
    return {
      essentials: [
        ...lead,
        ...own.filter((passage) => isNotice(textOf(passage)) || VERSION.test(textOf(passage))),
      ],
      // A table before the description is a history of changes.
      rest: [...own.filter((passage) => !passage.header || !isEarly(passage)), ...own],
      span: text.slice(topic.start, own.at(-1)?.end),
    };
  });
  const essentials = new Set([
    ...entries.flatMap((entry) => entry.essentials),
    ...inheritedNotices(text, passages, topics),
  ]);
  const rest = [...new Set(entries.flatMap((entry) => entry.rest))].filter(
    (passage) => !essentials.has(passage),
  );
  const isAll =
    missingWords(entries.map(({ span }) => span).join("\n"), { ...question, words: others }).length === 0;
  if (!isAll && symbols.length === 0) return undefined;
  return { topics, essentials: [...essentials], rest, others, isAll, symbols };
}

/** The first passage that is shown of each entry, by which it is cited. */
export function firstShown({ topics }: Pick<Lookup, "topics">, chosen: Passage[]): Passage[] {
  const inOrder = chosen.toSorted((one, other) => one.start - other.start);
  return topics.flatMap((topic) => inOrder.find((passage) => trailOf(passage.topic).includes(topic)) ?? []);
}

/** The query's words that a page lacks. A name is on it when it has the entry, however that is spelt there. */
export function lackingWords({ text, blocks }: View, question: Question, about: About): Word[] {
  const missing = missingWords(`${about.title ?? ""}\n${text}`, question);
  if (missing.length === 0 || question.symbols.length === 0) return missing;
  const { words } = apiEntriesFor(topicsIn(text, blocks), question, about);
  // A class's page names the members that it inherits, though their entries are elsewhere.
  const mentioned = question.symbols.filter(
    ({ path }) => about.entries && path.slice(-2).every((part) => text.split(/[^\w$]+/).includes(part)),
  );
  return missing.filter(
    (word) => !words.includes(word) && !mentioned.some((symbol) => isPartOf(word, symbol)),
  );
}
