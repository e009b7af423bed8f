// Which file to read next. Only paths and sizes are known at first, and then what the files that were read say.
import { posix } from "node:path";
import { parseQuestion, type Question } from "../../../text/question.js";
import type { SymbolName } from "../../../text/symbols.js";
import { lettersOf, STOP_WORDS, wordsOf } from "../../../text/words.js";
import { inOwnTurn } from "../../workers/turns.js";
import type { Known } from "../catalogue.js";
import { historyAside } from "../history.js";
import { createPageScores } from "../page-scores.js";
import { isProse, type Kind, kindOf } from "./kinds.js";
import { createMentions } from "./mentions.js";
import type { Repository, RepositoryFile } from "./open.js";
import type { ReadFile } from "./read-files.js";
import { humpedWords, likelySymbolsIn, spaced } from "./symbols.js";

// `npm run bench -- repository --set tuning` measures a change.
const WEIGHTS = {
  kinds: { docs: 0.25, configuration: 0, source: 0, aside: -0.35 } satisfies Record<Kind, number>,
  /** What is left of the match of an aside. Tests repeat the names of all that they test. */
  aside: 0.4,
  /** Taken for each file of the same family that comes before it, so that no family takes all the requests. */
  family: 0.06,
  /** An unread file is named in a note when this much points to it. */
  promising: 0.25,
  /** While a definition is sought that the manual does not speak of. */
  kindsForSymbols: { docs: 0, configuration: -0.2, source: 0.15, aside: -0.5 } satisfies Record<Kind, number>,
  /** Added each time that a file's size grows by the factor e, since it then holds more. */
  size: 0.05,
  /** Taken for each folder that it lies in, and from release notes. */
  depth: 0.03,
  history: 0.25,
  /** For a file at the top that is not source, such as a sample of the settings. */
  top: 0.1,
  /** Added each time that the files which name it grow by the factor e. */
  mentions: 0.06,
  /** For a name that begins a word of the question, or that one begins, as `conf` and "configuration" do. */
  shortening: 0.1,
  /** For a file that is named as the symbol is, as its owner is, or as its start is. */
  namesake: 0.8,
  partOfSymbol: 0.35,
  /** What is left of those for a symbol among the likely words. */
  likelySymbol: 0.33,
  /** For where constants are usually kept. */
  constants: 0.25,
  /** When a file uses the symbol: for one that it takes it from by name, its header or source, its imports and its folder. */
  origin: 1,
  twin: 0.6,
  imported: 0.15,
  neighbour: 0.1,
};
const USUAL_BYTES = 5000;
const FILES_A_TURN = 2000;
const MAX_COMPARED = 300;
const MIN_PREFIX_CHARS = 3;
const ASKS_FOR_ASIDES = /\b(?:tests?|tested|examples?|benchmarks?|licen[cs]e[ds]?|workflows?|CI)\b/i;
const HOLDS_CONSTANTS = /\.h(?:pp)?$|(?:^|\/)(?:const|config|default|setting|option|def|type)[^/]*$/i;

/** A file's name and its folder's, in lower case and with no signs. */
interface Names {
  own: string;
  place: string;
}

interface Candidate extends RepositoryFile, Known, Names {
  /** The part of its worth that does not change. */
  standing: number;
  /** For each symbol, how likely it is to define it: by its path, and by the files that use the symbol. */
  leads: number[];
  trails: number[];
}

export interface Review {
  /** The unread files, the likeliest first, and those of them that something points to. */
  queue: RepositoryFile[];
  promising: RepositoryFile[];
  /** How well a file's path, and the words around links to it, match the question. */
  matchOf(path: string): number;
}

export interface Choice {
  /** Learns where a file that was read points. */
  learn(file: ReadFile): void;
  /** `sought` are the symbols whose definitions are still wanted. With `needsSource`, the manual seems to lack one. */
  review(sought: SymbolName[], needsSource: boolean): Review;
  kindAt(path: string): Kind;
  /** Notes that a file is being read. */
  take(path: string): void;
}

const nameOf = (path: string): string => posix.basename(path).replace(/(?<=.)\..*/, "");
/** Files that differ only in a number, or in the last words of their names, and those of one name in many folders. */
const familyOf = (path: string): string =>
  posix
    .basename(path)
    .replace(/\d+/g, "")
    .replace(/(?<=\w{3})[-_][^.]*/, "");
const leadOf = ({ leads, trails }: Candidate, symbol: number): number =>
  (leads[symbol] ?? 0) + (trails[symbol] ?? 0);

