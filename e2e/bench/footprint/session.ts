import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Env } from "../../support/server.js";

export interface Session {
  pid: number;
  tools: { name: string; description: string; inputSchema: unknown }[];
  /** From the spawn to the answer to tools/list. */
  startMs: number;
  /** Rejects when the tool reports an error, so that no failure is timed as a success. */
  call(name: string, args: object): Promise<{ ms: number; text: string }>;
  close(): Promise<void>;
}

/** Speaks JSON-RPC by hand, so that no client library's time is counted for either server. */
export async function openSession(node: string, script: string, env: Env): Promise<Session> {
  const spawned = performance.now();
  const child = spawn(node, [script], { env, stdio: ["pipe", "pipe", "ignore"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let id = 0;

  async function request(method: string, params: object) {
    send({ id: ++id, method, params });
    for (;;) {
      const { value, done } = await lines.next();
      if (done) throw new Error(`${script} ended early.`);
      const message = JSON.parse(value);
      if (message.id !== id) continue;
      if (message.error || message.result.isError) throw new Error(value.slice(0, 300));
      return message.result;
    }
  }

  const clientInfo = { name: "bench", version: "1" };
  await request("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo });
  send({ method: "notifications/initialized" });
  const { tools } = await request("tools/list", {});
  return {
    pid: child.pid ?? 0,
    tools,
    startMs: performance.now() - spawned,
    async call(name, args) {
      const sent = performance.now();
      const { content } = await request("tools/call", { name, arguments: args });
      return {
        ms: performance.now() - sent,
        text: content.map((block: { text: string }) => block.text).join("\n"),
      };
    },
    async close() {
      child.kill("SIGKILL");
      await once(child, "exit");
    },
  };
}
