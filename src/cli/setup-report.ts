// What `setup` tells the user.
import { statSync } from "node:fs";
import { Failure } from "../contract/failure.js";
import { listTools } from "../mcp/list-tools.js";
import type { ClientFile } from "../setup/client-file.js";
import type { Client } from "../setup/clients.js";
import { envFileWords } from "../setup/command.js";
import { type Launch, newEntry } from "../setup/entry.js";
import { goesDirect, masked, PROXIES } from "../setup/settings.js";
import { print, remark } from "./terminal.js";

const READABLE_BY_OTHERS = 0o044;

/** Does the work on each file. One that fails is named, and does not stop the others. */
export async function eachFile<File extends Pick<ClientFile, "client" | "path">, Result>(
  files: File[],
  work: (file: File) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const file of files) {
    try {
      results.push(await work(file));
    } catch (error) {
      const { message, code, name } = error as NodeJS.ErrnoException;
      const cause =
        error instanceof Failure
          ? `${message} ${error.nextStep}`
          : `It could not be read or changed (${code ?? name}).`;
      remark([["red", `${file.client.title}: ${file.path} was left alone. `], cause]);
    }
  }
  return results;
}

/** Only what is new is shown: an earlier entry's variables may be keys. */
export function entryText(
  { format, shape }: Pick<Client, "format" | "shape">,
  keys: string[],
  launch: Launch,
  earlier?: Launch,
): string {
  const added = Object.entries(launch.env).filter(([name, value]) => earlier?.env[name] !== value);
  const env = Object.fromEntries(added.map(([name, value]) => [name, masked(value)]));
  return format.set("", keys, newEntry({ ...launch, env }, shape)).trimEnd();
}

export function show(file: ClientFile, launch: Launch | undefined, isChanged: boolean): void {
  const { client, path, keys, earlier } = file;
  const heading = (what: string): void => print("", [["bold", client.title], `: ${what} ${path}`]);
  if (!isChanged) heading(launch ? "Delve is already set up in" : "Delve is not in");
  else if (!launch) heading(`remove ${keys.join(".")} from`);
  else {
    heading(earlier ? `replace the command of ${keys.join(".")}, and keep its other settings, in` : "add to");
    print(entryText(client, keys, launch, earlier));
  }
}

/** Says which of the settings that the user has, or chose, the entry will lack, and who can read a password in it. */
export function warnOfGaps(
  { client, path, earlier }: ClientFile,
  launch: Launch,
  wanted: Launch["env"],
): void {
  const warn = (text: string): void => remark([["yellow", `In ${client.title}, ${text}`]]);
  const lacking = Object.keys(wanted).filter((name) => launch.env[name] !== wanted[name]);
  const file = envFileWords(launch.args).length > 0 ? ", unless its file of settings says otherwise" : "";
  if (lacking.length > 0)
    warn(
      `Delve will not get ${lacking.join(", ")} as you have set or chosen. Its entry's own settings and the defaults hold.`,
    );
  if (lacking.some((name) => PROXIES.includes(name)) && goesDirect(launch))
    warn(`Delve will connect directly${file}.`);
  const hasNewSecret = Object.entries(launch.env).some(
    ([name, value]) => earlier?.env[name] !== value && masked(value) !== value,
  );
  const isShared =
    process.platform !== "win32" &&
    (statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & READABLE_BY_OTHERS;
  if (hasNewSecret && isShared)
    warn("a password goes into a file that other users may read. chmod 600 closes it.");
}

/** Starts each command once, however many clients have it. */
export async function tryOut(
  files: ClientFile[],
  launchFor: (file: ClientFile) => Launch,
  signal: AbortSignal,
): Promise<ClientFile[]> {
  const outcomes = new Map<string, string[] | Failure>();
  const started: ClientFile[] = [];
  for (const file of files) {
    const launch = launchFor(file);
    const key = JSON.stringify(launch);
    const outcome =
      outcomes.get(key) ?? (await listTools(launch, signal).catch((failure: Failure) => failure));
    signal.throwIfAborted();
    outcomes.set(key, outcome);
    if (outcome instanceof Failure) remark([["red", `${file.client.title}: `], outcome.message]);
    else {
      started.push(file);
      print([["green", `${file.client.title}: `], `its command starts, and lists ${outcome.join(", ")}.`]);
    }
  }
  return started;
}
