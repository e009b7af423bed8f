import { existsSync, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { startFixtureServer } from "../../fixtures/server.js";
import { type Served, startServe } from "../contract/http-support.js";
import { CACHE, mustRun, node24 } from "../support/programs.js";
import { serverEnv } from "../support/server.js";

const VERSION = "0.1.16";
const FOLDER = join(CACHE, `conformance-${VERSION}`);
const CONFORMANCE = join(FOLDER, "node_modules/.bin/conformance");

let env: NodeJS.ProcessEnv;
let served: Served;
beforeAll(async () => {
  env = { ...process.env, PATH: (await node24()) + delimiter + process.env.PATH, NO_COLOR: "1" };
  if (!existsSync(CONFORMANCE)) {
    mkdirSync(FOLDER, { recursive: true });
    const flags = ["--prefix", FOLDER, "--ignore-scripts", "--no-audit", "--no-fund"];
    await mustRun("npm", ["install", ...flags, `@modelcontextprotocol/conformance@${VERSION}`], {
      env,
      cwd: FOLDER,
    });
  }
  const fixtures = await startFixtureServer();
  served = await startServe(serverEnv(fixtures));
  return () => Promise.all([served.stop(), fixtures.close()]);
});

// The other scenarios need the suite's own test tools, prompts and resources, or sessions, logging or completion.
test.each(["server-initialize", "ping", "tools-list", "resources-list", "dns-rebinding-protection"])(
  "the official conformance scenario %s passes",
  async (scenario) => {
    const report = await mustRun(CONFORMANCE, ["server", "--url", served.url, "--scenario", scenario], {
      env,
      cwd: FOLDER,
    });
    expect(report).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/);
  },
);
