import { win32 } from "node:path";
import { type Machine, onPath, pathsOf, thisMachine } from "../../config/machine.js";
import { Failure } from "../../contract/failure.js";

const COMMANDS = [
  "google-chrome-stable",
  "google-chrome",
  "microsoft-edge-stable",
  "microsoft-edge",
  "chromium",
  "chromium-browser",
];
const MAC_APPS = ["Google Chrome", "Microsoft Edge", "Chromium"];
const WINDOWS_PROGRAMS = [
  "Google/Chrome/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
  "Chromium/Application/chrome.exe",
];

/** What a Mac shows as a program is a folder that holds it. */
const inMacApp = (path: string): string => path.replace(/([^/]+)\.app\/?$/, "$1.app/Contents/MacOS/$1");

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
