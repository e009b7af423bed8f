// One client's file: what it says of Delve, and its text after a change.
import { isUtf8 } from "node:buffer";
import { constants, existsSync } from "node:fs";
import { access, copyFile, lstat, readFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { isDeepStrictEqual } from "node:util";
import { writeFile } from "atomically";
import { Failure } from "../contract/failure.js";
import type { Client } from "./clients.js";
import { commandFields, isTable, type Launch, launchIn, newEntry, SERVER_NAME, type Table } from "./entry.js";
import { valueAt, withValue } from "./formats.js";

const BOM = "\ufeff";
/** Servers' settings hold keys. */
const ONLY_THE_USER = 0o600;

const NAMES_DELVE = /(?:^|[\\/])delve(?:-search(?:$|@|\.cmd$|-[\d.]+tgz$)|[\w-]*[\\/]dist[\\/]cli\.js$)/i;
/** The commands that only start a script. Any other that is handed one, as torsocks or env is, has a purpose of its own. */
const STARTER = /(?:^|[\\/])(?:node|npx|npm|pnpm|bunx?|cmd|delve-search)(?:\.\w+)?$/i;
const STARTS_SCRIPT = /\b(?:node|npx|delve-search)\b/;
/** Go's debugger is called Delve too. */
const DEBUGGER = /\b(?:dlv|dap|debugger)\b[^\\/]*$/i;

export interface ClientFile {
  client: Client;
  path: string;
  text: string;
  data: unknown;
  /** The way to Delve's entry, or to where it will be. */
  keys: string[];
  /** How the entry starts Delve now. */
  earlier?: Launch;
}

const refusal = (problem: string, nextStep = "Mend it, and run setup again."): Failure =>
  new Failure("unparseable", problem, { nextStep });

/** Editing is done on plain line ends, and without a byte order mark. */
const plain = (text: string): string => text.replace(BOM, "").replaceAll("\r\n", "\n");

async function textOf(path: string): Promise<string> {
  if (!existsSync(path)) {
    if (await lstat(path).catch(() => false)) throw refusal("It is a link to a file that is missing.");
    return "";
  }
  const bytes = await readFile(path);
  if (!isUtf8(bytes) || bytes.includes(0)) throw refusal("It is not saved as UTF-8.");
  return bytes.toString();
}

/** One who moved from another server may have kept its name. */
function nameAmong(servers: Table, { shape }: Client, script: string): string {
  const isDelve = (entry: unknown): boolean => {
    const { command = "", args = [] } = isTable(entry) ? launchIn(entry, shape) : {};
    return [command, ...args].some((word) => word === script || NAMES_DELVE.test(word));
  };
  const other = Object.keys(servers).find((name) => isDelve(servers[name]));
  return SERVER_NAME in servers ? SERVER_NAME : (other ?? SERVER_NAME);
}

/** `script` is the path of this Delve. */
export async function openClientFile(client: Client, path: string, script: string): Promise<ClientFile> {
  const text = await textOf(path);
  const parsed = client.format.parse(plain(text));
  if (!("data" in parsed))
    throw refusal(
      `It is not ${client.format.name} that ${client.title} can read${parsed.line ? `: see line ${parsed.line}` : ""}.`,
    );
  const data = parsed.data ?? {};
  if (!isTable(data)) throw refusal("It does not hold a table of settings.");
  // Newer files of opencode go one level deeper.
  const deeper = valueAt(data, ["mcp", "servers"]);
  const list = client.key === "mcp" && isTable(deeper) && !deeper.type ? ["mcp", "servers"] : [client.key];
  const servers = valueAt(data, list) ?? {};
  if (!isTable(servers)) throw refusal(`Its ${client.key} is not a table of servers.`);

  const keys = [...list, nameAmong(servers, client, script)];
  // Cline's own command nests the entry.
  if (isTable(valueAt(data, [...keys, "transport"]))) keys.push("transport");
  const entry = valueAt(data, keys);
  if (entry === undefined) return { client, path, text, data, keys };
  if (!isTable(entry) || Object.keys(entry).some((field) => /ur[li]$/i.test(field) && entry[field]))
    throw refusal(`Its server named ${SERVER_NAME} is not one that runs on this machine.`);
  const earlier = launchIn(entry, client.shape);
  if ([earlier.command, ...earlier.args].some((word) => DEBUGGER.test(word)))
    throw refusal(
      `Its server named ${SERVER_NAME} is a debugger.`,
      "Give that another name, and run setup again.",
    );
  return { client, path, text, data, keys, earlier };
}

type Edit = [keys: string[], value: unknown];

/** Of an earlier entry, only the command changes, and new variables are added. */
function editsFor({ client: { shape }, keys, earlier }: ClientFile, launch?: Launch): Edit[] {
  if (!launch) return [[keys.at(-1) === "transport" ? keys.slice(0, -1) : keys, undefined]];
  if (!earlier) return [[keys, newEntry(launch, shape)]];
  if (!STARTER.test(earlier.command) && earlier.args.some((word) => STARTS_SCRIPT.test(word))) {
    throw refusal(
      "It starts Delve through another program, which a new command would go around.",
      "Edit it yourself, or run setup with --remove first.",
    );
  }
  const added = Object.entries(launch.env).filter(([name, value]) => earlier.env[name] !== value);
  return [
    ...Object.entries(commandFields(launch, shape)).map(([field, value]): Edit => [[...keys, field], value]),
    ...added.map(([name, value]): Edit => [[...keys, shape.env, name], value]),
  ];
}

/** The text with Delve started so, or with no Delve. It is read back, so that nothing else can have changed. */
export function textWith(file: ClientFile, launch?: Launch): string {
  const { format } = file.client;
  const edits = editsFor(file, launch).filter(
    ([keys, value]) => !isDeepStrictEqual(valueAt(file.data, keys), value),
  );
  if (edits.length === 0) return file.text;
  let [text, data] = [plain(file.text), file.data];
  for (const [keys, value] of edits) {
    // A key with nothing after it holds null, which no editor will go through.
    const depth = keys.findIndex((_, at) => valueAt(data, keys.slice(0, at + 1)) === null) + 1 || keys.length;
    const path = keys.slice(0, depth);
    data = withValue(data, keys, value);
    text = value === undefined ? format.remove(text, keys) : format.set(text, path, valueAt(data, path));
  }
  // A list of servers that is empty may as well be absent.
  const comparable = (all: unknown): unknown =>
    structuredClone(withValue(all, [file.client.key], valueAt(all, [file.client.key]) ?? {}));
  const result = format.parse(text);
  if (!("data" in result) || !isDeepStrictEqual(comparable(result.data), comparable(data)))
    throw refusal("It cannot be edited safely, perhaps because a key is in it twice.");
  return (
    (file.text.startsWith(BOM) ? BOM : "") +
    (file.text.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text)
  );
}

/** Gives the path of the backup, if there was a file. Its permissions stay, and so does a link to it. */
export async function save({ path }: ClientFile, text: string): Promise<string | undefined> {
  const backup = existsSync(path)
    ? `${path}.${new Date().toISOString().replace(/[-:.]/g, "")}.bak`
    : undefined;
  if (backup) {
    await access(path, constants.W_OK);
    await copyFile(path, backup, constants.COPYFILE_EXCL);
  }
  // A string gets one write, which a full disk would cut short without an error.
  await writeFile(path, Readable.from(text), backup ? {} : { mode: ONLY_THE_USER });
  return backup;
}
