// Runs one real host against the scripted model, and writes down what Delve sent and what the model got.
// It is started in a network namespace that has only loopback: drive.ts HOST MODULES HOME CALLS

import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { backendHandlers } from "../../../fixtures/handlers.js";
import { samplePageHandler } from "../../../fixtures/pages/handlers.js";
import { longReadHandlers } from "../../../fixtures/pages/long-reads.js";
import { startFixtureServer } from "../../../fixtures/server.js";
import { mustRun } from "../../support/programs.js";
import { CLI } from "../../support/server.js";
import { REAL_HOSTS } from "./hosts.js";
import { createModel } from "./model.js";

const [name, modules, home, calls] = process.argv.slice(2);
const host = REAL_HOSTS[name];
const discovery = host.discovery ? [host.discovery] : [];
const fixtures = await startFixtureServer([...longReadHandlers, ...backendHandlers, samplePageHandler]);
const model = createModel(host.dialect, [...discovery, ...JSON.parse(calls).map(host.call)]);
await once(model.server.listen(0, "127.0.0.1"), "listening");

const tapped = join(home, "answers.jsonl");
const setup = {
  model: `http://127.0.0.1:${model.server.address().port}`,
  server: {
    command: process.execPath,
    args: [fileURLToPath(new URL("tap.js", import.meta.url)), tapped, CLI],
    env: { SEARCH_SANDBOX_URL: fixtures.relayUrl },
  },
};
for (const [path, content] of Object.entries({ ...host.files(setup), "work/.keep": "" })) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), typeof content === "string" ? content : JSON.stringify(content));
}
const env = { HOME: home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, ...host.env?.(setup) };
for (const args of host.runs(setup))
  await mustRun(join(modules, host.program), args, { env, cwd: join(home, "work") });

const answers = readFileSync(tapped, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).result);
const report = {
  sent: answers.filter((result) => result?.content),
  received: model.received().slice(discovery.length),
};
writeFileSync(join(home, "report.json"), JSON.stringify(report));
process.exit(0);
