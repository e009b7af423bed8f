import { expect, test } from "vitest";
import { filesUnder, homeWith } from "../../fixtures/homes.js";
import { useFixtures } from "../support/fixtures.js";
import { CLI, runProgram, serverEnv } from "../support/server.js";

const fixtures = await useFixtures();
const BOLD = "\u001b[1m";

/** util-linux's `script` gives the command a real terminal. */
async function onTerminal(args, settings = {}) {
  const env = serverEnv(fixtures, { TERM: "xterm", NODE: process.execPath, CLI, ...settings });
  return (await runProgram("script", ["-qec", `"$NODE" "$CLI" ${args}`, "/dev/null"], { env })).stdout;
}

test("a terminal gets progress and colour, and NO_COLOR takes the colour away", async () => {
  const coloured = await onTerminal("search wal -s wikipedia");
  expect(coloured).toContain("[1/1]");
  expect(coloured).toContain(BOLD);
  const plain = await onTerminal("search wal -s wikipedia", { NO_COLOR: "1" });
  expect(plain).toContain("en.wikipedia.org");
  expect(plain).not.toContain(BOLD);
});

test("with no arguments on a terminal, it says what it is waiting for", async () => {
  expect(await onTerminal("")).toContain("waiting for an MCP client");
});

test("setup writes nothing when a person ends the input at a question", async () => {
  const HOME = homeWith();
  expect(await onTerminal("setup cursor", { HOME })).toContain("Nothing was written");
  expect(filesUnder(HOME)).toEqual({});
});
