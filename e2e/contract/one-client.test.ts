// A backend sees one client, whether Delve is searching or reading.
import { HttpResponse, http } from "msw";
import { expect, onTestFinished, test } from "vitest";
import { typed } from "../../fixtures/pages/handlers.js";
import { siteHandlers } from "../../fixtures/pages/sites.js";
import { parseConfig } from "../../src/config/parse.js";
import { createCore } from "../../src/core.js";
import { runRead } from "../../src/run-read.js";
import { runSearch } from "../../src/run-search.js";
import { useFixtures } from "../support/fixtures.js";

const fixtures = await useFixtures();
const STORY = "https://news.ycombinator.com/item?id=100";
const QUESTION = "https://stackoverflow.com/questions/7";
const sentTo = (host: string) => fixtures.requests.filter(({ url }) => url.host === host);
const agents = () =>
  Object.fromEntries(fixtures.requests.map(({ url, headers }) => [url.host, headers.get("user-agent")]));

function open(settings = {}, ...handlers) {
  fixtures.use(...handlers, ...siteHandlers.filter(({ info }) => !String(info.path).includes("arxiv")));
  const core = createCore(parseConfig({ SEARCH_LOG_LEVEL: "silent", ...settings }), {
    fixturePort: fixtures.fixturePort,
  });
  onTestFinished(core.close);
  return {
    search: async (source: string) =>
      (await runSearch(core, { query: "wal", sources: [source] }, {})).output.results,
    read: async (...picks: string[]) => (await runRead(core, { picks }, {})).pages,
  };
}

test("a read straight after a search keeps arXiv's three seconds, and has the page instead", async () => {
  const { search, read } = open();
  await read("https://pages.example/article");
  await search("arxiv");
  const searchedAt = Date.now();
  const [page] = await read("https://arxiv.org/abs/2603.00001");
  expect(page.error).toBeUndefined();
  // On a very busy machine the three seconds may really have passed.
  if (sentTo("export.arxiv.org").length > 1) expect(Date.now() - searchedAt).toBeGreaterThan(2500);
  else expect(page.notes.join()).toContain("rate_limited");
});

test("a 429 met while reading rests the search, and the other way round", async () => {
  const limited = http.get("https://hn.algolia.com/*", () => new HttpResponse(null, { status: 429 }));
  const first = open({}, limited);
  await first.read(STORY);
  expect(await first.search("hackernews")).toMatchObject([{ snippet: expect.stringContaining("It rests") }]);
  const second = open({}, limited);
  await second.search("hackernews");
  await second.read(STORY);
  expect(sentTo("hn.algolia.com").map(({ url }) => url.pathname)).toEqual([
    "/api/v1/items/100",
    "/api/v1/search",
  ]);
});

test("Reddit is logged in to once, for searches and reads together", async () => {
  const { search, read } = open({ REDDIT_CLIENT_ID: "id", REDDIT_CLIENT_SECRET: "secret" });
  await Promise.all([search("reddit"), read("https://www.reddit.com/comments/abc123")]);
  expect([sentTo("www.reddit.com").length, sentTo("oauth.reddit.com").length]).toEqual([1, 2]);
});

test.each(["search", "read"])("Stack Exchange's backoff in a %s holds for both", async (first) => {
  const item = { title: "A question", link: QUESTION, body: "<p>Why?</p>", answer_id: 8 };
  const { search, read } = open(
    {},
    http.get("https://api.stackexchange.com/*", () => HttpResponse.json({ items: [item], backoff: 600 })),
  );
  const [answer] = await (first === "search" ? search("stackexchange") : read(QUESTION));
  expect(answer.title).toBe("A question");
  const sent = sentTo("api.stackexchange.com").length;
  await read(`${QUESTION}1`);
  await search("stackexchange");
  expect(sentTo("api.stackexchange.com")).toHaveLength(sent);
});

test("Delve gives its own name everywhere, and the contact to those who ask for one", async () => {
  const { search, read } = open({ SEARCH_CONTACT: "ops@operator.example" });
  await search("duckduckgo");
  await read(
    "https://pages.example/article",
    "https://de.wikipedia.org/wiki/Tide",
    "https://arxiv.org/abs/2603.00001",
    STORY,
  );
  const name = expect.stringMatching(/^delve-search\/[\d.]+$/);
  const withContact = expect.stringMatching(/^delve-search\/[\d.]+ \(ops@operator\.example\)$/);
  expect(agents()).toMatchObject({
    "html.duckduckgo.com": name,
    "pages.example": name,
    "hn.algolia.com": name,
    "de.wikipedia.org": withContact,
    "export.arxiv.org": withContact,
  });
  expect(fixtures.requests.flatMap(({ headers }) => [...headers.keys()]).join()).not.toContain("sec-fetch");
});

test("the contact does not follow a redirect away from Wikipedia", async () => {
  const away = http.get("https://en.wikipedia.org/*", () =>
    HttpResponse.redirect("https://pages.example/article"),
  );
  await open({ SEARCH_CONTACT: "ops@operator.example" }, away).read("https://en.wikipedia.org/wiki/Away");
  expect(agents()["pages.example"]).not.toContain("ops@");
});

test("SEARCH_USER_AGENT is for pages alone", async () => {
  const { search, read } = open({ SEARCH_USER_AGENT: "Reader/1.0" });
  await search("duckduckgo");
  await read("https://pages.example/article", STORY);
  const name = expect.stringMatching(/^delve-search/);
  expect(agents()).toEqual({
    "html.duckduckgo.com": name,
    "pages.example": "Reader/1.0",
    "hn.algolia.com": name,
  });
});

test("a 206 is said to be a part of a page, and is no list of hits", async () => {
  const part = (type: string, body: string) => () =>
    new HttpResponse(typed(type, body).body, {
      status: 206,
      headers: { "content-type": type, "content-range": "bytes 0-10/900" },
    });
  const { search, read } = open(
    {},
    http.get("https://pages.example/part", part("text/plain", "The start.\n")),
    http.get("https://hn.algolia.com/*", part("application/json", '{"hits":[]}')),
  );
  expect(await read("https://pages.example/part")).toMatchObject([
    { content: "The start.", notes: [expect.stringContaining("only a part")] },
  ]);
  expect(await search("hackernews")).toMatchObject([{ extra: { code: "unparseable" } }]);
});
