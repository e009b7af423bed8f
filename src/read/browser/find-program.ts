import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { posix, win32 } from "node:path";
import { Failure } from "../../contract/failure.js";

/** What finding a program asks of the operating system. */
export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  canRun(path: string): boolean;
}

const COMMANDS = [
  "google-chrome-stable",
  "google-chrome",
  "microsoft-edge-stable",
  "microsoft-edge",
  "chromium",
  "chromium-browser",
];
/** A desktop app starts its servers with a short PATH, or with none. */
const UNIX_FOLDERS = ["/usr/bin", "/usr/local/bin", "/snap/bin"];
const MAC_APPS = ["Google Chrome", "Microsoft Edge", "Chromium"];
const WINDOWS_PROGRAMS = [
  "Google/Chrome/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
  "Chromium/Application/chrome.exe",
];

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

const thisMachine = (): Machine => ({
  platform: process.platform,
  env: process.env,
  home: homedir(),
  canRun,
});

const pathsOf = ({ platform }: Machine): typeof posix => (platform === "win32" ? win32 : posix);

/** What a Mac shows as a program is a folder that holds it. */
const inMacApp = (path: string): string => path.replace(/([^/]+)\.app\/?$/, "$1.app/Contents/MacOS/$1");

/** A relative entry of PATH would run whatever the current folder holds. */
function onPath(command: string, machine: Machine): string[] {
  const { delimiter, isAbsolute, join } = pathsOf(machine);
  const folders = (machine.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  if (machine.platform !== "win32") return [...folders, ...UNIX_FOLDERS].map((at) => join(at, command));
  return folders.map((at) => join(at, command.replace(/(?:\.exe)?$/i, ".exe")));
}

function usualPlaces(machine: Machine): string[] {
  const { platform, env, home } = machine;
  if (platform === "win32") {
    const roots = [env.LOCALAPPDATA, env.PROGRAMFILES ?? "C:/Program Files", env["PROGRAMFILES(X86)"]];
    const folders = [...roots.flatMap((root) => root || []), "C:/Program Files (x86)"];
    return WINDOWS_PROGRAMS.flatMap((program) => folders.map((folder) => win32.join(folder, program)));
  }
  const apps = MAC_APPS.flatMap((app) => ["", home].map((at) => inMacApp(`${at}/Applications/${app}.app`)));
  return [...(platform === "darwin" ? apps : []), ...COMMANDS.flatMap((name) => onPath(name, machine))];
}

/** A path as people copy it: in quotes, from `~`, with a shell's escaped spaces, or only a command's name. */
function namedPlaces(setting: string, machine: Machine): string[] {
  const path = setting.replace(/^(["'])(.*)\1$/, "$2").replace(/^~(?=[/\\])/, () => machine.home);
  if (!/[/\\]/.test(path)) return onPath(path, machine);
  const typed = machine.platform === "win32" ? path : inMacApp(path.replaceAll("\\ ", " "));
  return [pathsOf(machine).resolve(typed)];
}

/** The absolute path of the browser that SEARCH_BROWSER stands for. */
export function findProgram(setting: string, machine: Machine = thisMachine()): string {
  const isAuto = setting === "auto";
  const program = (isAuto ? usualPlaces(machine) : namedPlaces(setting, machine)).find(machine.canRun);
  if (program) return program;
  throw isAuto
    ? new Failure("not_configured", "SEARCH_BROWSER is auto, but no Chrome, Edge or Chromium was found.", {
        nextStep: "Install one of them, or set SEARCH_BROWSER to the path of its program.",
      })
    : new Failure("not_configured", "SEARCH_BROWSER does not name a program that can be run.", {
        nextStep: "Set SEARCH_BROWSER to auto, or to the path of the program of Chrome, Edge or Chromium.",
      });
}
