import { readFileSync } from "node:fs";
import { HttpResponse, http } from "msw";
import { afterAll, beforeEach, expect, test } from "vitest";
import { samplePageHandler, typed } from "../../../fixtures/pages/handlers.js";
import { openReader } from "../../../fixtures/pages/reader.js";
import { siteHandlers } from "../../../fixtures/pages/sites.js";
import { redditTokenHandler } from "../../../fixtures/reddit/handlers.js";
import { startFixtureServer } from "../../../fixtures/server.js";
import { hasShared, sharedPath } from "../../../fixtures/shared.js";

const fixtures = await startFixtureServer([...siteHandlers, redditTokenHandler, samplePageHandler]);
afterAll(fixtures.close);
beforeEach(fixtures.reset);

const HN = "https://news.ycombinator.com/item?id=100";
const REDDIT = "https://old.reddit.com/r/sailing/comments/abc123/best_tide_app/";
const QUESTION = "https://earthscience.stackexchange.com/questions/7/neap";
const PAPER = "https://arxiv.org/abs/2603.00001";
const CREDENTIALS = { REDDIT_CLIENT_ID: "id", REDDIT_CLIENT_SECRET: "secret" };

const read = async (url: string, settings = {}) =>
  (await openReader(fixtures, settings)).readOne(url, { max_chars: 20_000 });
const hosts = () => fixtures.requests.map(({ url }) => url.host);
const refuse = (pattern: string, status: number) =>
  fixtures.use(http.get(pattern, () => new HttpResponse(null, { status })));

test("a Hacker News item is a thread, in which replies outlive a deleted comment", async () => {
  expect((await read(HN)).content).toBe(`# Why are there two tides a day?

**sample_poster** · 42 points · 2026-03-14 · <https://pages.example/article>

## Comments

**sample_one** · 2026-03-14

It is the *Moon*, mostly.

The Sun helps.

> **sample_two** · 2026-03-14 · replying to sample_one
>
> Try
>
> \`\`\`
> tide --now
> \`\`\`

> **sample_three** · 2026-03-14
>
> The comment above me was deleted.`);
  expect(hosts()).toEqual(["hn.algolia.com"]);
});

test("a Reddit thread is read with the credentials, and says what was left out", async () => {
  const page = await read(REDDIT, CREDENTIALS);
  expect(page).toMatchObject({ title: "Best tide app?", notes: ["Reddit left out 12 more comments."] });
  expect(page.content).toContain("For the **east** coast.");
  expect(page.content).toMatch(
    /Paper tables\.\n\n> \*\*sample_two\*\* · 1 point · replying to sample_one\n>\n> Agreed\.$/,
  );
});

test("a link to one Reddit comment asks for that comment", async () => {
  await read(`${REDDIT}def456/`, CREDENTIALS);
  expect(fixtures.requests.at(-1)?.url.searchParams.get("comment")).toBe("def456");
});

