import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { sharedPath } from "../../fixtures/shared.js";
import { extractPage } from "../../src/extract/html/extract-page.js";
import { plainText } from "../../src/text/inline.js";
import queries from "./passages-queries.json" with { type: "json" };

export interface Case {
  markdown: string;
  title: string;
  query: string;
  likelyWords?: string[];
  isAnswered(content: string): boolean;
}

interface Question {
  page: string;
  question: string;
  answers: { text: string; start: number }[];
}

const readJson = <Value>(path: string): Value => JSON.parse(readFileSync(sharedPath(path), "utf8"));

/** Finds each unbroken part of the content in the page, to see whether it covers the answer at its own offset. */
function covers(markdown: string, content: string, { text, start }: Question["answers"][number]): boolean {
  return content.split("[…]").some((part) => {
    const at = markdown.lastIndexOf(part.trim(), start);
    return at >= 0 && at + part.trim().length >= start + text.length;
  });
}

/** SQuADShifts' New Wikipedia questions (Miller, Krauth, Recht and Schmidt, 2020), written by people who saw the answer. */
export function questionCases(): Case[] {
  const pages = readJson<Record<string, string>>("passages/pages.json");
  return readJson<Question[]>("passages/cases.json").map(({ page, question, answers }) => {
    const markdown = pages[page] ?? "";
    return {
      markdown,
      title: page.replaceAll("_", " "),
      query: question,
      isAnswered: (content) => answers.some((answer) => covers(markdown, content, answer)),
    };
  });
}

/**
 * A model-labelled stand-in for real search queries, on WCXB's pages (Foley, 2026). A model wrote each query and a
 * pattern for its answer from the page's title alone, then dropped or narrowed the patterns that missed the answer or
 * matched other text. A case counts only while the extracted page holds its answer.
 */
export function keywordCases(): Case[] {
  const truth = readJson<Record<string, { url: string }>>("pages/tune/truth.json");
  const ids = [...new Set(queries.map(({ page }) => page))].sort();
  return ids.flatMap((id) => {
    const html = gunzipSync(readFileSync(sharedPath(`pages/tune/${id}.html.gz`))).toString();
    const { markdown, title } = extractPage(html, truth[id]?.url);
    return queries
      .filter(({ page }) => page === id)
      .map(({ query, answer }) => ({
        markdown,
        title,
        query,
        isAnswered: (content: string) =>
          new RegExp(answer, "i").test(
            content
              .split(/\s*\n\s*/)
              .map(plainText)
              .join(" "),
          ),
      }))
      .filter(({ isAnswered }) => isAnswered(markdown));
  });
}

interface Faq {
  pages: { id: string; title: string; markdown: string }[];
  cases: { page: string; query: string; answers: string[] }[];
}

/** The questions of Python's or Debian's FAQ, asked of its pages with the question headings taken out. */
export function faqCases(name: "python" | "debian"): Case[] {
  const { pages, cases }: Faq = JSON.parse(
    gunzipSync(readFileSync(sharedPath(`passages/faq-${name}.json.gz`))).toString(),
  );
  return pages.flatMap(({ id, title, markdown }) =>
    cases
      .filter(({ page }) => page === id)
      .map(({ query, answers }) => ({
        markdown,
        title,
        query,
        isAnswered: (content: string) => answers.some((answer) => content.includes(answer)),
      })),
  );
}

interface LikelySet {
  pages: Record<string, string>;
  cases: { set: string; page: string; query: string; likely_words: string[]; answers: string[] }[];
}

/** Questions from the two FAQs and from PolicyQA (Ahmad, Chi, Tian and Chang, 2020), with model-written likely words, by set. */
export function likelyCases(): Map<string, Case[]> {
  const { pages, cases }: LikelySet = JSON.parse(
    gunzipSync(readFileSync(sharedPath("passages/likely-words.json.gz"))).toString(),
  );
  const sets = new Map<string, Case[]>();
  for (const { set, page, query, likely_words: likelyWords, answers } of cases) {
    const isAnswered = (content: string) => answers.some((answer) => content.includes(answer));
    sets.set(set, [
      ...(sets.get(set) ?? []),
      { markdown: pages[page], title: "", query, likelyWords, isAnswered },
    ]);
  }
  return sets;
}