/** Whether a name is shortened to these letters, as `listpack` is to `lp`. */
const shortens = (letters: string, name: string): boolean =>
  /^[a-z]{2,3}$/.test(letters) &&
  name[0] === letters[0] &&
  [...letters].reduce((at, letter) => (at < 0 ? at : name.indexOf(letter, at) + 1 || -1), 0) > 0;

/** Makes the function that says what a file's path alone tells of whether it defines a symbol. */
function leadsTo(symbol: SymbolName): (file: Names & { path: string }) => number {
  const parts = symbol.path.toReversed();
  const [name = "", ...owners] = parts.map(lettersOf);
  const [prefix = ""] = wordsOf(spaced(parts[0] ?? ""));
  const isConstant = parts[0] === parts[0]?.toUpperCase();
  return ({ path, own, place }) => {
    const isPart =
      (own.length >= MIN_PREFIX_CHARS && name.includes(own)) ||
      owners.some(
        (owner) => owner.length >= MIN_PREFIX_CHARS && (own.startsWith(owner) || place.startsWith(owner)),
      );
    return (
      Math.max(
        own === name || owners.includes(own) ? WEIGHTS.namesake : 0,
        isPart ? WEIGHTS.partOfSymbol : 0,
        shortens(prefix, own) ? WEIGHTS.shortening : 0,
      ) + (isConstant && HOLDS_CONSTANTS.test(path) ? WEIGHTS.constants : 0)
    );
  };
}

