import { HttpResponse, http } from "msw";
import { expect, onTestFinished, test, vi } from "vitest";
import { PAGES, typed } from "../../fixtures/pages/handlers.js";
import { siteHandlers } from "../../fixtures/pages/sites.js";
import { parseConfig } from "../../src/config/parse.js";
import { createCore } from "../../src/core.js";
import { callTool } from "../../src/tools/registry.js";
import { useFixtures } from "../support/fixtures.js";
import { runCli, serverEnv } from "../support/server.js";
import { scratchFolder } from "../system/proxies/programs.js";

const fixtures = await useFixtures();
const LOCKED = "https://bob:hunter2@pages.example/docs/";
const TEXT = `<p>${"High water is at noon, and low water six hours later. ".repeat(9)} <a href="more">More</a></p>`;

/** All that a caller is given: the result, and the progress messages. */
async function call(name, args) {
  fixtures.use(
    ...siteHandlers,
    http.get(`${PAGES}/docs/`, ({ request }) =>
      request.headers.get("authorization") === `Basic ${btoa("bob:hunter2")}`
        ? typed("text/html", TEXT)
        : new HttpResponse(null, { status: 401 }),
    ),
  );
  const core = createCore(parseConfig({ SEARCH_LOG_LEVEL: "silent" }), fixtures);
  onTestFinished(() => core.close());
  const progress = [];
  const result = await callTool(core, name, args, { onProgress: (step) => progress.push(step) });
  expect(JSON.stringify([result, progress])).not.toMatch(/bob|hunter|%40/);
  return result.structured;
}

test.each([
  {},
  { query: "high water" },
  { scope: "links" },
  { scope: "site" },
  { scope: "site", query: "high water" },
])("with %j, a login opens the page and does not come back", async (args) => {
  const { pages } = await call("delve_sources", {
    picks: [LOCKED, { url: LOCKED, id: LOCKED, title: `See ${LOCKED}#top` }],
    ...args,
  });
  expect(pages).toMatchObject(
    Array(2).fill({ url: `${PAGES}/docs/`, content: expect.stringContaining("more") }),
  );
});

test.each([
  "https://bob:hunter2@pages.example/missing",
  "https://hunter2@pages.example/missing",
  "https://bob:hunter%402@pages.example/missing",
  "https://bob:hunter@2@pages.example/missing",
  "https://bob:hunter#2@pages.example/",
  "https://bob:hunter/2@pages.example/",
  "bob:hunter2@pages.example/",
  "ftp://bob:hunter2@pages.example/",
  "http://bob:hunter2@10.0.0.1/",
  " <https://bob:hunter2@pages.example/missing> ",
  "[https://bob:hunter2@pages.example/missing](https://bob:hunter2@pages.example/missing)",
])("a failure for %j names the host and not the login", async (url) => {
  const { pages } = await call("delve_sources", { picks: [url] });
  expect(pages).toMatchObject([
    { error: expect.any(String), url: expect.stringMatching(/pages\.example|10\.0/) },
  ]);
});

test("nor does a site's reader give it back", async () => {
  const { pages } = await call("delve_sources", {
    picks: ["https://bob:hunter2@news.ycombinator.com/item?id=1"],
  });
  expect(pages[0].final_url).toBe("https://news.ycombinator.com/item?id=1");
});

test("nor the map of a site whose front page is missing", async () => {
  const sitemap = `<urlset><url><loc>${PAGES}/gone/tides</loc></url></urlset>`;
  fixtures.use(http.get(`${PAGES}/sitemap.xml`, () => typed("application/xml", sitemap)));
  const { pages } = await call("delve_sources", {
    picks: ["https://bob:hunter2@pages.example/gone/"],
    scope: "site",
  });
  expect(pages[0].final_url).toBe(`${PAGES}/gone/`);
});

test("nor web_fetch", async () => {
  vi.stubEnv("TMPDIR", scratchFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await call("web_fetch", { url: LOCKED })).toMatchObject({ url: `${PAGES}/docs/` });
});

test("nor the command line", async () => {
  const { code, stdout, stderr } = await runCli(["read", LOCKED], serverEnv(fixtures));
  expect([code, stdout + stderr]).toEqual([
    1,
    expect.stringMatching(/^https:\/\/pages\.example\/docs\/ failed(?!.*hunter)/),
  ]);
});

test("an @ that is no login stays where it is", async () => {
  const url = "pages.example/@ada?reply=a:b@c.example";
  expect((await call("delve_sources", { picks: [url] })).pages[0].url).toBe(url);
});
