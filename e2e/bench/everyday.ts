// Questions in everyday words to four manuals: `npm run bench -- everyday [--half tuning] [--no-words]`
// A model wrote the questions and their likely words from the question alone, and labelled the answers.
import { parseArgs } from "node:util";
import { createClient } from "../../src/index.js";
import { MANUALS, type Question, questionsOf, serve } from "./site/manuals.js";

const MAX_CHARS = 2000;
const TARGETS = { page: 0.9, site: 0.85 };

const { values: options } = parseArgs({
  options: { half: { type: "string", default: "held-out" }, "no-words": { type: "boolean", default: false } },
});

/** Each question has a new client, so that nothing is in the cache. */
async function isAnswered(question: Question, url: string, scope: "main" | "site"): Promise<boolean> {
  const client = createClient({ SEARCH_ALLOW_PRIVATE: "127.0.0.1" });
  const likely_words = options["no-words"] ? undefined : question.likelyWords;
  const { pages } = await client.read({
    picks: [url],
    scope,
    query: question.query,
    likely_words,
    max_chars: MAX_CHARS,
  });
  await client.close();
  return question.isAnswered(pages[0].content);
}

const scores: { page: boolean; site: boolean; requests: number }[] = [];
for (const manual of MANUALS) {
  const served = await serve(manual);
  for (const question of questionsOf(manual, "everyday.json")) {
    if (question.isHeldOut !== (options.half === "held-out")) continue;
    const page = await isAnswered(question, served.url + question.page, "main");
    served.requests = 0;
    const site = await isAnswered(question, served.url, "site");
    scores.push({ page, site, requests: served.requests });
    if (!page || !site)
      console.log(
        `Missed from the ${page ? "site" : site ? "page" : "page and the site"}: ${question.query}`,
      );
  }
  served.close();
}

const requests = scores.map((score) => score.requests).sort((one, other) => one - other);
console.log(
  `\n${scores.length} questions, ${options.half} half. A site took a median of ${requests[requests.length >> 1]} requests.`,
);
for (const [way, target] of Object.entries(TARGETS)) {
  const share = scores.filter((score) => score[way]).length / scores.length;
  console.log(
    `From the ${way}, in ${MAX_CHARS} characters: ${share.toFixed(3)}. Target: ${target}. ${share >= target ? "Met" : "Missed"}.`,
  );
  if (share < target) process.exitCode = 1;
}
