import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { FixtureServer } from "../../fixtures/server.js";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

export type Env = Record<string, string>;

/** An environment with none of the developer's settings, in which every request goes to the fixture server. */
export function serverEnv(fixtures: Pick<FixtureServer, "relayUrl">, settings: Env = {}): Env {
  return { PATH: process.env.PATH ?? "", SEARCH_SANDBOX_URL: fixtures.relayUrl, ...settings };
}

/** Spawns the built server and connects the v2 client to it. */
export async function connect(
  env: Env,
  options?: ConstructorParameters<typeof Client>[1],
  name = "contract-test",
): Promise<Client> {
  const client = new Client({ name, version: "1.0.0" }, options);
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI], env, stderr: "ignore" }),
  );
  return client;
}

/** The text blocks of a tool's result. */
export function blocksOf(result: object): string[] {
  return (result as { content: { text: string }[] }).content.map((block) => block.text);
}

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs a program to its end without blocking this process, which may be serving its fixtures. */
export async function runProgram(
  command: string,
  args: string[],
  options: { env?: NodeJS.ProcessEnv; cwd?: string; input?: string | Uint8Array } = {},
): Promise<Finished> {
  const child = spawn(command, args, { env: options.env, cwd: options.cwd });
  child.stdin.on("error", () => undefined).end(options.input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { code, stdout, stderr };
}

export const runCli = (args: string[], env: Env, input?: string | Uint8Array): Promise<Finished> =>
  runProgram(process.execPath, [CLI, ...args], { env, input });
