// interface.txt lists what has been released. Take a line out only where users gain, with the upgrade step in CHANGELOG.md.
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { useFixtures } from "../../support/fixtures.js";
import { serverEnv } from "../../support/server.js";
import { post, startServe } from "../http-support.js";
import { breaks, interfaceFacts, schemaFacts } from "./facts.js";

const env = serverEnv(await useFixtures());
const released = readFileSync(new URL("interface.txt", import.meta.url), "utf8")
  .trim()
  .split(/\r?\n/);

test("every released tool, argument, field, value, setting, flag and export is still there", async () => {
  expect(breaks(released, await interfaceFacts(env))).toEqual([]);
});

test("every released route still answers", async () => {
  const served = await startServe({
    ...env,
    SEARCH_OAUTH_ISSUER: "https://issuer.example",
    SEARCH_PUBLIC_URL: "https://delve.example/mcp",
  });
  onTestFinished(() => served.stop());
  const statusOf = async (path: string, method: string) =>
    (await post(new URL(path, served.url).href, "", { method })).status;

  expect(await statusOf("/healthz", "GET")).toBe(200);
  expect(await statusOf("/.well-known/oauth-protected-resource", "GET")).toBe(200);
  expect(await statusOf("/.well-known/oauth-protected-resource/mcp", "GET")).toBe(200);
  expect(await statusOf("/mcp", "POST")).toBe(401);
  expect(await statusOf("/other", "POST")).toBe(404);
});

const argumentsOf = (properties, required = []) =>
  schemaFacts("argument tool", { type: "object", properties, required }, "required");
const mode = { type: "string", enum: ["quick", "deep"] };

test.each([
  ["a lost argument", argumentsOf({}), "lost: argument tool.mode is string"],
  [
    "a lost value",
    argumentsOf({ mode: { ...mode, enum: ["quick"] } }),
    "lost: argument tool.mode takes deep",
  ],
  ["another type", argumentsOf({ mode: { type: "integer" } }), "lost: argument tool.mode is string"],
  ["a new demand", argumentsOf({ mode }, ["mode"]), "new: argument tool.mode is required"],
])("%s counts as a break", (_name, current, expected) => {
  expect(breaks(argumentsOf({ mode }), current)).toContain(expected);
});

test("an addition is no break", () => {
  const box = { type: "object", properties: { size: { type: "integer" } }, required: ["size"] };
  expect(breaks(argumentsOf({ mode }), argumentsOf({ mode, box }))).toEqual([]);
});