test("a Stack Exchange question has its accepted answer first, and each answer is one section", async () => {
  const page = await read(QUESTION);
  expect(page.title).toBe('What does "neap" mean?');
  expect(page.content).toContain("**Sample & Co** · 3 points · 2026-03-14 · tides · CC BY-SA 4.0");
  expect(page.content.match(/^#+ .*/gm)?.slice(1)).toEqual([
    "## Answer 1 (accepted)",
    "## Answer 2",
    "### In short",
    "# a small range",
  ]);
  expect((await read(`${QUESTION}/8#8`)).content).toMatch(/^## Answer 2/);
});

test("a shared link to an answer leads to it, though the site refuses", async () => {
  refuse("https://earthscience.stackexchange.com/*", 403);
  expect((await read("earthscience.stackexchange.com/a/8")).content).toMatch(/^## Answer 2/);
});

test("a link to a Hacker News comment in its thread leads to it", async () => {
  expect((await read(`${HN}#104`)).content).toMatch(/^> \*\*sample_three/);
});

test.each([
  ["stackoverflow.com/q/7", "stackoverflow"],
  ["ru.stackoverflow.com/questions/7/a", "ru.stackoverflow"],
  ["unix.stackexchange.com/questions/7", "unix"],
  ["meta.stackexchange.com/questions/7", "meta.stackexchange"],
  ["mathoverflow.net/questions/7", "mathoverflow.net"],
])("%s belongs to the site %s", async (url, site) => {
  await read(url);
  expect(fixtures.requests.map((request) => request.url.searchParams.get("site"))).toEqual([site, site]);
});

test("a GitHub file is its raw text, fetched without the token", async () => {
  const page = await read("https://github.com/sample/tides/blob/main/src/height.py", {
    GITHUB_TOKEN: "secret",
  });
  expect(page.content).toBe("```py\n# The height in metres\nif high:\n    height = 4.2\n```");
  const [{ url, headers }] = fixtures.requests;
  expect(url.href).toBe("https://raw.githubusercontent.com/sample/tides/main/src/height.py");
  expect(headers.has("authorization")).toBe(false);
});

test("an arXiv abstract has the link to its full text", async () => {
  expect(await read(PAPER)).toMatchObject({
    title: "A Sample Model of Tides",
    author: "Sample One, Sample Two",
    content: expect.stringMatching(
      /<https:\/\/arxiv.org\/pdf\/2603.00001v1>.*We show that \$h < 5\$ for every sample harbour\.$/s,
    ),
  });
});

test("a second paper at the same time is read from its page, as arXiv's terms ask, and still has the link", async () => {
  const { reader } = await openReader(fixtures);
  const { pages } = await reader.read({ picks: [PAPER, "arxiv.org/abs/astro-ph/0601001"] }, {});
  expect(pages[1].content).toContain("<https://arxiv.org/pdf/astro-ph/0601001>");
  expect(hosts().sort()).toEqual(["arxiv.org", "export.arxiv.org"]);
});

test.each([
  "news.ycombinator.com/item?id=1x",
  "news.ycombinator.com.pages.example/item?id=1",
  "notstackoverflow.com/questions/7",
  "stackoverflow.com/questions/tagged/tides",
  "github.com/sample/tides/wiki",
  "www.reddit.com/r/sailing/",
])("%s is an ordinary page", async (url) => {
  expect((await read(url)).title).toMatch(/^Sample page/);
  expect(hosts()).toHaveLength(1);
});

test.each([
  ["an error", () => new HttpResponse(null, { status: 500 }), "http_error"],
  ["another shape", () => HttpResponse.json({ status: "ok" }), "unparseable"],
])("when the API answers with %s, the page is read, with a note", async (_name, reply, code) => {
  fixtures.use(http.get("https://hn.algolia.com/*", reply));
  expect(await read(HN)).toMatchObject({
    title: expect.stringMatching(/^Sample page/),
    notes: [expect.stringContaining(code)],
  });
});

test("an API that throttles is left alone afterwards", async () => {
  refuse("https://hn.algolia.com/*", 429);
  const { readOne } = await openReader(fixtures);
  await readOne(HN);
  await readOne(`${HN}1`);
  expect(hosts()).toEqual(["hn.algolia.com", "news.ycombinator.com", "news.ycombinator.com"]);
});

test("when the page fails as well, the error names both", async () => {
  refuse("*", 403);
  expect(await read(REDDIT)).toMatchObject({
    error_code: "blocked",
    error: expect.stringMatching(/old.reddit.com.*Reddit's API/),
  });
});

test.skipIf(!hasShared).each([
  [
    "hackernews/item-2018.json",
    HN,
    "https://hn.algolia.com/*",
    /^# Show HN: RMOTR.*Hello HN\. We're happy.*## Comments/s,
  ],
  [
    "reddit/oauth-comments.json",
    REDDIT,
    "https://oauth.reddit.com/*",
    /^# .*HTTPS enabled PRAW.*## Comments.*replying to/s,
  ],
  [
    "stackexchange/answers-trimmed.json",
    QUESTION,
    "https://api.stackexchange.com/*/answers",
    /## Answer 1 \(accepted\).*#### Iterables/s,
  ],
  [
    "arxiv/old-style-id.xml",
    PAPER,
    "https://export.arxiv.org/*",
    /^# Frequency of Hot Jupiters.*pdf\/astro-ph\/0601001v1/s,
  ],
])("the real reply %s is understood (needs ../shared)", async (file, url, api, content) => {
  fixtures.use(http.get(api, () => typed("text/plain", readFileSync(sharedPath(`backends/${file}`)))));
  expect((await read(url, CREDENTIALS)).content).toMatch(content);
});
