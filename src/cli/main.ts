#!/usr/bin/env node
import { setProcessFlags } from "./process-flags.js";
import { run } from "./run.js";

setProcessFlags();

const stop = new AbortController();
// Each is handled once, so that a second one ends the process at once.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => stop.abort());

// The reader of a pipe, such as `head`, may stop early. That is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});
// With no one reading the log, the work still goes on.
process.stderr.on("error", () => undefined);

process.exitCode = await run(process.argv.slice(2), stop.signal);
// A DNS look-up cannot be cancelled, and would hold the process open after all is written.
process.stdout.write("", () => process.exit());
