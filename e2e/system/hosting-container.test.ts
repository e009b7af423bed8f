import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { PAGES, pageHandlers } from "../../fixtures/pages/handlers.js";
import { startFixtureServer } from "../../fixtures/server.js";
import { post, readCall } from "../contract/http-support.js";
import { condaProgram, freePort, node24, startProgram } from "../support/programs.js";
import { ROOT, runProgram, serverEnv } from "../support/server.js";

// These need no container engine, so they do not show that the images build or start.

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "delve-deploy-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function composeConfig(envFile) {
  const compose = await condaProgram("docker-compose", "docker-compose");
  const cwd = join(scratchFolder(), "deploy");
  cpSync(join(ROOT, "deploy/compose.yml"), join(cwd, "compose.yml"));
  writeFileSync(join(cwd, ".env"), envFile);
  return runProgram(compose, ["config", "--format", "json"], { cwd, env: { HOME: cwd } });
}

test("the compose file publishes only Delve, on loopback, and gives SearXNG none of Delve's secrets", async () => {
  const { stdout } = await composeConfig("SEARCH_AUTH_TOKEN=first\nSEARXNG_SECRET=second\n");
  const { delve, searxng, valkey } = JSON.parse(stdout).services;
  expect(delve.ports).toMatchObject([{ host_ip: "127.0.0.1", target: 3000 }]);
  expect(delve.environment).toMatchObject({
    SEARCH_AUTH_TOKEN: "first",
    SEARXNG_SERVER_URL: "http://searxng:8080",
    SEARCH_REDIS_URL: "redis://valkey:6379",
    SEARXNG_SECRET: "",
  });
  expect([searxng.ports, valkey.ports, valkey.environment]).toEqual([undefined, undefined, undefined]);
  expect(searxng.environment).toEqual({ SEARXNG_SECRET: "second" });
});

test("the compose file has no secret to fall back on", async () => {
  const { code, stderr } = await composeConfig("");
  expect(code).not.toBe(0);
  expect(stderr).toContain("SEARXNG_SECRET");
});

test("the files that the Dockerfile copies are enough for its command and its health check", async () => {
  const port = String(await freePort());
  const dockerfile = readFileSync(join(ROOT, "deploy/Dockerfile"), "utf8")
    .replaceAll("3000", port)
    .replace("0.0.0.0", "127.0.0.1");
  const argsOf = (instruction) =>
    JSON.parse(new RegExp(`^${instruction} .*?(\\[.*)`, "m").exec(dockerfile)[1]);
  const cwd = scratchFolder();
  for (const [, path] of dockerfile.matchAll(/ \/build\/(\S+)/g)) {
    cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
  }
  const fixtures = await startFixtureServer(pageHandlers);
  onTestFinished(() => fixtures.close());
  const options = { cwd, env: serverEnv(fixtures, { PATH: await node24() }) };

  const [node, ...entry] = argsOf("ENTRYPOINT");
  const server = await startProgram(node, [...entry, ...argsOf("CMD")], { ...options, ready: Number(port) });
  onTestFinished(() => server.stop("SIGKILL"));
  const checkHealth = async () => (await runProgram(node, argsOf("HEALTHCHECK").slice(1), options)).code;
  expect(await checkHealth()).toBe(0);
  const { body } = await post(`http://127.0.0.1:${port}/mcp`, readCall(`${PAGES}/pdf`), { agent: false });
  expect(body).toContain("Low water is at six.");
  expect(await server.stop()).toBe(0);
  expect(await checkHealth()).toBe(1);
});
