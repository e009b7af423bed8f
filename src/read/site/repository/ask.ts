// A question to a repository: its likeliest files are read, a few at a time, until the answer is strong.
import { posix } from "node:path";
import type { RepositoryPick } from "../../../backends/github/addresses.js";
import { reported } from "../../../config/log.js";
import type { Failure } from "../../../contract/failure.js";
import { note, notesIf } from "../../../notes/notes.js";
import { missingWords } from "../../../text/missing.js";
import type { Word } from "../../../text/question.js";
import type { SymbolName } from "../../../text/symbols.js";
import { inOwnTurn } from "../../workers/turns.js";
import { type Asked, answerFrom, type LayOut, MAX_PROMISING, questionOf } from "../answer.js";
import { AT_ONCE, MAX_REQUESTS } from "../limits.js";
import type { Findings } from "../read-pages.js";
import { createChoice, type Review } from "./choice.js";
import { repositoryNotes } from "./notes.js";
import { openRepository, type RepositoryContext } from "./open.js";
import { createReadFiles } from "./read-files.js";
import { MAX_API_REQUESTS } from "./requests.js";
import { humpedWords, isWrittenAsCode, symbolsAsked } from "./symbols.js";
import { untilWhen } from "./wait.js";

// `npm run bench -- repository --set tuning` measures a change.
const WEIGHTS = {
  /** An answer is strong when its passage has this share of the query's weight. Each round settles for less. */
  coverage: 0.85,
  patience: 0.12,
  /** It may have this much less when it has likely words too, or when the symbols in the query have been found. */
  backing: 0.25,
};
/** What one rare likely word gives. */
const MIN_EXPECTED = 2;
/** Paths say little, so the first files that are read are seldom all that could answer. */
const MIN_ROUNDS = 3;
/** A name that the manual has and no source defines by now may be that of a setting or a product. */
const ROUNDS_FOR_MENTIONED = 5;
/** With this many documents, one round in so many is theirs, even while a definition is sought in source. */
const MIN_MANUAL_FILES = 10;
const MANUAL_EVERY = 3;
/** Bounds the memory and the time for ranking. */
const MAX_READ_CHARS = 4_000_000;

