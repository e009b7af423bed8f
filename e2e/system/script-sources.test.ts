import { afterAll, beforeEach, expect, test } from "vitest";
import { builtSites, DOCSIFY, SWAGGER_UI } from "../../fixtures/pages/sites-built.js";
import { startFixtureServer } from "../../fixtures/server.js";
import type { DelveSourcesOutput } from "../../src/contract/generated/types.js";
import { connect, serverEnv } from "../support/server.js";
import { BUILDS } from "./builds.js";

// The makers' own builds, read by the built server with no browser.

const fixtures = await startFixtureServer(builtSites(BUILDS));
const client = await connect(serverEnv(fixtures, { SEARCH_CACHE_SECONDS: "0" }));
beforeEach(fixtures.reset);
afterAll(async () => {
  await client.close();
  await fixtures.close();
});

async function read(url: string) {
  const { structuredContent } = await client.callTool({ name: "delve_sources", arguments: { picks: [url] } });
  return (structuredContent as DelveSourcesOutput).pages[0];
}
const paths = () => fixtures.requests.map(({ url }) => url.pathname);

test("docsify's home page has its text and its sidebar, whose links can be read", async () => {
  const { title, content } = await read(DOCSIFY);
  expect(title).toBe("Tide manual");
  expect(content).toContain("The sea rises twice a day");
  const guide = /\[Guide\]\((.*)\)/.exec(content)?.[1];
  expect(guide).toBe(`${DOCSIFY}#/guide`);
  expect((await read(`${guide}`)).content).toMatch(/^# Guide\n\nRead the table/);
  expect((await read(`${guide}?id=neap-tides`)).content).toBe("## Neap tides\n\nThey have the least range.");
});

test("Swagger UI has a section for each operation, and its bundles are not downloaded", async () => {
  const { title, content } = await read(SWAGGER_UI);
  expect(title).toBe("Tide API");
  expect(content.match(/^## [A-Z]+ \/.*/gm)).toEqual([
    "## GET /harbours/{id}/tides: List the tides of a harbour",
    "## POST /harbours/{id}/tides: Report a measured tide",
  ]);
  expect(paths()).toEqual(["/", "/swagger-initializer.js", "/tides.yaml"]);
});

test("a link to one operation in Swagger UI leads to it", async () => {
  expect((await read(`${SWAGGER_UI}#/tides/reportTide`)).content).toMatch(/^## POST /);
});

test.each([DOCSIFY, SWAGGER_UI])(
  "%s needs JavaScript when it works out its address as it runs",
  async (url) => {
    fixtures.use(...builtSites(BUILDS, { hidden: true }));
    expect((await read(url)).error_code).toBe("needs_javascript");
  },
);
