import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { PAGES } from "../../fixtures/pages/handlers.js";
import { useFixtures } from "../support/fixtures.js";
import { expectValid } from "../support/schema.js";
import { CLI, ROOT, runProgram } from "../support/server.js";

const fixtures = await useFixtures();
const home = mkdtempSync(join(tmpdir(), "delve-inspector-"));
afterAll(() => rmSync(home, { recursive: true }));

function inspect(...args) {
  const server = [
    process.execPath,
    CLI,
    "-e",
    `SEARCH_SANDBOX_URL=${fixtures.relayUrl}`,
    "-e",
    "SEARCH_TOOLS=all",
    "-e",
    "SEARCH_LOG_LEVEL=silent",
  ];
  return runProgram(
    process.execPath,
    [join(ROOT, "node_modules/.bin/mcp-inspector"), "--cli", ...server, "--format", "json", ...args],
    {
      env: { PATH: process.env.PATH, HOME: home, MCP_INSPECTOR_SECRET_STORE: "memory" },
    },
  );
}

test("Inspector's strict lint finds nothing in any tool", async () => {
  const { code, stdout, stderr } = await inspect("--method", "tools/list", "--strict");
  expect([code, stderr]).toEqual([0, ""]);
  expect(Object.keys(JSON.parse(stdout))).toEqual(["result"]);
  expect(JSON.parse(stdout).result.tools).toHaveLength(5);
});

test.each(["legacy", "modern"])("Inspector searches in the %s era", async (era) => {
  const call = [
    "--method",
    "tools/call",
    "--tool-name",
    "search",
    "--tool-arg",
    "query=wal",
    "sources=wikipedia",
  ];
  const { code, stdout } = await inspect("--protocol-era", era, ...call);
  expect(code).toBe(0);
  const { structuredContent } = JSON.parse(stdout).result;
  expectValid("tools/search.output.json", structuredContent);
  expect(structuredContent.results[0].source).toBe("wikipedia");
});

test("Inspector sees a failed read as a tool error", async () => {
  const { code } = await inspect(
    "--method",
    "tools/call",
    "--tool-name",
    "delve_sources",
    "--tool-arg",
    `picks=${PAGES}/missing`,
  );
  expect(code).toBe(5);
});
