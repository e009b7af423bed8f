// Sets up one real host, runs it against the scripted model, and writes down what Delve sent and what the model got.
// It is started in a network namespace that has only loopback: drive.ts HOST MODULES HOME CALLS

import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { cp, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { backendHandlers } from "../../../fixtures/handlers.js";
import { samplePageHandler } from "../../../fixtures/pages/handlers.js";
import { longReadHandlers } from "../../../fixtures/pages/long-reads.js";
import { startFixtureServer } from "../../../fixtures/server.js";
import { mustRun } from "../../support/programs.js";
import { ROOT } from "../../support/server.js";
import { REAL_HOSTS } from "./hosts.js";
import { createModel } from "./model.js";

const [name, modules, home, calls] = process.argv.slice(2);
const host = REAL_HOSTS[name];
const discovery = host.discovery ? [host.discovery] : [];
const fixtures = await startFixtureServer([...longReadHandlers, ...backendHandlers, samplePageHandler]);
const model = createModel(host.dialect, [...discovery, ...JSON.parse(calls).map(host.call)]);
await once(model.server.listen(0, "127.0.0.1"), "listening");

const setup = { model: `http://127.0.0.1:${model.server.address().port}` };
for (const [path, content] of Object.entries({ ...host.files(setup), "work/.keep": "" })) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), typeof content === "string" ? content : JSON.stringify(content));
}

// As under npx, whose cache is then cleared. The host gets its entry, and the relay, from `setup` alone.
const cached = join(home, "_npx/1/node_modules/delve-search");
for (const part of ["package.json", "dist"])
  await cp(join(ROOT, part), join(cached, part), { recursive: true });
await mustRun(process.execPath, [join(cached, "dist/cli.js"), "setup", host.client, "--yes"], {
  env: { HOME: home, SEARCH_SANDBOX_URL: fixtures.relayUrl },
});
await rm(join(home, "_npx"), { recursive: true });
const installed = join(home, ".local/share/delve-search/dist");
await rename(join(installed, "cli.js"), join(installed, "real-cli.js"));
await cp(new URL("tap.js", import.meta.url), join(installed, "cli.js"));

const env = { HOME: home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, ...host.env?.(setup) };
for (const args of host.runs(setup))
  await mustRun(join(modules, host.program), args, { env, cwd: join(home, "work") });

const answers = readFileSync(join(installed, "answers.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).result);
const report = {
  sent: answers.filter((result) => result?.content),
  received: model.received().slice(discovery.length),
};
writeFileSync(join(home, "report.json"), JSON.stringify(report));
process.exit(0);
