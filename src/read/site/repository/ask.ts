// A question to a repository: its likeliest files are read, a few at a time, until the answer is strong.
import type { RepositoryPick } from "../../../backends/github/addresses.js";
import { reported } from "../../../config/log.js";
import type { Failure } from "../../../contract/failure.js";
import { note, notesIf } from "../../../notes/notes.js";
import { inOwnTurn } from "../../workers/turns.js";
import { type Asked, answerFrom, type LayOut, MAX_PROMISING, questionOf } from "../answer.js";
import { AT_ONCE, MAX_REQUESTS } from "../limits.js";
import type { Findings } from "../read-pages.js";
import { createChoice, type Review } from "./choice.js";
import { isProse } from "./kinds.js";
import { repositoryNotes } from "./notes.js";
import { openRepository, type RepositoryContext } from "./open.js";
import { createReadFiles } from "./read-files.js";
import { MAX_API_REQUESTS } from "./requests.js";
import { symbolsIn } from "./symbols.js";
import { untilWhen } from "./wait.js";

// `npm run bench -- repository --set tuning` measures a change.
const WEIGHTS = {
  /** An answer is strong when its passage has this share of the query's weight. Each round settles for less. */
  coverage: 0.95,
  patience: 0.06,
  /** It does not end the search while an unread file's path or links have this share of the score of its file's. */
  rival: 0.9,
};
/** Paths say little, so the first files that are read are seldom all that could answer. */
const MIN_ROUNDS = 2;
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
  const symbols = symbolsIn(asked.query, question);
  const repository = await openRepository(pick, context);
  const choice = await createChoice(repository, asked, question, symbols, cancel);
  const readFiles = createReadFiles(question, symbols, asked.maxChars);
  const { files, pages } = readFiles;
  const failures: Failure[] = [];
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
      step(`Read ${path}`);
      const file = await inOwnTurn(() => readFiles.add(path, page), cancel);
      await inOwnTurn(() => choice.learn(file), cancel);
    }
  }

  const sought = (): string[] =>
    symbols.filter(
      (symbol) => !files.some(({ defined, documented }) => [...defined, ...documented].includes(symbol)),
    );

  function isStrong({ found: [best] }: Findings, { queue, matchOf }: Review, round: number): boolean {
    if (!best || sought().length > 0) return false;
    if (symbols.length === question.words.length) return true;
    const ease = WEIGHTS.patience * Math.max(0, round - MIN_ROUNDS);
    const rival = matchOf(queue[0]?.path ?? "") * (1 - ease);
    const isSettled =
      symbols.length > 0 || rival <= WEIGHTS.rival * Math.max(...files.map(({ path }) => matchOf(path)));
    return round >= MIN_ROUNDS && isSettled && best.coverage >= WEIGHTS.coverage - ease;
  }

  async function search(round: number): Promise<[Findings, Review]> {
    const review = await inOwnTurn(() => choice.review(sought()), cancel);
    const findings = await inOwnTurn(() => readFiles.rank(review.scoreOf), cancel);
    const left = MAX_REQUESTS - Math.max(requests.crawl.requests, tries);
    const isFull = pages.reduce((chars, { page }) => chars + page.markdown.length, 0) > MAX_READ_CHARS;
    const next = review.queue.slice(0, Math.max(0, Math.min(AT_ONCE, left)));
    if (next.length === 0 || signal.aborted || isFull || isStrong(findings, review, round))
      return [findings, review];
    await read(next.map(({ path }) => path));
    return search(round + 1);
  }

  await read(repository.openings);
  const [findings, { promising }] = await search(0);
  const [failure] = failures;
  if (files.length === 0 && failure) throw failure.reworded({ message: untilWhen(failure) });
  if (files.length === 0) signal.throwIfAborted();

  const layOut = await answerFrom(pages, findings, question, asked, cancel);
  // A name that the manual speaks of may well be a setting's or a product's.
  const unfound = sought().filter(
    (symbol) => !files.some(({ path, read }) => isProse(path) && read.view.text.includes(symbol)),
  );
  const coverage = repositoryNotes(repository, context, files.length, failures);
  const leads = notesIf(
    unfound.length > 0 && note("noDefinition", unfound),
    repository.submodules.length > 0 &&
      note(
        "submodules",
        repository.submodules.map(([path]) => path),
      ),
    promising.length > 0 &&
      note(
        "promisingFiles",
        promising.slice(0, MAX_PROMISING).map(({ path }) => repository.addressOf("blob", path)),
      ),
  );
  return (maxChars) => {
    const { notes, ...answer } = layOut(maxChars);
    const final_url = repository.addressOf("tree", repository.folder);
    return { title: repository.title, final_url, ...answer, notes: [...coverage, ...notes, ...leads] };
  };
}
