import { HttpResponse, http } from "msw";
import { expect, test } from "vitest";
import { testNetwork } from "../../../fixtures/network.js";
import { sitesBench } from "../../../fixtures/pages/sites-bench.js";
import { withArchive } from "./dead-link.js";

const { fixtures, read, serve, asked } = await sitesBench();
const GONE = "https://pages.example/gone";

test.each([404, 410])("after HTTP %d the archive is offered, and is not asked", async (status) => {
  serve(GONE, status);
  const { next_step } = await read(`${GONE}?utm_source=feed#part`);
  expect(next_step?.split(" ").at(-1)).toBe(`https://web.archive.org/web/2/${GONE}`);
  expect(asked()).toEqual(["pages.example/gone"]);
});

test("so it is for a host that does not answer", async () => {
  fixtures.use(http.get(GONE, () => HttpResponse.error()));
  expect(await read(GONE)).toMatchObject({
    error_code: "unreachable",
    next_step: expect.stringContaining("web.archive.org"),
  });
});

test("it is not offered for a refusal, a private host or the archive itself", async () => {
  serve(GONE, 403);
  const allowed = { SEARCH_ALLOW_PRIVATE: new URL(fixtures.origin).host };
  for (const url of [GONE, `${fixtures.origin}/gone`, `https://web.archive.org/web/2/${GONE}`]) {
    const { error, next_step } = await read(url, allowed);
    expect(error).toMatch(/HTTP 40[34]/);
    expect(next_step).not.toContain("Wayback");
  }
});

test.each([
  `${GONE}?token=hush`,
  `${GONE}?id=7`,
  "https://user:hush@pages.example/gone",
  "https://pages.example:8443/gone",
  `${GONE};jsessionid=hush`,
  `${GONE}/reset/9f8e7d6c5b4a39281706`,
  `${GONE}/123e4567-e89b-12d3-a456-426614174000/`,
  `${GONE}/s/Zx-9_kQ2-mTa_7Lp`,
  `${GONE}/unsubscribe/bob%40acme.example`,
  "https://9f8e7d6c5b4a.tunnel.example/gone",
  "https://laptop.tail.ts.net/gone",
  "https://wiki.corp.acme.example/gone",
  "https://intranet.acme.example/gone",
  "https://jira.listed.example/gone",
  "https://jira.office.example/gone",
])("it is not offered for %s, which may be private or name another page", async (url) => {
  serve("*", 404);
  const page = await read(url, { SEARCH_ALLOW_PRIVATE: "*.listed.example", NO_PROXY: "office.example" });
  expect(page).toMatchObject({ error_code: "http_error", next_step: expect.not.stringContaining("archive") });
});

test.each([
  "/2019/05/how-the-write-ahead-log-works-in-sqlite-3.html",
  "/wiki/Internationalization_(computing)",
])("the long path %s is no secret", async (path) => {
  serve("*", 404);
  expect((await read(`https://pages.example${path}`)).next_step).toContain(
    `/web/2/https://pages.example${path}`,
  );
});

test("a name that DNS does not know may be an intranet's, and is not offered", async () => {
  const url = new URL("https://jira.acme.example/browse");
  const { network, failure } = testNetwork();
  expect(withArchive(await failure(url.href), url, network)).toMatchObject({
    message: expect.stringContaining("DNS"),
    nextStep: expect.not.stringContaining("archive"),
  });
});
