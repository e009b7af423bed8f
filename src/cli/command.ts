import { type ParseArgsConfig, parseArgs } from "node:util";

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

export function parseCommandLine(command: Command, args: string[]): Pick<Invocation, "words" | "flags"> {
  const known = { ...command.flags, ...COMMON_FLAGS };
  const options: ParseArgsConfig["options"] = {};
  for (const [name, { value, short }] of Object.entries(known)) {
    options[name] = { type: value ? "string" : "boolean", multiple: true, ...(short && { short }) };
  }
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const flags = Object.entries(values).map(([name, given]) => {
      const all = [given].flat();
      return [name, String(known[name]?.value === "LIST" ? all : all.at(-1))];
    });
    return { words: positionals, flags: Object.fromEntries(flags) };
  } catch (error) {
    throw usageError((error as Error).message);
  }
}

export function helpText({ usage, summary, flags, examples }: Command): string {
  const options = Object.entries({ ...flags, ...COMMON_FLAGS }).map(([name, { help, value, short }]) => {
    const spelling = `${short ? `-${short}, ` : ""}--${name} ${value ?? ""}`;
    return `  ${spelling.padEnd(24)}${help}`;
  });
  return [
    `Usage: ${usage}`,
    summary,
    `Options:\n${options.join("\n")}`,
    `Examples:\n${examples.map((example) => `  ${example}`).join("\n")}`,
  ].join("\n\n");
}
