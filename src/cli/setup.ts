import { dirname } from "node:path";
import { thisMachine } from "../config/machine.js";
import { builtFile } from "../config/package.js";
import { type ClientFile, openClientFile, save, textWith } from "../setup/client-file.js";
import { CLIENTS, type Client, clientNamed, filesOf } from "../setup/clients.js";
import { type OwnCommand, ownCommand } from "../setup/command.js";
import { type Launch, PLAIN, SERVER_NAME } from "../setup/entry.js";
import { STRICT_JSON } from "../setup/formats.js";
import { fromShell, withoutCompanies, withSettings } from "../setup/settings.js";
import { type Command, EXIT, type Invocation, usageError } from "./command.js";
import { createQuestions, type Questions } from "./questions.js";
import { chooseSettings } from "./setup-questions.js";
import { eachFile, entryText, show, tryOut, warnOfGaps } from "./setup-report.js";
import { print, remark } from "./terminal.js";

const NAMES = CLIENTS.map(({ name }) => name).join(", ");

/** A title of two words may come without quotes. */
function clientsNamed(typed: string[]): Client[] {
  const words = typed.flatMap((word) => word.split(/[\s,]+/)).filter(Boolean);
  const clients = new Set<Client>();
  while (words.length > 0) {
    const pair = clientNamed(words.slice(0, 2).join(" "));
    const client = pair ?? clientNamed(words[0] ?? "");
    if (!client) throw usageError(`${words[0]} is not a client that setup knows. They are ${NAMES}.`);
    clients.add(client);
    words.splice(0, pair ? 2 : 1);
  }
  return [...clients];
}

/** The entry is given only when its command is there to be run. */
function reportNoClient(own: OwnCommand, isRemoval: boolean): void {
  remark(`No client was found. Name one: ${NAMES}.`);
  if (isRemoval || own.copy) return;
  remark("Most other clients take this:");
  const launch = withSettings(own.inPlaceOf(), withoutCompanies(fromShell(process.env)));
  print(entryText({ format: STRICT_JSON, shape: PLAIN }, ["mcpServers", SERVER_NAME], launch));
}

async function setUp({ words, flags, signal }: Invocation, questions?: Questions): Promise<number> {
  const machine = thisMachine();
  const own = ownCommand(machine, process.execPath, dirname(dirname(builtFile("cli.js"))), flags["env-file"]);
  const named = clientsNamed(words);
  const targets = (named.length > 0 ? named : CLIENTS).flatMap((client) => {
    const { files, isInstalled } = filesOf(client, machine);
    return named.length > 0 || isInstalled ? files.map((path) => ({ client, path })) : [];
  });
  if (targets.length === 0) {
    reportNoClient(own, !!flags.remove);
    return flags.print || flags.remove ? EXIT.ok : EXIT.failed;
  }
  const exitCode = ({ length }: unknown[]): number => (length === targets.length ? EXIT.ok : EXIT.failed);

  const files = await eachFile(targets, ({ client, path }) => openClientFile(client, path, own.script));
  const settings = flags.remove ? {} : await chooseSettings(files, own, questions);
  const launchFor = ({ earlier }: ClientFile): Launch => withSettings(own.inPlaceOf(earlier), settings);
  const wanted = (file: ClientFile): Launch | undefined => (flags.remove ? undefined : launchFor(file));
  const planned = await eachFile(files, (file) => {
    const isChanged = textWith(file, wanted(file)) !== file.text;
    show(file, wanted(file), isChanged);
    if (!flags.remove) warnOfGaps(file, launchFor(file), { ...fromShell(process.env), ...settings });
    return { ...file, isChanged };
  });
  print("");
  if (flags.print) {
    if (own.copy && !flags.remove) remark(`Without --print, Delve is first copied to ${own.copy}.`);
    return exitCode(planned);
  }
  const hasChanges = planned.some(({ isChanged }) => isChanged);
  if (hasChanges && named.length === 0 && questions && !(await questions.confirm("Make these changes?"))) {
    remark("Nothing was written. To choose clients, name them. To skip the questions, add --yes.");
    return EXIT.failed;
  }

  if (!flags.remove && planned.length > 0 && (await own.prepare()))
    print(`Copied Delve to ${own.copy}, since the folder that it ran from may be cleared.`);
  const done = await eachFile(planned, async ({ client, path }) => {
    // A running client may have written to it while the user read.
    const file = await openClientFile(client, path, own.script);
    const text = textWith(file, wanted(file));
    if (text === file.text) return file;
    const backup = await save(file, text);
    print(`Wrote ${path}`, ...(backup ? [`  The earlier file is ${backup}`] : []));
    return file;
  });
  const working = flags.remove ? done : await tryOut(done, launchFor, signal);
  if (hasChanges && working.length > 0) print("", "Restart the client to finish.");
  return exitCode(working);
}

export const setupCommand: Command = {
  usage: "delve-search setup [options] [client…]",
  summary: `Add Delve to MCP clients. With none named, it finds those that are installed, and asks first.\nThe clients are ${NAMES.replace(", cline", ",\ncline")}.`,
  flags: {
    yes: { short: "y", help: "Ask nothing. No company that keeps queries is let in" },
    print: { help: "Show the changes, and write nothing" },
    remove: { help: "Take Delve out of the clients" },
  },
  examples: [
    "delve-search setup",
    "delve-search setup claude-desktop cursor --yes",
    "delve-search setup --remove",
  ],
  async run(invocation): Promise<number> {
    const { flags, signal } = invocation;
    const questions = flags.yes || flags.print ? undefined : createQuestions(signal);
    try {
      return await setUp(invocation, questions);
    } finally {
      questions?.close();
    }
  },
};
