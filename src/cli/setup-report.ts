// What `setup` tells the user.
import { Failure } from "../contract/failure.js";
import { listTools } from "../mcp/list-tools.js";
import type { ClientFile } from "../setup/client-file.js";
import type { Client } from "../setup/clients.js";
import { envFileWords } from "../setup/command.js";
import { type Launch, newEntry } from "../setup/entry.js";
import { fromShell, hasAny, masked, PROXIES } from "../setup/settings.js";
import { print, remark } from "./terminal.js";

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
    heading(earlier ? "update Delve's entry, and keep its other settings, in" : "add to");
    print(entryText(client, keys, launch, earlier));
  }
  if (launch) warnOfDirectRoute(file, launch);
}

function warnOfDirectRoute({ client }: ClientFile, { args, env }: Launch): void {
  if (!hasAny(PROXIES, fromShell(process.env)) || hasAny(PROXIES, env)) return;
  const unless = envFileWords(args).length > 0 ? ", unless its file of settings names one" : "";
  remark([
    [
      "yellow",
      `In ${client.title}, Delve will connect directly, and not through this shell's proxy${unless}.`,
    ],
  ]);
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
