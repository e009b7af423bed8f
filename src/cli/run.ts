import { NAME, VERSION } from "../config/package.js";
import { parseConfig } from "../config/parse.js";
import { isMisnamed } from "../config/settings.js";
import { Failure } from "../contract/failure.js";
import { createCore } from "../core.js";
import { type Command, EXIT, helpText, inTermsOfFlags, parseCommandLine } from "./command.js";
import { print, remark } from "./terminal.js";

/** Each is loaded alone, so that none pays for another's libraries. */
const COMMANDS = new Map<string, () => Promise<Command>>([
  ["setup", async () => (await import("./setup.js")).setupCommand],
  ["search", async () => (await import("./search.js")).searchCommand],
  ["read", async () => (await import("./read.js")).readCommand],
  ["sources", async () => (await import("./sources.js")).sourcesCommand],
  ["doctor", async () => (await import("./doctor.js")).doctorCommand],
  ["serve", async () => (await import("./serve.js")).serveCommand],
]);

/** The command is the first word that is neither a flag nor, as in `-s arxiv search`, the value of one. */
async function findCommand(args: string[]): Promise<[Command, string[]]> {
  const place = args.findIndex((arg, index) => {
    const before = args[index - 1] ?? "";
    if (arg.startsWith("-") || before === "--env-file") return false;
    return !before.startsWith("-") || arg === "help" || COMMANDS.has(arg.toLowerCase());
  });
  if (args[place] === "help") return findCommand([...args.toSpliced(place, 1), "--help"]);
  const load = COMMANDS.get(args[place]?.toLowerCase() ?? "");
  return load ? [await load(), args.toSpliced(place, 1)] : [(await import("./stdio.js")).stdioCommand, args];
}

/** A misspelt setting counts as unset, and it may be the proxy or the token. */
function remarkOnUnknownSettings(settings: Record<string, string | undefined>): void {
  for (const [name, value] of Object.entries(settings)) {
    if (value && isMisnamed(name)) {
      remark([["yellow", `${name} is not one of Delve's settings, and is ignored.`]]);
    }
  }
}

async function dispatch(args: string[], signal: AbortSignal): Promise<number> {
  const [command, rest] = await findCommand(args);
  const { words, flags } = parseCommandLine(command, rest);
  if (flags.help || flags.version) {
    print(flags.help ? helpText(command) : VERSION);
    return EXIT.ok;
  }
  const file = flags["env-file"];
  const settings = file ? await (await import("./env-file.js")).withEnvFile(file) : process.env;
  remarkOnUnknownSettings(settings);
  const core = createCore(parseConfig(settings));
  try {
    return await command.run({ core, words, flags, signal });
  } catch (error) {
    throw inTermsOfFlags(error, command);
  } finally {
    await core.close();
  }
}

/** Runs the command line, and resolves to its exit code. */
export async function run(args: string[], signal: AbortSignal): Promise<number> {
  try {
    return await dispatch(args, signal);
  } catch (error) {
    if (signal.aborted) return EXIT.interrupted;
    if (!(error instanceof Failure)) throw error;
    remark([["red", `${NAME}: `], `${error.message} ${error.nextStep}`]);
    return ["invalid_input", "not_configured"].includes(error.code) ? EXIT.usage : EXIT.failed;
  }
}
