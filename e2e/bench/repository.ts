// `npm run bench -- repository [--set tuning] [--project redis] [--misses]`
import { parseArgs } from "node:util";
import { type Files, repositoryHandlers } from "../../fixtures/github/repository.js";
import { type FixtureServer, startFixtureServer } from "../../fixtures/server.js";
import { parseConfig } from "../../src/config/parse.js";
import { createCore } from "../../src/core.js";
import { lettersOf } from "../../src/text/words.js";
import { citedText } from "./repository/cited.js";
import { filesOf, PROJECTS, type Question, questionsOf } from "./repository/projects.js";

const MAX_CHARS = 6000;
const TARGETS = { answered: 0.85, requests: 30, apiRequests: 2 };

const { values: options } = parseArgs({
  options: {
    set: { type: "string" },
    project: { type: "string" },
    misses: { type: "boolean", default: false },
  },
});

interface Score {
  /** An answer is in the text, and at one of the places that are cited. */
  isAnswered: boolean;
  citations: number;
  /** Those that lead nowhere. */
  broken: number;
  requests: number;
  apiRequests: number;
}

/** Each question has a new client, so that nothing is in the cache. The server counts the requests. */
async function score(question: Question, name: string, files: Files, server: FixtureServer): Promise<Score> {
  const { query, likely_words, answers } = question;
  const core = createCore(parseConfig({ SEARCH_LOG_LEVEL: "silent" }), { fixturePort: server.fixturePort });
  server.reset();
  const input = {
    picks: [`github.com/${name}`],
    scope: "site" as const,
    query,
    likely_words,
    max_chars: MAX_CHARS,
  };
  const { content = "", passages = [] } = (await (await core.reader()).read(input, {})).pages[0] ?? {};
  await core.close();
  const cited = passages.map(({ url }) => citedText(url, `https://github.com/${name}/blob/main/`, files));
  const holds = (text: string, answer: string): boolean => lettersOf(text).includes(lettersOf(answer));
  const isAnswered = answers.some(
    (answer) => holds(content, answer) && cited.some((text) => holds(text, answer)),
  );
  if (options.misses && !isAnswered)
    console.error(`Missed${likely_words ? "" : ", with no likely words"}: ${query}`);
  for (const { url } of passages.filter((_, at) => options.misses && !cited[at]))
    console.error(`Leads nowhere: ${url}`);
  return {
    isAnswered,
    citations: cited.length,
    broken: cited.filter((text) => !text).length,
    requests: server.requests.length,
    apiRequests: server.requests.filter(({ url }) => url.host === "api.github.com").length,
  };
}

const printRow = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);
const answered = (scores: Score[]): number => scores.filter(({ isAnswered }) => isAnswered).length;
const sorted = (scores: Score[], key: "requests" | "apiRequests"): number[] =>
  scores.map((each) => each[key]).sort((one, other) => one - other);

function printScores(name: string, likely: Score[], bare: Score[]): void {
  const requests = sorted(likely, "requests");
  printRow(name, likely.length, answered(likely), answered(bare), requests[requests.length >> 1] ?? 0);
}

for (const set of options.set ? [options.set] : ["tuning", "development", "fresh"]) {
  console.log(
    `\nModel-labelled questions, ${set} set. Those answered and cited in ${MAX_CHARS} characters:\n`,
  );
  const columns = ["Project", "Questions", "With likely words", "Without", "Median requests"];
  printRow(...columns);
  printRow(...columns.map(() => "---"));
  const [allLikely, allBare]: [Score[], Score[]] = [[], []];
  for (const project of PROJECTS.filter(({ name }) => name === (options.project ?? name))) {
    const questions = questionsOf(project).filter((question) => (question.set ?? "tuning") === set);
    if (questions.length === 0) continue;
    const [name, files] = [`sample/${project.name}`, filesOf(project)];
    const server = await startFixtureServer(repositoryHandlers({ name, refs: { main: files } }));
    const [likely, bare]: [Score[], Score[]] = [[], []];
    for (const question of questions) {
      likely.push(await score(question, name, files, server));
      bare.push(await score({ ...question, likely_words: undefined }, name, files, server));
    }
    await server.close();
    printScores(`${project.name} (${project.language})`, likely, bare);
    allLikely.push(...likely);
    allBare.push(...bare);
  }
  printScores("All", allLikely, allBare);

  const all = [...allLikely, ...allBare];
  const total = (key: "citations" | "broken"): number => all.reduce((sum, each) => sum + each[key], 0);
  const share = answered(allLikely) / allLikely.length;
  const [requests = 0, apiRequests = 0] = [sorted(all, "requests").at(-1), sorted(all, "apiRequests").at(-1)];
  const verdicts: [string, boolean, string | number][] = [
    [`${TARGETS.answered} answered`, share >= TARGETS.answered, share.toFixed(3)],
    [`at most ${TARGETS.requests} requests`, requests <= TARGETS.requests, requests],
    [`at most ${TARGETS.apiRequests} to the API`, apiRequests <= TARGETS.apiRequests, apiRequests],
    ["no citation that leads nowhere", total("broken") === 0, `${total("broken")} of ${total("citations")}`],
  ];
  for (const [target, isMet, reached] of verdicts) {
    console.log(`\nTarget: ${target}. ${isMet ? "Met" : "Missed"}: ${reached}.`);
    if (!isMet) process.exitCode = 1;
  }
}