/** `cancel` does not abort when the time is up. */
export async function askRepository(
  pick: RepositoryPick,
  asked: Asked,
  context: RepositoryContext,
  cancel: AbortSignal,
): Promise<LayOut> {
  const { requests, signal, log, step } = context;
  const question = questionOf(asked);
  const symbols = symbolsAsked(asked.query, question);
  const repository = await openRepository(pick, context);
  const choice = await createChoice(repository, asked, question, symbols, cancel);
  const readFiles = createReadFiles(question, symbols, asked.maxChars);
  const { files, pages } = readFiles;
  const failures: Failure[] = [];
  // Those to folders, which may lie outside the picked one, and then those that turn out to lead to no file.
  const unfollowed = new Set(
    repository.folder ? repository.links.filter((path) => !posix.extname(path)) : [],
  );
  // Files from the cache count too, so that a question gets the same answer each time.
  let tries = MAX_API_REQUESTS;

  async function read(paths: string[]): Promise<void> {
    tries += paths.length;
    const arrived = await Promise.all(
      paths.map((path) => {
        choice.take(path);
        return requests.file(repository.ref, path).catch((error: unknown) => {
          if (!signal.aborted) failures.push(reported(error, log));
        });
      }),
    );
    for (const [at, page] of arrived.entries()) {
      // A symbolic link has led to another file.
      const path = page && (repository.pathOf(page.finalUrl) ?? paths[at]);
      if (!page || !path || files.some((file) => file.path === path)) continue;
      choice.take(path);
      if (repository.links.includes(path)) {
        unfollowed.add(path);
        continue;
      }
      unfollowed.delete(paths[at] ?? path);
      step(`Read ${path}`);
      const file = await inOwnTurn(() => readFiles.add(path, page, choice.kindAt(paths[at] ?? path)), cancel);
      await inOwnTurn(() => choice.learn(file), cancel);
    }
  }

  const sought = (): SymbolName[] =>
    symbols.filter((symbol) => !files.some(({ defined }) => defined.includes(symbol)));
  /** Those that only source can tell of. */
  const unknown = (): SymbolName[] => sought().filter((symbol) => !readFiles.isInProse(symbol));

  const wordsBesides = (names: SymbolName[]): Word[] =>
    question.words.filter((word) => !names.some(({ typed }) => typed.includes(word.typed)));

  const isLookUp = symbols.length > 0 && wordsBesides(symbols).length === 0 && !/\w\s+\w/.test(asked.query);
  const hasManual = repository.files.filter(({ kind }) => kind === "docs").length >= MIN_MANUAL_FILES;

  function isStrong({ found: [best] }: Findings, round: number): boolean {
    const wanted = round < ROUNDS_FOR_MENTIONED ? sought() : unknown();
    if (!best || wanted.length > 0) return false;
    const areFound = symbols.length > 0 && sought().length === 0;
    if (areFound && isLookUp && !symbols.some(readFiles.isPlainWord)) return true;
    // A definition alone may not say what the thing does.
    if (round < ROUNDS_FOR_MENTIONED && !symbols.every(readFiles.isInProse) && hasManual) return false;
    const backing = areFound || best.expected >= MIN_EXPECTED ? WEIGHTS.backing : 0;
    const enough = WEIGHTS.coverage - backing - WEIGHTS.patience * (round - MIN_ROUNDS);
    return round >= MIN_ROUNDS && best.coverage >= enough;
  }

  async function search(round: number): Promise<[Findings, Review]> {
    const isManualsTurn = hasManual && !isLookUp && round % MANUAL_EVERY === MANUAL_EVERY - 1;
    const review = await inOwnTurn(
      () => (isManualsTurn ? choice.review([], false) : choice.review(sought(), unknown().length > 0)),
      cancel,
    );
    const findings = await inOwnTurn(() => readFiles.rank(review.matchOf), cancel);
    const left = MAX_REQUESTS - Math.max(requests.crawl.requests, tries);
    const isFull = pages.reduce((chars, { page }) => chars + page.markdown.length, 0) > MAX_READ_CHARS;
    const next = review.queue.slice(0, Math.max(0, Math.min(AT_ONCE, left)));
    if (next.length === 0 || signal.aborted || isFull || isStrong(findings, round)) return [findings, review];
    await read(next.map(({ path }) => path));
    return search(round + 1);
  }

  await read(repository.openings);
  const [findings, { promising }] = await search(0);
  const [failure] = failures;
  if (files.length === 0 && failure) throw failure.reworded({ message: untilWhen(failure) });
  if (files.length === 0) signal.throwIfAborted();

  // `Class.method` is seldom written so where it is defined, and a word may be only a part of a name.
  let unseen = wordsBesides(symbols.filter((symbol) => !sought().includes(symbol)));
  for (const { view } of pages)
    unseen = await inOwnTurn(
      () => missingWords(humpedWords(view.text), { ...question, words: unseen }),
      cancel,
    );
  const unfound = unknown()
    .filter(isWrittenAsCode)
    .map(({ typed }) => typed);
  const coverage = repositoryNotes(repository, context, files.length, failures);
  const leads = notesIf(
    unfound.length > 0 && note("noDefinition", unfound),
    repository.submodules.length > 0 &&
      note(
        "submodules",
        repository.submodules.map(([path]) => path),
      ),
    unfollowed.size > 0 && note("unfollowedLinks", [...unfollowed]),
    repository.tooLarge.length > 0 && note("largeFiles", repository.tooLarge),
    promising.length > 0 &&
      note(
        "promisingFiles",
        promising.slice(0, MAX_PROMISING).map(({ path }) => repository.addressOf("blob", path)),
      ),
  );
  const layOut = await answerFrom(pages, findings, question, asked, cancel, { coverage, leads, unseen });
  return (maxChars) => {
    const { passages, ...answer } = layOut(maxChars);
    // Passages that are shown in one piece have the same lines.
    const places = passages?.filter(
      ({ url }, at) => !/#L\d/.test(url) || passages.findIndex((other) => other.url === url) === at,
    );
    const final_url = repository.addressOf("tree", repository.folder);
    return {
      title: repository.title,
      final_url,
      ...answer,
      ...(places && { passages: places }),
    };
  };
}
