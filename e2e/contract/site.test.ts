import { afterAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { link, list, manual, prose, ROOT } from "../../fixtures/pages/manual.js";
import { startFixtureServer } from "../../fixtures/server.js";
import { expectValid } from "../support/schema.js";
import { blocksOf, connect, runCli, serverEnv } from "../support/server.js";
import { PING, post, startServe, toolCall } from "./http-support.js";

const FACT = "The stream is slack for 40 minutes.";
const ARGUMENTS = { picks: [ROOT], scope: "site", query: "how long is the stream slack" };

const fixtures = await startFixtureServer([
  manual({
    "/v2/": prose("Pilot", list(link("buoys.html", "Buoys"), link("tides.html", "Tidal streams"))),
    "/v2/buoys.html": prose("Buoys"),
    "/v2/tides.html": prose(
      "Tides",
      '<h2 id="slack">Slack water</h2>',
      FACT,
      '<h2 id="ebb">Ebb</h2>',
      "The ebb stream follows slack water.",
    ),
  }),
]);
beforeEach(fixtures.reset);
afterAll(fixtures.close);

test("the tool answers from another page, with progress, and its text says where to read on", async () => {
  const client = await connect(serverEnv(fixtures));
  onTestFinished(() => client.close());
  const messages: unknown[] = [];
  const result = await client.callTool(
    { name: "delve_sources", arguments: ARGUMENTS },
    { onprogress: ({ message }) => messages.push(message) },
  );
  expectValid("tools/delve_sources.output.json", result.structuredContent);
  const [text] = blocksOf(result);
  expect(text).toContain(`# Tides\n<${ROOT}tides.html>`);
  expect(text).toContain(FACT);
  expect(text).toMatch(new RegExp(`read on from: ${ROOT}tides.html#slack \\(\\d+\\)`));
  expect(text).toMatch(/\), #ebb \(\d+\).* To read on, pick that page without scope/);
  expect(text).toMatch(/Read \d of 3 known pages/);
  expect(messages).toContain("Read Pilot");
});

test("a passage's offset that is passed with the site's scope is told from the map's own", async () => {
  const client = await connect(serverEnv(fixtures));
  onTestFinished(() => client.close());
  const mapFrom = async (offset) =>
    blocksOf(
      await client.callTool({
        name: "delve_sources",
        arguments: { picks: [{ url: ROOT, offset }], scope: "site" },
      }),
    )[0];
  expect(await mapFrom(5)).toContain("To read on from a passage, leave out scope.");
  expect(await mapFrom(`- [Pilot](${ROOT})\n`.length)).not.toContain("leave out scope");
});

test("the command line asks a site, and maps it", async () => {
  const run = (...flags) => runCli(["read", ROOT, "--scope", "site", ...flags], serverEnv(fixtures));
  const [answer, map] = await Promise.all([run("--query", ARGUMENTS.query), run()]);
  expect(answer.stdout).toContain(FACT);
  expect(map.stdout).toContain(`- [Buoys](${ROOT}buoys.html)\n- [Tides](${ROOT}tides.html)`);
});

test("under serve, a question's requests count against its caller's rate, and no other's", async () => {
  const served = await startServe(serverEnv(fixtures, { SEARCH_CALLS_PER_MINUTE: "3" }), [
    "--behind-gateway",
  ]);
  onTestFinished(() => served.stop("SIGKILL"));
  const from = (host) => ({ headers: { "x-forwarded-for": `192.0.2.${host}` } });
  expect((await post(served.url, toolCall("delve_sources", ARGUMENTS), from(1))).body).toContain(FACT);
  expect((await post(served.url, PING, from(1))).status).toBe(429);
  expect((await post(served.url, PING, from(2))).status).toBe(200);
});
