import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { CACHE, mustRun, node24 } from "../../support/programs.js";

const VERSIONS = {
  "@openai/codex": "0.177.3",
  "@google/gemini-cli": "0.72.0",
  "opencode-ai": "1.19.5",
  "@qwen-code/qwen-code": "0.24.4",
  cline: "3.0.76",
};

/** Installs the hosts, 1.5 GB in all, unless they are in the cache. Gives their node_modules. */
export async function installHosts(): Promise<string> {
  const folder = join(CACHE, "hosts", Object.values(VERSIONS).join("_"));
  const done = join(folder, "installed");
  if (!existsSync(done)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), JSON.stringify({ dependencies: VERSIONS }));
    const env = { ...process.env, PATH: (await node24()) + delimiter + process.env.PATH };
    await mustRun("npm", ["install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"], {
      env,
    });
    writeFileSync(done, "");
  }
  return join(folder, "node_modules");
}
