// Takes the place of an installed cli.js. It runs the real one, and copies what that answers to a file beside it.
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";

const beside = (name) => join(import.meta.dirname, name);
const { stdout } = spawn(process.execPath, [beside("real-cli.js")], {
  stdio: ["inherit", "pipe", "inherit"],
});
stdout.on("data", (chunk) => appendFileSync(beside("answers.jsonl"), chunk)).pipe(process.stdout);
