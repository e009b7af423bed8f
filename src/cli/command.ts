import { type ParseArgsConfig, parseArgs } from "node:util";
import { NAME } from "../config/package.js";
import { Failure } from "../contract/failure.js";
import type { Core } from "../core.js";

export const EXIT = { ok: 0, failed: 1, usage: 2, partial: 3, interrupted: 130 } as const;

/** A flag with a `value` takes one, and that word stands for it in the help. */
export type Flags = Record<string, { help: string; value?: string; short?: string }>;

export interface Invocation {
  core: Core;
  /** What was typed after the command, other than flags. */
  words: string[];
  /** The value of each flag that was given. A switch has "true", and the values of a repeated list flag are joined. */
  flags: Record<string, string | undefined>;
  /** Aborts on SIGINT, SIGTERM or SIGHUP. */
  signal: AbortSignal;
}

export interface Command {
  usage: string;
  summary: string;
  flags: Flags;
  examples: string[];
  /** Resolves to the exit code. */
  run(invocation: Invocation): Promise<number>;
}

export const JSON_FLAG: Flags = { json: { help: "Print JSON, as spec/ defines it" } };

const COMMON_FLAGS: Flags = {
  "env-file": { value: "FILE", help: "Read settings from a file. The environment wins over it" },
  help: { short: "h", help: "Show this help" },
  version: { short: "v", help: "Show the version" },
};

export function usageError(message: string): Failure {
  return new Failure("invalid_input", message, { nextStep: "Add --help to see the options." });
}

function unknownFlag(typed: string, known: Flags): Failure {
  const start = typed.toLowerCase().replaceAll("_", "-");
  const meant = Object.keys(known).find((name) => `--${name}`.startsWith(start));
  const advice = meant ? `Did you mean --${meant}?` : "Put -- before words that start with a hyphen.";
  return usageError(`${typed} is not an option. ${advice}`);
}

/**
 * `npm start` keeps for itself the flags that come with no `--` before them, and PowerShell drops that `--`. npm leaves a
 * trace of each. A switch can be restored from it, but a value has been mixed into the words.
 */
function flagsKeptByNpm(known: Flags, env: NodeJS.ProcessEnv): Invocation["flags"] {
  if (env.npm_lifecycle_event !== "start" || env.npm_package_name !== NAME) return {};
  // A scope that starts with @ is npm's own, from .npmrc.
  const kept = Object.keys(known).filter((name) =>
    /^[^@]/.test(env[`npm_config_${name.replaceAll("-", "_")}`] ?? ""),
  );
  const lost = kept.find((name) => known[name]?.value);
  if (!lost) return Object.fromEntries(kept.map((name) => [name, "true"]));
  throw new Failure("invalid_input", `npm took --${lost} for itself.`, {
    nextStep: 'Write "node dist/cli.js" in place of "npm start", which works in every shell.',
  });
}

export function parseCommandLine(command: Command, args: string[]): Pick<Invocation, "words" | "flags"> {
  const known = { ...command.flags, ...COMMON_FLAGS };
  const options: ParseArgsConfig["options"] = {};
  for (const [name, { value, short }] of Object.entries(known)) {
    options[name] = { type: value ? "string" : "boolean", ...(short && { short }) };
  }
  // Strict mode's own messages speak to a programmer, and take `--offset -1` for a missing value.
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const flags = flagsKeptByNpm(known, process.env);
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const flag = Object.hasOwn(known, token.name) ? known[token.name] : undefined;
    if (!flag) {
      throw unknownFlag(args[token.index]?.split("=")[0] ?? "", known);
    }
    const lacksValue = token.value === undefined || (!token.inlineValue && token.value.startsWith("--"));
    // An unset shell variable in `--sources "$MINE"` must not stand for every default source.
    const isEmptyList = flag.value === "LIST" && token.value?.trim() === "";
    if (flag.value && (lacksValue || isEmptyList)) throw usageError(`${token.rawName} needs a value.`);
    if (!flag.value && !lacksValue) throw usageError(`${token.rawName} takes no value.`);
    const earlier = flag.value === "LIST" ? flags[token.name] : undefined;
    flags[token.name] = earlier ? `${earlier},${token.value}` : (token.value ?? "true");
  }
  return { words: tokens.flatMap((token) => (token.kind === "positional" ? token.value : [])), flags };
}

/** A tool names its own arguments, and the person typed flags. Any other failure stays as it is. */
export function inTermsOfFlags(error: unknown, { flags }: Command): unknown {
  if (!(error instanceof Failure)) return error;
  const [field = "", name = ""] = /^(?:picks\[\d+\]\.)?(\w+)(?= must be )/.exec(error.message) ?? [];
  const flag = name.replaceAll("_", "-");
  if (!Object.hasOwn(flags, flag)) return error;
  const [problem] = error.message.slice(field.length).split(". ");
  return usageError(`--${flag}${problem?.replace(/\.?$/, ".")}`);
}

export function helpText({ usage, summary, flags, examples }: Command): string {
  const options = Object.entries({ ...flags, ...COMMON_FLAGS }).map(([name, { help, value, short }]) => {
    const spelling = `${short ? `-${short}, ` : ""}--${name} ${value ?? ""}`;
    return `  ${spelling.padEnd(26)}${help}`;
  });
  return [
    `Usage: ${usage}`,
    summary,
    `Options:\n${options.join("\n")}`,
    `Examples:\n${examples.map((example) => `  ${example}`).join("\n")}`,
  ].join("\n\n");
}
