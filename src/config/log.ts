import { Bug, type Failure, toFailure } from "../contract/failure.js";
import type { LogLevel } from "./config.js";

/** Fields hold codes, counts, durations and host names. Never a query, a secret or a whole URL. */
export type Log = (
  level: Exclude<LogLevel, "silent">,
  event: string,
  fields?: Record<string, string | number | boolean | undefined>,
) => void;

const LEVELS: LogLevel[] = ["silent", "error", "warn", "info", "debug"];

/** One JSON object a line, on standard error: standard output belongs to the protocol. */
export function createLog(threshold: LogLevel): Log {
  return (level, event, fields) => {
    if (LEVELS.indexOf(level) > LEVELS.indexOf(threshold)) return;
    process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), level, event, ...fields })}\n`);
  };
}

/** The Failure that an error amounts to, for where it becomes part of a result. A bug is logged on the way. */
export function reported(error: unknown, log: Log): Failure {
  const failure = toFailure(error);
  if (failure instanceof Bug) log("error", "bug", { kind: failure.kind, frames: failure.frames.join(" < ") });
  return failure;
}
