import { HttpResponse, http } from "msw";
import { expect, test } from "vitest";
import { NOW, useSourceBench } from "../../../fixtures/source-bench.js";
import { parseConfig } from "../../config/parse.js";
import { createReddit } from "./search.js";

const { server, open } = await useSourceBench();
const LOGIN = { REDDIT_CLIENT_ID: "id", REDDIT_CLIENT_SECRET: "secret" };
const TOKEN = "/api/v1/access_token";
const SEARCH = "/r/all/search";
const paths = () => server.requests.map(({ url }) => url.pathname);

test("a hit links the thread, even for a link post", async () => {
  const permalink =
    "https://www.reddit.com/r/programming/comments/sample4/how_sqlite_checkpoints_work_step_by_step/";
  expect((await open("reddit")()).hits.slice(3)).toMatchObject([
    {
      url: permalink,
      published: "2025-11-03T09:30:00Z",
      extra: { subreddit: "r/programming", score: 412, comments: 88, permalink, author: "sample_author_4" },
    },
  ]);
});

test("one token serves until it ends", async () => {
  const search = open("reddit", LOGIN);
  for (const hours of [0, 23, 24]) await search({ now: NOW + hours * 3_600_000 });
  expect(paths()).toEqual([TOKEN, SEARCH, SEARCH, TOKEN, SEARCH]);
  expect(server.requests[0]?.headers.get("authorization")).toBe(`Basic ${btoa("id:secret")}`);
});

test("a revoked token is renewed once, and no more", async () => {
  const search = open("reddit", LOGIN);
  await search();
  server.use(http.get(`https://oauth.reddit.com${SEARCH}`, () => HttpResponse.json({}, { status: 401 })));
  await expect(search()).rejects.toMatchObject({ code: "unauthorized" });
  expect(paths().slice(2)).toEqual([SEARCH, TOKEN, SEARCH]);
});

test.each([401, 200])("wrong credentials under status %i name the settings", async (status) => {
  const refuse = http.post(`https://www.reddit.com${TOKEN}`, () =>
    HttpResponse.json({ error: "invalid_grant" }, { status }),
  );
  await expect(open("reddit", LOGIN, refuse)()).rejects.toMatchObject({
    code: "unauthorized",
    nextStep: expect.stringContaining("REDDIT_CLIENT_ID"),
  });
});

test("being sent to the login page is a refusal", async () => {
  const search = open(
    "reddit",
    {},
    http.get("https://www.reddit.com/search.json", () =>
      HttpResponse.redirect("https://www.reddit.com/login/"),
    ),
    http.get("https://www.reddit.com/login/", () => HttpResponse.html("<form></form>")),
  );
  await expect(search()).rejects.toMatchObject({ code: "blocked" });
});

test("a page past the hundredth post says why it is empty", async () => {
  expect(await open("reddit")({ page: 11 })).toEqual({
    hits: [],
    notes: [expect.stringContaining("first 100")],
  });
});

test("a stand-in's hit gets its subreddit from its address", () => {
  const url = "https://old.reddit.com/r/sqlite/comments/a/b/";
  const extra = createReddit({ config: parseConfig({}) }).standIn?.describe({ title: "", url, snippet: "" });
  expect(extra).toEqual({ subreddit: "r/sqlite", permalink: url });
});
