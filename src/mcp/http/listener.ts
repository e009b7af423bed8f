import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import { type AddressInfo, Server as TcpServer } from "node:net";
import { Failure } from "../../contract/failure.js";

const MAX_CONNECTIONS = 4096;
/** Longer than the minute for which common load balancers keep a connection, so that they are the ones to close it. */
const KEEP_ALIVE_MS = 75_000;
/** How long an idle connection outlives the start of a drain, as a request may already be on its way. */
const LINGER_MS = 1000;
const LISTEN_PROBLEMS: Record<string, string> = {
  EADDRINUSE: "the port is in use",
  EACCES: "the port needs more privileges",
  EADDRNOTAVAIL: "this machine has no such address",
  ENOTFOUND: "the name is unknown",
};

export interface ListenOptions {
  host: string;
  port: number;
  /** The time in which a request's headers and body must have arrived. */
  receiveMs: number;
  /** The longest that an answer may take. It ends a drain, and a connection that has stalled. */
  answerMs: number;
}

export interface Listener {
  origin: string;
  /** Takes no more connections, answers every request on those that it has, and resolves when they have closed. */
  drain(): Promise<void>;
}

function listenFailure({ host, port }: ListenOptions, { code = "" }: NodeJS.ErrnoException): Failure {
  return new Failure(
    "invalid_input",
    `Cannot listen on ${host} port ${port}: ${LISTEN_PROBLEMS[code] ?? code}.`,
    {
      nextStep: "Choose another --host or --port.",
    },
  );
}

/** An HTTP server on which every response emits `close`, whatever becomes of its connection. */
export async function listen(options: ListenOptions, onRequest: RequestListener): Promise<Listener> {
  const { host, port, receiveMs, answerMs } = options;
  const unfinished = new Map<IncomingMessage["socket"], Set<ServerResponse>>();
  const server = createServer({
    headersTimeout: receiveMs,
    requestTimeout: receiveMs,
    connectionsCheckingInterval: Math.ceil(receiveMs / 10),
    keepAliveTimeout: KEEP_ALIVE_MS,
  });
  server.maxConnections = MAX_CONNECTIONS;
  server.timeout = answerMs;

  server.on("connection", (socket) => {
    unfinished.set(socket, new Set());
    socket.once("close", () => {
      // Node forgets a pipelined response that was still waiting its turn, and its work would never be released.
      for (const response of unfinished.get(socket) ?? [])
        if (!response.socket) response.destroy().emit("close");
      unfinished.delete(socket);
    });
  });
  server.on("request", (request, response) => {
    const responses = unfinished.get(request.socket)?.add(response);
    response.once("close", () => responses?.delete(response));
    if (!server.listening) {
      request.socket.setTimeout(answerMs);
      response.setHeader("Connection", "close");
    }
    onRequest(request, response);
  });

  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw listenFailure(options, error as NodeJS.ErrnoException);
  }
  // From here on an error is one connection that could not be accepted, for want of file descriptors or memory.
  server.on("error", () => undefined);

  return {
    origin: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async drain(): Promise<void> {
      // The HTTP server's own close() would cut idle connections at once, under a proxy that is about to use one.
      const closed = new Promise((resolve) => TcpServer.prototype.close.call(server, resolve));
      server.keepAliveTimeout = LINGER_MS;
      for (const [socket, responses] of unfinished) {
        if (responses.size === 0) socket.setTimeout(LINGER_MS);
        const last = [...responses].at(-1);
        if (last?.headersSent === false) last.setHeader("Connection", "close");
      }
      const deadline = setTimeout(() => server.closeAllConnections(), answerMs);
      await closed;
      clearTimeout(deadline);
      // This stops the timer that looks for slow requests.
      server.close();
    },
  };
}
