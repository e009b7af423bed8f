// The DevTools protocol over a browser's pipes. Puppeteer's client comes only with 2.7 MB that Delve has no use for.
import { EventEmitter } from "node:events";
import type { Readable, Writable } from "node:stream";
import type { ProtocolMapping } from "devtools-protocol/types/protocol-mapping.js";

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

/** The browser, or one of its tabs. A command to a browser that is gone is never answered. */
export interface Session {
  send<Name extends keyof Commands>(
    method: Name,
    ...params: Commands[Name]["paramsType"]
  ): Promise<Commands[Name]["returnType"]>;
  on<Name extends keyof Events>(event: Name, listener: (...params: Events[Name]) => void): void;
}

export interface Connection extends Session {
  /** Its events are heard until the signal aborts. */
  attach(targetId: string, signal: AbortSignal): Promise<Session>;
}

/** The setting may name a program that is no browser. */
function parsed(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

export function connect(commands: Writable, replies: Readable): Connection {
  /** A reply is emitted under its id, and an event under its session and name. */
  const messages = new EventEmitter();
  let lastId = 0;
  let unfinished = "";

  // Each message ends with a zero byte.
  replies.setEncoding("utf8").on("data", (chunk: string) => {
    const [rest = "", ...later] = chunk.split("\0");
    const texts = [unfinished + rest, ...later];
    unfinished = texts.pop() ?? "";
    for (const text of texts) {
      const { id, sessionId, method, params, result, error } = parsed(text);
      messages.emit(String(id ?? `${sessionId} ${method}`), params ?? result, error);
    }
  });
  // A browser that is gone is noticed by its exit.
  for (const pipe of [commands, replies]) pipe.on("error", () => {});

  const sessionOf = (sessionId?: string, signal?: AbortSignal): Session => ({
    send: (method, ...[params]) =>
      new Promise((resolve, reject) => {
        const id = ++lastId;
        messages.once(String(id), (result, error) =>
          error ? reject(new Error(error.message)) : resolve(result),
        );
        commands.write(`${JSON.stringify({ id, sessionId, method, params })}\0`);
      }),
    on(event, listener): void {
      const [name, hear] = [`${sessionId} ${event}`, listener as () => void];
      messages.on(name, hear);
      signal?.addEventListener("abort", () => messages.off(name, hear));
    },
  });

  const browser = sessionOf();
  return {
    ...browser,
    attach: async (targetId, signal) =>
      sessionOf((await browser.send("Target.attachToTarget", { targetId, flatten: true })).sessionId, signal),
  };
}
