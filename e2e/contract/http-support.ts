import { type IncomingHttpHeaders, type RequestOptions, request } from "node:http";
import { text } from "node:stream/consumers";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { http, type RequestHandler } from "msw";
import { PAGES, typed } from "../../fixtures/pages/handlers.js";
import { type Program, startProgram } from "../support/programs.js";
import { CLI, type Env } from "../support/server.js";

const LISTENING = /listening on (\S+)\n/;
const MCP_HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };

export interface Served extends Program {
  url: string;
  /** The lines of the log so far that have this event. */
  logged(event: string): Record<string, unknown>[];
}

/** Starts the built `serve` command on a free port, unless the flags name one. */
export async function startServe(env: Env, flags: string[] = [], nodeFlags: string[] = []): Promise<Served> {
  const args = [...nodeFlags, CLI, "serve", "--port", "0", ...flags];
  const program = await startProgram(process.execPath, args, { env, ready: LISTENING });
  return {
    ...program,
    url: LISTENING.exec(program.output())?.[1] ?? "",
    logged: (event) =>
      (program.output().match(/^\{.*\}$/gm) ?? [])
        .map((line) => JSON.parse(line))
        .filter((line) => line.event === event),
  };
}

export async function connectHttp(
  url: string,
  transport?: ConstructorParameters<typeof StreamableHTTPClientTransport>[1],
  options?: ConstructorParameters<typeof Client>[1],
): Promise<Client> {
  const client = new Client({ name: "http-test", version: "1.0.0" }, options);
  await client.connect(new StreamableHTTPClientTransport(new URL(url), transport));
  return client;
}

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

/** A POST by node:http, which unlike fetch lets a test set Host. A string is sent as it is. */
export function post(url: string, message: unknown, options: RequestOptions = {}): Promise<Reply> {
  return new Promise((resolve, reject) => {
    request(
      url,
      { method: "POST", ...options, headers: { ...MCP_HEADERS, ...options.headers } },
      (response) => {
        const { statusCode: status = 0, headers } = response;
        text(response).then((body) => resolve({ status, headers, body }), reject);
      },
    )
      .on("error", reject)
      .end(typeof message === "string" ? message : JSON.stringify(message));
  });
}

export const PING = { jsonrpc: "2.0", id: 1, method: "ping" };

export const toolCall = (name: string, args: object, id = 1) => ({
  jsonrpc: "2.0",
  id,
  method: "tools/call",
  params: { name, arguments: args },
});

export const readCall = (url: string, id = 1) => toolCall("delve_sources", { picks: [url] }, id);

export const HELD_TEXT = "This page was held back.";

export interface HeldPages {
  handler: RequestHandler;
  /** A page that is not answered until `release`. */
  url(name: string | number): string;
  /** One for each request that has arrived. It aborts when the server under test hangs up. */
  signals: AbortSignal[];
  release(): void;
}

export function holdPages(): HeldPages {
  const signals: AbortSignal[] = [];
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const handler = http.get(`${PAGES}/held/:name`, async ({ request }) => {
    signals.push(request.signal);
    await released;
    // A request passes an abort on to its signal only while something holds it.
    return request.signal.aborted ? Response.error() : typed("text/plain", HELD_TEXT);
  });
  return { handler, url: (name) => `${PAGES}/held/${name}`, signals, release };
}