export async function createChoice(
  repository: Repository,
  { query, likelyWords = [] }: { query: string; likelyWords?: string[] },
  question: Question,
  symbols: SymbolName[],
  signal: AbortSignal,
): Promise<Choice> {
  const { folder, links, unlisted } = repository;
  // From a folder, a symbolic link may lead to a file that is not among its own.
  const linked = (folder ? links : []).flatMap((path) => {
    const kind = posix.extname(path) && kindOf(path.slice(folder.length), USUAL_BYTES);
    return kind ? { path, bytes: USUAL_BYTES, kind } : [];
  });
  const files = [...repository.files, ...linked];
  // A path has the words of a name, and seldom the name itself.
  const scores = createPageScores(
    parseQuestion(`${query} ${humpedWords(query)}`, [
      ...likelyWords,
      ...humpedWords(likelyWords.join(" ")).split(" "),
    ]),
  );
  const words = wordsOf(spaced([query, ...likelyWords].join(" "))).filter(
    (word) => word.length >= MIN_PREFIX_CHARS && !STOP_WORDS.has(word),
  );
  const isHistory = historyAside(question);
  const [byPath, byLikely] = [symbols.map(leadsTo), likelySymbolsIn(question).map(leadsTo)];
  const candidates = new Map<string, Candidate>();
  const taken = new Map<string, number>();
  const wantsAsides = ASKS_FOR_ASIDES.test(query);
  const trustIn = ({ kind }: Candidate): number => (kind === "aside" && !wantsAsides ? WEIGHTS.aside : 1);

  function add(file: RepositoryFile): Candidate {
    const inner = file.path.slice(folder.length);
    const depth = inner.split("/").length - 1;
    const isShortened = wordsOf(spaced(nameOf(inner))).some(
      (own) =>
        own.length >= MIN_PREFIX_CHARS && words.some((word) => word.startsWith(own) || own.startsWith(word)),
    );
    // Only the path within the folder, since a branch may be named like release notes.
    const url = `https://github.com/${inner}`;
    const names = {
      path: inner,
      own: lettersOf(nameOf(inner)),
      place: lettersOf(posix.basename(posix.dirname(file.path))),
    };
    const standing =
      WEIGHTS.size * Math.log(file.bytes / USUAL_BYTES) -
      WEIGHTS.depth * depth -
      (isHistory(url) ? WEIGHTS.history : 0) +
      (depth === 0 && file.kind === "configuration" ? WEIGHTS.top : 0) +
      (isShortened ? WEIGHTS.shortening : 0) +
      WEIGHTS.likelySymbol * Math.max(0, ...byLikely.map((lead) => lead(names)));
    const leads = byPath.map((lead) => lead(names));
    // Spreading the parts into it is several times slower, and a list may have 100,000 files.
    const candidate = {
      path: file.path,
      bytes: file.bytes,
      kind: file.kind,
      own: names.own,
      place: names.place,
      url,
      title: "",
      hub: 0,
      mentions: 1,
      isTried: false,
      standing,
      leads,
      trails: [],
    };
    candidates.set(file.path, candidate);
    scores.observe(candidate, [spaced(posix.basename(inner)), spaced(inner)], []);
    return candidate;
  }

  for (let at = 0; at < files.length; at += FILES_A_TURN)
    await inOwnTurn(() => files.slice(at, at + FILES_A_TURN).map(add), signal);
  const mentions = await inOwnTurn(
    () => createMentions(unlisted ? undefined : [...candidates.keys()]),
    signal,
  );

  /** Without a list, a file is known only once it is linked to. */
  function candidateAt(path: string): Candidate | undefined {
    const kind = unlisted && path.startsWith(folder) && kindOf(path.slice(folder.length), USUAL_BYTES);
    return candidates.get(path) ?? (kind ? add({ path, bytes: USUAL_BYTES, kind }) : undefined);
  }

  /** A file that uses a symbol shows where it comes from. */
  function follow(
    symbol: SymbolName,
    from: string,
    text: string,
    named: { path: string; context: string }[],
  ): void {
    const name = symbol.path.at(-1) ?? "";
    const pattern = `(?<![\\w$])${name.replace(/\W/g, "\\$&")}(?![\\w$])`;
    if (!new RegExp(pattern).test(text)) return;
    const uses = text.matchAll(new RegExp(`(?<!\\w)(\\w{1,60})(?:\\.|::)${pattern}`, "g"));
    const owners = new Set([...uses].map(([, owner = ""]) => lettersOf(owner)));
    const origins = new Set(
      named.filter(({ context }) => new RegExp(pattern).test(context)).map(({ path }) => path),
    );
    const imported = new Set(isProse(from) ? [] : named.map(({ path }) => path));
    const [home, twin] = [isProse(from) ? undefined : candidates.get(from)?.place, lettersOf(nameOf(from))];
    const at = symbols.indexOf(symbol);
    for (const { path, own, place, trails } of candidates.values()) {
      const trail = Math.max(
        origins.has(path) || owners.has(own) ? WEIGHTS.origin : 0,
        own === twin ? WEIGHTS.twin : 0,
        owners.has(place) ? WEIGHTS.partOfSymbol : 0,
        imported.has(path) ? WEIGHTS.imported : 0,
        place === home ? WEIGHTS.neighbour : 0,
      );
      if (trail > (trails[at] ?? 0)) trails[at] = trail;
    }
  }

  return {
    learn({ path: from, read, defined }): void {
      const text = read.page.markdown;
      const named = isProse(from) ? mentions.inProse(text, from) : mentions.inSource(text, from);
      const counted = new Set<Candidate>();
      for (const { path, context } of named) {
        const candidate = candidateAt(path);
        if (!candidate) continue;
        if (isProse(from)) scores.observe(candidate, [context], []);
        if (!counted.has(candidate)) candidate.mentions++;
        counted.add(candidate);
      }
      for (const symbol of symbols) if (!defined.includes(symbol)) follow(symbol, from, text, named);
    },
    review(sought, needsSource): Review {
      const scored = scores.assess(candidates.size);
      const kinds = needsSource ? WEIGHTS.kindsForSymbols : WEIGHTS.kinds;
      const matchOf = (file: Candidate | undefined): number =>
        file ? (scored.get(file) ?? 0) * trustIn(file) : 0;
      const clues = (file: Candidate): number =>
        matchOf(file) +
        trustIn(file) * Math.max(0, ...sought.map((symbol) => leadOf(file, symbols.indexOf(symbol))));
      const ranked = [...candidates.values()]
        .filter(({ isTried }) => !isTried)
        .map((file) => ({
          file,
          worth: clues(file) + kinds[file.kind] + file.standing + WEIGHTS.mentions * Math.log(file.mentions),
        }))
        .sort((one, other) => other.worth - one.worth);
      const seen = new Map(taken);
      const queue = ranked
        .slice(0, MAX_COMPARED)
        .map(({ file, worth }) => {
          const before = seen.get(familyOf(file.path)) ?? 0;
          seen.set(familyOf(file.path), before + 1);
          return { file, worth: worth - WEIGHTS.family * before };
        })
        .sort((one, other) => other.worth - one.worth)
        .map(({ file }) => file);
      return {
        queue,
        promising: queue.filter((file) => file.kind !== "aside" && clues(file) >= WEIGHTS.promising),
        matchOf: (path) => matchOf(candidates.get(path)),
      };
    },
    kindAt: (path) => candidates.get(path)?.kind ?? "docs",
    take(path): void {
      const file = candidates.get(path);
      if (!file || file.isTried) return;
      file.isTried = true;
      taken.set(familyOf(path), (taken.get(familyOf(path)) ?? 0) + 1);
    },
  };
}
