import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { CACHE, mustRun, node24, type Program, startProgram } from "../support/programs.js";
import type { Env } from "../support/server.js";

const HARNESS_VERSION = "0.1.0-rc.8";
const PNPM_VERSION = "10.34.10";
const FOLDER = join(CACHE, "dsh");

/** The versions of its time. Its ranges allow newer ones, with which it does not boot. */
const PINNED = {
  "@deepseek-ai/cordis": "4.0.1",
  "@deepseek-ai/cosmokit": "1.8.2",
  "@deepseek-ai/schemastery": "3.18.1",
  "@deepseek-ai/cordis-plugin-group": "1.0.1",
  "@deepseek-ai/cordis-plugin-hmr": "1.0.16",
  "@deepseek-ai/cordis-plugin-timer": "1.1.3",
  "@deepseek-ai/cordis-plugin-include": "1.0.6",
  "@deepseek-ai/cordis-plugin-loader": "1.0.2",
};

/** Installs the harness into the cache. Gives a PATH with it, pnpm and Node 24. */
export async function installHarness(): Promise<string> {
  const pnpm = join(CACHE, "pnpm");
  const bins = [FOLDER, pnpm].map((folder) => join(folder, "node_modules", ".bin"));
  const PATH = [await node24(), ...bins, process.env.PATH].join(delimiter);
  const env = packageEnv({ PATH, CI: "1" });
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(
    join(FOLDER, "package.json"),
    JSON.stringify({
      type: "module",
      dependencies: { "@deepseek-ai/dsh": HARNESS_VERSION },
      pnpm: { overrides: PINNED },
    }),
  );
  const quiet = ["--ignore-scripts", "--no-audit", "--no-fund"];
  await mustRun("npm", ["install", "--prefix", pnpm, ...quiet, `pnpm@${PNPM_VERSION}`], { env });
  await mustRun(
    "pnpm",
    ["install", "--ignore-scripts", "--no-frozen-lockfile", "--config.node-linker=hoisted"],
    {
      env,
      cwd: FOLDER,
    },
  );
  copyFileSync(new URL("dsh-probe.js", import.meta.url), join(FOLDER, "probe.js"));
  writeFileSync(
    join(FOLDER, "probe.yml"),
    JSON.stringify([{ insert: [{ id: "probe", name: join(FOLDER, "probe.js") }] }]),
  );
  return PATH;
}

/** The package managers' own settings and proxy, without what `npm run` adds about this checkout. */
export function packageEnv(added: Env): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_(local_prefix|loglevel))/.test(name),
  );
  return { ...Object.fromEntries(inherited), ...added };
}

export const BOOT_ARGS = [
  ...["--profile", "web", "--patch", join(FOLDER, "probe.yml")],
  ...["--host", "127.0.0.1", "--port", "0", "--no-open"],
];

/** Boots the `web` profile. `ask` runs one of the actions in dsh-probe.js. */
export async function bootHarness(env: Env, cwd: string) {
  const ready = /probe at (\S+\/)\n/;
  const program: Program = await startProgram("dsh", BOOT_ARGS, { env, cwd, ready });
  const url = ready.exec(program.output())?.[1] ?? "";
  async function ask(action: string, ...args: unknown[]) {
    const response = await fetch(url, { method: "POST", body: JSON.stringify([action, ...args]) });
    const { value, error } = await response.json();
    if (error) throw new Error(error);
    return value;
  }
  return { ...program, ask };
}
