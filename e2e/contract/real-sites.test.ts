import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { decodeHTML } from "entities";
import { HttpResponse, http } from "msw";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { startFixtureServer } from "../../fixtures/server.js";
import { hasShared, sharedPath } from "../../fixtures/shared.js";
import type { DelveSourcesOutput } from "../../src/contract/generated/types.js";
import { expectValid } from "../support/schema.js";
import { connect, serverEnv } from "../support/server.js";

// Other people's recordings, through the built server. What is expected of each is in their SOURCES.tsv. An address
// with no recording is a 404, so a saved page is read as it would be when the site's API fails.

const fixtures = await startFixtureServer([]);
const client = await connect(serverEnv(fixtures, { SEARCH_CACHE_SECONDS: "0" }));
beforeEach(fixtures.reset);
afterAll(async () => {
  await client.close();
  await fixtures.close();
});

function saved(file: string): string {
  const bytes = readFileSync(sharedPath(`sites/${file}`));
  return String(file.endsWith(".gz") ? gunzipSync(bytes) : bytes);
}

function reply(pattern: string, body: string, status = 200) {
  const type = /^\s*</.test(body) ? "text/html" : "application/json";
  fixtures.use(
    http.get(pattern, () => new HttpResponse(body, { status, headers: { "content-type": type } })),
  );
}

/** The page's first part, with the text of all its parts. */
async function read(url: string, files: Record<string, string> = {}) {
  for (const [pattern, file] of Object.entries(files)) reply(pattern, saved(file));
  async function part(offset?: number) {
    const picks = [{ url, offset }];
    const { structuredContent } = await client.callTool({
      name: "delve_sources",
      arguments: { picks, max_chars: 20_000 },
    });
    expectValid("tools/delve_sources.output.json", structuredContent);
    return (structuredContent as DelveSourcesOutput).pages[0];
  }
  const first = await part();
  let { content, next_offset: offset } = first;
  while (offset) {
    const next = await part(offset);
    content += next.content;
    offset = next.next_offset;
  }
  return { ...first, content, notes: first.notes?.join(" ") ?? "" };
}

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;
const POSTS = /^#{2,3} (?:Comment|Review|Reply|Post) \d+ by /gm;
const API = "https://api.github.com/repos/*";

