import * as z from "zod";
import { hitList, isWebUrl, webUrl, withoutUndefined } from "../common/hits.js";
import { line, maybe, maybeText, parseJson, someOf } from "../common/json.js";
import { htmlToText } from "../common/markup.js";
import type { SearxngPage } from "./page.js";

const result = z.object({
  url: z.string(),
  title: maybeText,
  content: maybeText,
  engines: someOf(line),
  engine: maybe(line),
  publishedDate: maybeText,
  // searx 1.1.0 may put prose in publishedDate, and the date here.
  pubdate: maybeText,
});

/** For a plugin's answer, searx 1.1.0 sends the name that it is filed under, and not the answer. */
const ANSWER_NAMES = ["hash", "ip", "user-agent"];

const answer = z.union([
  line.refine((text) => !ANSWER_NAMES.includes(text)).transform((text) => ({ text })),
  z
    .object({ answer: line, url: maybe(webUrl) })
    .transform(({ answer, url }) => withoutUndefined({ text: answer, url })),
]);

const infobox = z
  .object({
    infobox: line,
    id: maybeText,
    content: maybeText,
    urls: someOf(z.object({ title: line, url: webUrl })),
    attributes: someOf(z.object({ label: line, value: line })),
  })
  .transform((box) => ({
    title: box.infobox,
    content: htmlToText(box.content),
    ...(isWebUrl(box.id) && { url: box.id }),
    attributes: box.attributes,
    links: box.urls,
  }));

const reply = z.object({
  results: hitList(result, (hit) => ({
    title: hit.title,
    url: hit.url,
    snippet: hit.content,
    published: hit.pubdate ?? hit.publishedDate,
    extra: { engines: hit.engines.length === 0 && hit.engine ? [hit.engine] : hit.engines },
  })),
  answers: someOf(answer),
  infoboxes: someOf(infobox),
  corrections: someOf(line),
  unresponsive_engines: someOf(z.tuple([line, line], z.unknown())),
});

export function parseSearxngJson(text: string): SearxngPage | undefined {
  const parsed = parseJson(text, reply);
  if (!parsed) return undefined;
  const { results, unresponsive_engines: failed, ...panels } = parsed;
  return { ...panels, hits: results, failedEngines: failed.map(([name, reason]) => `${name} (${reason})`) };
}
