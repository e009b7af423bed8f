import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { getResponse } from "msw";
import { backendHandlers } from "../../../fixtures/handlers.js";
import { RELAYED_HEADER } from "../../../fixtures/server.js";

/** How long every backend behind the relay takes to answer. */
export const RELAY_DELAY_MS = 100;
/** How long SearXNG takes over a query that begins with "slow". A real one takes about as long. */
const SLOW_SEARCH_MS = 700;

type Reply = [type: string, body: string];

export interface Backend {
  origin: string;
  close(): void;
}

/** A SearXNG reply with as many hits as the query's last word says. */
function searxngReply(query: string): string {
  const results = Array.from({ length: Number(query.split(" ").at(-1)) }, (_, index) => ({
    url: `https://site-${index}.example/write-ahead-logging`,
    title: `Write-ahead logging, part ${index}`,
    content: `Part ${index} explains how a database appends changes to a log, and when a checkpoint copies them back.`,
    engines: ["sample"],
    score: 1 / (index + 1),
  }));
  return JSON.stringify({
    query,
    results,
    answers: [],
    infoboxes: [],
    suggestions: [],
    unresponsive_engines: [],
  });
}

/**
 * One loopback server for both products: SearXNG at /search, `pages` at /page/N, and the fixtures at /relay.
 * A fixture's reply is made once and then replayed, so that msw's time is not counted as Delve's.
 */
export async function startBackend(pages: string[]): Promise<Backend> {
  const replayed = new Map<string, Reply>();

  async function relay(target: string): Promise<Reply> {
    let reply = replayed.get(target);
    if (!reply) {
      const response = await getResponse(
        backendHandlers,
        new Request(target, { headers: { [RELAYED_HEADER]: "1" } }),
      );
      reply = [response?.headers.get("content-type") ?? "text/plain", (await response?.text()) ?? ""];
      replayed.set(target, reply);
    }
    return pause(RELAY_DELAY_MS, reply);
  }

  async function answer({ url = "/" }: IncomingMessage): Promise<Reply> {
    const { pathname, searchParams } = new URL(url, "http://127.0.0.1");
    if (pathname === "/relay") return relay(searchParams.get("url") ?? "");
    if (pathname === "/search") {
      const query = searchParams.get("q") ?? "";
      if (query.startsWith("slow")) await pause(SLOW_SEARCH_MS);
      return ["application/json", searxngReply(query)];
    }
    return ["text/html; charset=utf-8", pages[Number(pathname.split("/")[2])] ?? ""];
  }

  const server = createServer(async (request, response) => {
    const [type, body] = await answer(request);
    response.writeHead(200, { "content-type": type, "content-length": Buffer.byteLength(body) }).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
