import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { posix, win32 } from "node:path";

/** What finding a program or its files asks of the operating system. */
export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  canRun(path: string): boolean;
}

/** A desktop app starts its servers with a short PATH, or with none. */
const UNIX_FOLDERS = ["/usr/bin", "/usr/local/bin", "/snap/bin"];

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export const thisMachine = (): Machine => ({
  platform: process.platform,
  env: process.env,
  home: homedir(),
  canRun,
});

export const pathsOf = ({ platform }: Machine): typeof posix => (platform === "win32" ? win32 : posix);

/** A relative entry of PATH would run whatever the current folder holds. */
export function onPath(command: string, machine: Machine): string[] {
  const { delimiter, isAbsolute, join } = pathsOf(machine);
  const folders = (machine.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  if (machine.platform !== "win32") return [...folders, ...UNIX_FOLDERS].map((at) => join(at, command));
  return folders.map((at) => join(at, command.replace(/(?:\.exe)?$/i, ".exe")));
}
