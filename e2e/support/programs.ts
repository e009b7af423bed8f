import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { ROOT, runProgram } from "./server.js";

/** Programs and packages that only tests and benchmarks need. Git ignores it. */
export const CACHE = join(ROOT, ".cache");
const START_LIMIT_MS = 120_000;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

function accepts(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

export interface Program {
  child: ChildProcess;
  /** Standard output and standard error so far. */
  output(): string;
  /** Resolves to the exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Starts a program, and waits until its output matches `ready` or it accepts connections on that loopback port. */
export async function startProgram(
  command: string,
  args: string[],
  { ready, ...options }: { env?: NodeJS.ProcessEnv; cwd?: string; ready: RegExp | number },
): Promise<Program> {
  const child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  let ended = false;
  const append = (chunk: unknown): void => {
    output += chunk;
  };
  child.stdout.on("data", append);
  child.stderr.on("data", append);
  const exit = new Promise<number | null>((resolve) => {
    child.once("exit", resolve).once("error", (error) => {
      append(`${error.message}. See docs/internals/development.md for the programs that system tests need.`);
      resolve(null);
    });
  }).finally(() => {
    ended = true;
  });
  const stop = (signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> => {
    child.kill(signal);
    return exit;
  };

  const deadline = Date.now() + START_LIMIT_MS;
  while (!(typeof ready === "number" ? await accepts(ready) : ready.test(output))) {
    if (ended || Date.now() > deadline) {
      await stop("SIGKILL");
      throw new Error(`${command} did not start:\n${output}`);
    }
    await pause(50);
  }
  return { child, output: () => output, stop };
}

/** Runs a program that must succeed, and gives its standard output. */
export async function mustRun(...call: Parameters<typeof runProgram>): Promise<string> {
  const { code, stdout, stderr } = await runProgram(...call);
  if (code !== 0) throw new Error(`${call[0]} ${call[1].join(" ")} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** The path of a program from conda-forge, which micromamba installs into the cache when it is not there yet. */
export async function condaProgram(spec: string, binary: string): Promise<string> {
  const prefix = join(CACHE, "conda", spec.replace(/\W+/g, "-"));
  const path = join(prefix, "bin", binary);
  if (!existsSync(path))
    await mustRun("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", spec]);
  return path;
}

/** The folder that holds Node 24's node and npm. */
export async function node24(): Promise<string> {
  return dirname(
    process.version.startsWith("v24.") ? process.execPath : await condaProgram("nodejs=24", "node"),
  );
}
