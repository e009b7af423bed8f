import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { NAME, VERSION } from "../config/package.js";
import { Failure } from "../contract/failure.js";
import type { Launch } from "../setup/entry.js";

/** A client fills these in itself, as in `${input:key}`, `$KEY` and `{env:KEY}`. */
const PLACEHOLDER = /\$\{|^\$\w+$|\{(?:env|file):/;

/** Starts a server as a desktop app would, with no PATH, and gives the names of its tools. */
export async function listTools({ command, args, env }: Launch, signal: AbortSignal): Promise<string[]> {
  const known = Object.fromEntries(Object.entries(env).filter(([, value]) => !PLACEHOLDER.test(value)));
  const transport = new StdioClientTransport({ command, args, env: { PATH: "", ...known }, stderr: "pipe" });
  const said = text(transport.stderr as Readable);
  const client = new Client({ name: NAME, version: VERSION });
  try {
    await client.connect(transport, { signal });
    return (await client.listTools(undefined, { signal })).tools.map(({ name }) => name);
  } catch (error) {
    await client.close();
    const cause = (await said).trim() || (error as Error).message;
    throw new Failure("not_configured", `It did not start: ${cause}`, { nextStep: "" });
  } finally {
    await client.close();
  }
}
