// The command that a client is given. It needs no PATH, and names nothing that a cache or an upgrade takes away.
import { createHash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { cp, mkdir, readdir, readFile, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type Machine, onPath } from "../config/machine.js";
import { NAME } from "../config/package.js";
import type { Launch } from "./entry.js";
import { foldersOf } from "./folders.js";

/** The caches of npx and its like, and the folders that a manager of Node's versions replaces. */
const PASSING =
  /[\\/](?:_npx|dlx(?:-[^\\/]+)?|bunx-[^\\/]+|\.?(?:nvm|fnm|volta|asdf|mise))[\\/](?:.*[\\/])?node_modules[\\/]/i;
/** Links that last for one shell, one script or one project. */
const PASSING_LINK = /fnm_multishells|node_modules|[\\/](?:xfs|yarn-|bun-node)-/i;
const PACKAGE_PARTS = ["package.json", "dist"];

/** Node knows itself only by its real path, which under Homebrew changes with each upgrade. A link to it lasts. */
function lastingNode(machine: Machine, running: string): string {
  const isLink = (path: string): boolean =>
    !PASSING_LINK.test(path) && machine.canRun(path) && realpathSync(path) === running;
  return onPath("node", machine).find(isLink) ?? running;
}

/** The words of a command that name a file of settings. */
export const envFileWords = (args: string[]): string[] =>
  args.filter((word, at) => /^--env-file(?:=|$)/.test(word) || args[at - 1] === "--env-file");

/** Such as --use-system-ca. */
function nodeFlags({ command = "", args = [] }: Partial<Launch> = {}): string[] {
  const script = /(?:^|[\\/])node(?:\.exe)?$/i.test(command)
    ? args.findLastIndex((word) => /\.[cm]?js$/.test(word))
    : 0;
  return args.slice(0, Math.max(0, script));
}

export interface OwnCommand {
  script: string;
  /** Where the package must be copied to, if its own folder may not last. */
  copy?: string;
  /** Gives whether the copy had to be made. */
  prepare(): Promise<boolean>;
  /** An earlier entry's settings stay, its file of them too. */
  inPlaceOf(earlier?: Launch): Launch;
}

/** `node` and `root` are the real paths of the running Node and package. */
export function ownCommand(machine: Machine, node: string, root: string, envFile?: string): OwnCommand {
  const copy = PASSING.test(root) ? join(foldersOf(machine).data, NAME) : undefined;
  const [command, script] = [lastingNode(machine, node), join(copy ?? root, "dist/cli.js")];
  return {
    script,
    copy,
    prepare: async () => copy !== undefined && copyPackage(root, copy),
    inPlaceOf: (earlier) => ({
      command,
      args: [
        ...nodeFlags(earlier),
        script,
        ...(envFile
          ? ["--env-file", resolve(envFile)]
          : envFileWords(earlier?.args.slice(nodeFlags(earlier).length) ?? [])),
      ],
      env: earlier?.env ?? {},
    }),
  };
}

/** Builds from a git URL share one version number. */
async function digestOf(root: string): Promise<string> {
  const hash = createHash("sha256");
  const files = await readdir(join(root, "dist"), { withFileTypes: true });
  for (const { name } of files.filter((file) => file.isFile()))
    hash.update(await readFile(join(root, "dist", name)));
  return hash.digest("hex");
}

/** Gives whether it had to. An interrupted copy never takes the place of a whole one. */
async function copyPackage(root: string, to: string): Promise<boolean> {
  if (existsSync(join(to, "dist")) && (await digestOf(root)) === (await digestOf(to))) return false;
  const fresh = `${to}.new`;
  await rm(fresh, { recursive: true, force: true });
  for (const part of PACKAGE_PARTS) await cp(join(root, part), join(fresh, part), { recursive: true });
  await mkdir(to, { recursive: true });
  for (const part of PACKAGE_PARTS) {
    await rm(join(to, part), { recursive: true, force: true });
    await rename(join(fresh, part), join(to, part));
  }
  await rm(fresh, { recursive: true });
  return true;
}
