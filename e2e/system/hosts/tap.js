// Runs a server, and copies what it answers to a file: node tap.js FILE SCRIPT
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";

const [file, script] = process.argv.slice(2);
const { stdout } = spawn(process.execPath, [script], { stdio: ["inherit", "pipe", "inherit"] });
stdout.on("data", (chunk) => appendFileSync(file, chunk)).pipe(process.stdout);
