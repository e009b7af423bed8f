// The entries of an API reference in its Markdown, and which of them a name means.
import { type Note, note } from "../notes/notes.js";
import { plainText } from "../text/inline.js";
import {
  type ApiEntry,
  HEADING_LETTERS,
  isCodeLike,
  isSameName,
  parameterFit,
  type SymbolName,
  symbolsIn,
} from "../text/symbols.js";
import { lettersOf } from "../text/words.js";
import { type Block, blocksOf } from "./blocks.js";
import { type Topic, trailOf } from "./passages.js";

const MAX_HEADING_CHARS = 3000;
/** A headline names its symbol early, as "Function std::mem::swap" does. */
const HEADLINE_SYMBOLS = 3;
const FIT = {
  /** For the owner that was asked for: in the entry's own name, or else above it, where it may have another of its own. */
  ownOwner: 4,
  ownerAbove: 3,
  otherOwner: 1,
  /** With no owner asked for. */
  bare: 2,
  unowned: 0.5,
  /** A class comes before its constructors. */
  page: 0.75,
  outerOwner: 0.1,
  letterCase: 0.3,
};

/** What is known of a page besides its text. */
export interface About {
  /** Words that a query shares with it say little about where the answer is. */
  title?: string;
  url?: string;
  entries?: ApiEntry[];
}

export interface Named {
  topics: Topic[];
  /** How surely they are what was meant, to compare pages by. 0 when there are none. */
  fit: number;
  /** How they differ from the name. */
  mismatch?: "owner" | "parameters";
}

/** A page's blocks, with each entry on its heading. */
export function blocksWithEntries(markdown: string, entries: ApiEntry[] = []): Block[] {
  const blocks = blocksOf(markdown);
  const byLetters = new Map<string, Block[]>();
  for (const block of entries.length > 0 ? blocks.toReversed() : []) {
    if (block.kind !== "heading") continue;
    const line = markdown.slice(block.start, Math.min(block.end, block.start + MAX_HEADING_CHARS));
    const letters = lettersOf(plainText(line)).slice(0, HEADING_LETTERS);
    byLetters.get(letters)?.push(block) ?? byLetters.set(letters, [block]);
  }
  let last: Block | undefined;
  for (const entry of entries) {
    if (!entry.heading) last?.entries?.push(entry);
    const queue = (entry.heading && byLetters.get(entry.heading)) || [];
    while (last && (queue.at(-1)?.start ?? Infinity) < last.start) queue.pop();
    const block = queue.pop();
    if (block) last = Object.assign(block, { entries: [entry] });
  }
  return blocks;
}

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\w$]+/g) ?? [];

function fitOf(symbol: SymbolName, own: string[], context: () => string[]): number {
  const [name, owner, ...outer] = symbol.path.toReversed();
  if (!isSameName(name, own.at(-1))) return 0;
  const ownOwner = own.at(-2);
  const isAbove = (part: string): boolean => context().includes(part.toLowerCase());
  const byOwner = !owner
    ? FIT.bare + (ownOwner ? 0 : FIT.unowned)
    : isSameName(owner, ownOwner)
      ? FIT.ownOwner
      : Number(isAbove(owner)) * (ownOwner ? FIT.otherOwner : FIT.ownerAbove);
  const inCase = Number(name === own.at(-1)) + Number(owner !== undefined && owner === ownOwner) / 2;
  const further = outer.filter((part) => own.includes(part) || isAbove(part)).length;
  return byOwner && byOwner + FIT.letterCase * inCase + FIT.outerOwner * further;
}

/** The symbol's own page, as a function or a class may have. */
function pageEntry(topics: Topic[], symbol: SymbolName): ApiEntry | undefined {
  const [{ level, title } = { level: 0, title: "" }] = topics;
  if (level !== 1) return undefined;
  const named = symbolsIn(title, "printed")
    .slice(0, HEADLINE_SYMBOLS)
    .find(({ path }) => path.at(-1) === symbol.path.at(-1));
  const isCode = isCodeLike(symbol) || (named && isCodeLike(named)) || topics.some(({ entries }) => entries);
  // A style sheet may be all that draws the signs between a name's parts.
  const path = named?.path ?? (lettersOf(title) === lettersOf(symbol.path.join("")) && symbol.path);
  return path && isCode ? { anchor: "", path, heading: "" } : undefined;
}

/** The headings of the entries that a name means: one, or its overloads. Each is then cited by that name's anchor. */
export function entriesNamed(topics: Topic[], symbol: SymbolName, { title = "", url = "" }: About): Named {
  const ofPage = pageEntry(topics, symbol);
  const all = topics.flatMap((topic, at) =>
    (at === 0 && ofPage ? [ofPage] : (topic.entries ?? [])).flatMap((entry) => {
      const above = (): string[] =>
        wordsIn(
          [title, URL.parse(url)?.pathname, ...trailOf(topic.parent).map((each) => each.title)].join(" "),
        );
      const fit = fitOf(symbol, entry.path, above);
      const bonus = entry === ofPage ? FIT.page * (symbol.parameters === undefined ? 1 : -1) : 0;
      const [owner, ownOwner] = [symbol.path.at(-2), entry.path.at(-2)];
      // What an id alone puts before a name may only be its kind.
      const isShown = (name: string): boolean =>
        [...above(), ...wordsIn(topic.title)].includes(name.toLowerCase());
      const isOthers = fit > 0 && !!owner && !!ownOwner && !isSameName(owner, ownOwner) && isShown(ownOwner);
      return fit > 0 ? { topic, entry, isOthers, fit: fit + bonus } : [];
    }),
  );
  const fit = all.reduce((most, each) => Math.max(most, each.fit), 0);
  const { parameters } = symbol;
  const overloads = all
    .filter((each) => each.fit === fit)
    .map((each) => ({
      ...each,
      fit: parameters === undefined ? 0 : parameterFit(parameters, each.entry.parameters ?? "?"),
    }))
    .sort((one, other) => other.fit - one.fit);
  // Empty brackets may only say that it is a function.
  const meant = parameters ? overloads.filter((each) => each.fit === overloads[0]?.fit) : overloads;
  for (const { topic, entry } of meant) topic.entries = [...new Set([entry, ...(topic.entries ?? [])])];
  const [best] = meant;
  const mismatch = best?.isOthers ? "owner" : parameters && best?.fit === 0 ? "parameters" : undefined;
  return { topics: [...new Set(meant.map(({ topic }) => topic))], fit, mismatch };
}

/** Says of each name that was not found as it was typed that what is shown may be something else. */
export function mismatchNotes(
  symbols: SymbolName[],
  found: (Omit<Named, "topics"> & { symbol: SymbolName })[],
  pages: { text: string; entries?: ApiEntry[] }[],
): Note[] {
  const entries = pages.flatMap((page) => page.entries ?? []);
  return symbols.flatMap((symbol) => {
    const [best] = found.filter((each) => each.symbol === symbol).sort((one, other) => other.fit - one.fit);
    if (best?.mismatch === "parameters") return note("noSuchSignature", symbol.typed);
    if ((best && !best.mismatch) || symbol.path.length < 2 || entries.length === 0) return [];
    const namesakes = entries.filter(({ path }) => path.at(-1) === symbol.path.at(-1));
    // A dotted word that the text holds may be a file or a setting.
    if (namesakes.length === 0 && pages.some(({ text }) => text.includes(symbol.typed))) return [];
    return note("noSuchEntry", symbol.typed, [...new Set(namesakes.map(({ path }) => path.join(".")))]);
  });
}