describe.skipIf(!hasShared)("real replies (need ../shared)", () => {
  test.each([
    ["api-issue.json", "api-comments.json", "Test issue", 4, "## Comment 1 by iarspider"],
    ["api-issue.json", "api-comments-paged.json", "Test issue", 3, "## Comment 1 by stale[bot]"],
    ["api-issue-2.json", "api-comments.json", "sub-issue-sample_added_2", 0, "Issue #39"],
  ])("GitHub's %s with %s", async (issue, comments, title, posts, text) => {
    const page = await read("github.com/a/b/issues/1", {
      [`${API}/issues/1`]: `github/${issue}`,
      [`${API}/comments`]: `github/${comments}`,
    });
    expect(page).toMatchObject({ title, content: expect.stringContaining(text), notes: "" });
    expect(count(page.content, POSTS)).toBe(posts);
  });

  test.each([
    [
      "api-pull.json",
      "Bump actions/setup-python from 5 to 6",
      9,
      /4 files changed.*Review 1 by jzelinskie.*approved/s,
    ],
    [
      "api-pull-2.json",
      "Title edited by PyGithub",
      11,
      /`master` into.*by eamanu on test\/IssueEvent.py:7.*```diff.*Dissmiss Review/s,
    ],
  ])("GitHub's %s with reviews", async (pull, title, posts, text) => {
    const page = await read("github.com/a/b/pull/1", {
      [`${API}/pulls/1`]: `github/${pull}`,
      [`${API}/issues/1/comments`]: "github/api-comments.json",
      [`${API}/pulls/1/comments`]: "github/api-review-comments.json",
      [`${API}/pulls/1/reviews`]: "github/api-reviews-2018.json",
    });
    expect(page).toMatchObject({ title, content: expect.stringMatching(text) });
    expect(count(page.content, POSTS)).toBe(posts);
  });

  test.each([
    ["page-issue-rendered.html", "issues/56", "Defuddle on Cloudflare Workers", 7],
    ["page-pull.html", "pull/16", "Refactor Duplicate Provider Run Functions (CI Fix)", 2],
    ["page-pull-reviews.html.gz", "pull/14", "fix: video upload failure and generic error messages", 54],
  ])("GitHub's %s has every post", async (file, path, title, posts) => {
    const page = await read(`github.com/a/b/${path}`, { "https://github.com/*": `github/${file}` });
    expect(page.title).toContain(title);
    expect(1 + count(page.content, POSTS)).toBe(posts);
    expect(page.notes).toContain("are missing");
  });

  test("the data in an issue's page", async () => {
    reply(
      "https://github.com/*",
      `<script data-target="react-app.embeddedData">${saved("github/embedded-issue-2024.json")}</script>`,
    );
    expect(await read("github.com/a/b/issues/38")).toMatchObject({
      title: "Test title",
      content: expect.stringMatching(/Test Body$/),
    });
  });

  test.each([
    [
      "https://github.com/*",
      "page-tree.html",
      "Zenda-Cross/vega-providers/tree/main/providers",
      "1cinevood",
      49,
    ],
    [API, "api-contents.json", "twbs/bootstrap/tree/main/js", "dist", 5],
  ])("a folder from %s", async (pattern, file, path, first, entries) => {
    const { content } = await read(`github.com/${path}`, { [pattern]: `github/${file}` });
    expect(/^- .*/m.exec(content)?.[0]).toBe(`- [${first}/](https://github.com/${path}/${first})`);
    expect(count(content, /^- /gm)).toBe(entries);
  });

  test("a release, from the API and from its page", async () => {
    const page = await read("github.com/a/b/releases/tag/1.0.3", {
      "https://github.com/*": "github/page-release.html",
    });
    expect(page.content).toMatch(/^# 1\.0\.3\n\n2026-04-24\n\n更新了.*expanded_assets\/1\.0\.3>$/s);
    const { content } = await read("github.com/a/b/releases/tag/v1.55", { [API]: "github/api-release.json" });
    expect(content).toMatch(/^# Test Release/);
    expect(count(content, /releases\/download/g)).toBe(2);
  });

  test("a gist has its comments, and a repository its README", async () => {
    const gist = await read("gist.github.com/a/5e2cdc32849405fff6b46957747a2d28", {
      "https://gist.github.com/*": "github/page-gist.html",
    });
    expect(gist.content).toContain("i'm a 16-year-old");
    expect(count(gist.content, POSTS)).toBe(30);
    const home = await read("github.com/a/marzipanify", {
      "https://github.com/*": "github/page-repository-2022.html",
    });
    expect(home.content).toContain("marzipanify is an unsupported commandline tool");
  });

  test.each([
    [
      "watch-auto.html.gz",
      "Ruby on Rails",
      /^# Yaroslav Shmarov - Hotwire Cookbook.*length 31:09.*Bad practices.*\[3:41\]\S+ TurboDrive/s,
      8,
    ],
    ["watch-manual.html.gz", "Confreaks", /^# RailsConf 2014 - Keynote.*length 1:01:16.*amara\.org/s, 33],
  ])("YouTube's %s", async (file, author, text, chapters) => {
    const page = await read("youtu.be/F75k4Oc6g9Q", { "https://www.youtube.com/watch": `youtube/${file}` });
    expect(page).toMatchObject({
      author,
      content: expect.stringMatching(text),
      notes: expect.stringContaining("no transcript"),
    });
    expect(count(page.content, /&t=\d+s/g)).toBe(chapters);
  });

  test("X's posts", async () => {
    const older = await read("x.com/a/status/1", { "https://publish.x.com/oembed": "x/oembed-2024.json" });
    expect(older).toMatchObject({ author: "Rails Girls Summer of Code", published: "2016-02-23" });
    const newer = await read("x.com/a/status/1", { "https://publish.x.com/oembed": "x/oembed-2026.json" });
    expect(newer).toMatchObject({
      author: "U.S. Department of the Interior",
      content: expect.stringContaining("Wilderness Act! Here's"),
    });
  });

  test("Bluesky's threads, and its page", async () => {
    const POST = "bsky.app/profile/a.example/post/1";
    const page = await read(POST, { "https://bsky.app/*": "bluesky/page-post.html" });
    expect(page).toMatchObject({
      title: "Post by Stephen King on Bluesky",
      notes: expect.stringContaining("Replies"),
    });
    expect(page.content).toMatch(/yell louder\.$/);
    const small = await read(POST, { "https://public.api.bsky.app/*": "bluesky/thread-small.json" });
    expect(count(small.content, /^\*\*@dancow.bsky.social/gm)).toBe(2);
    const long = await read(POST, { "https://public.api.bsky.app/*": "bluesky/thread.json" });
    expect(long.notes).toMatch(/did not send.*Left out: 48 posts/);
    expect(count(long.content, /^\*\*@/gm)).toBe(171 - 48);
  });

  test("a Discourse topic, from its page and from its JSON", async () => {
    const TOPIC = "https://forum.level1techs.com/t/laptop-review-recommendation-resources/223334";
    const page = await read(TOPIC, { [TOPIC]: "discourse/page-topic-long.html" });
    expect(page).toMatchObject({
      title: "Laptop review/recommendation resources",
      next_url: `${TOPIC}?page=2`,
    });

    // The page carries what its API would send first. The last four posts were not recorded.
    const preloaded = /data-preloaded="([^"]*)/.exec(saved("discourse/page-topic-long.html"))?.[1] ?? "";
    reply("*/t/223334.json", JSON.parse(decodeHTML(preloaded)).topic_223334);
    reply("*/posts.json", '{"post_stream":{"posts":[]}}');
    const topic = await read(TOPIC);
    expect(fixtures.requests.at(-1)?.url.searchParams.getAll("post_ids[]")).toHaveLength(4);
    expect(count(topic.content, POSTS)).toBe(20);
    expect(topic).toMatchObject({ next_url: `${TOPIC}/21`, notes: expect.stringContaining("4 more posts") });

    const short = await read(TOPIC, { "*/t/223334.json": "discourse/topic-2020.json" });
    expect(short).toMatchObject({
      title: "ESM for Ubuntu 14.04 LTS Trusty Tahr",
      content: expect.stringContaining("| Key | Value |"),
    });
  });

  test("DOIs whose publishers refuse, and one that is not registered", async () => {
    reply("https://doi.org/*", saved("doi/not-found-404.html"), 404);
    expect(await read("doi.org/10.1126/foo")).toMatchObject({
      content: "",
      error: expect.stringContaining("404"),
    });

    reply("https://press.example/*", "", 403);
    const water = await read("press.example/doi/10.1126/science.169.3946.635", {
      "https://doi.org/*": "doi/csl.json",
      "https://api.openalex.org/*": "doi/openalex-open-access.json",
    });
    expect(water).toMatchObject({
      title: "The Structure of Ordinary Water",
      author: "Henry S. Frank",
      published: "1970-08-14",
    });
    expect(water.content).toMatch(
      /Open copy: <https:\/\/www.osti.gov\/biblio\/1329576>.*The train of thought/s,
    );

    const report = await read("press.example/article/10.1007/s40278-023-41815-2", {
      "https://api.crossref.org/*": "doi/crossref-work.json",
    });
    expect(report).toMatchObject({
      title: "Convalescent-anti-sars-cov-2-plasma/immune-globulin",
      notes: expect.stringContaining("no abstract"),
    });
  });

  test("YouTube's consent page is never content, and oEmbed stands in", async () => {
    reply("https://www.youtube.com/*", saved("youtube/consent-2021.html"));
    expect(await read("www.youtube.com/@sample")).toMatchObject({
      error_code: "blocked",
      error: expect.stringContaining("consent"),
    });
    const video = await read("youtu.be/pO5L6vXtxsI", {
      "https://www.youtube.com/oembed": "youtube/oembed.json",
    });
    expect(video).toMatchObject({
      title: "CKEditor 4.5 - Embedding Media Resources with oEmbed",
      author: "CKEditor",
    });
  });
});
