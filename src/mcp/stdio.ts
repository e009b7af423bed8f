import { INVALID_REQUEST } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Core } from "../core.js";
import { limitMessages, MAX_MESSAGE_BYTES } from "./message-limit.js";
import { type CallRecord, createServer } from "./server.js";

/** Serves MCP until standard input closes or `stop` aborts. Calls still running are then cancelled. */
export async function serveOnStdio(core: Core, stop: AbortSignal, afterCall: () => void): Promise<void> {
  // Past its own limit, the SDK closes the connection without a word.
  const input = process.stdin.pipe(
    limitMessages((id) => {
      core.log("warn", "protocol_error", { kind: "too_large" });
      const message = `The message is larger than ${MAX_MESSAGE_BYTES / 2 ** 20} MB. Send less in one call.`;
      process.stdout.write(
        `${JSON.stringify({ jsonrpc: "2.0", id, error: { code: INVALID_REQUEST, message } })}\n`,
      );
    }),
  );
  const onCall = (record: CallRecord): void => {
    core.log("info", "call", { ...record });
    afterCall();
  };
  const serving = serveStdio(() => createServer(core, { onCall }), {
    transport: new StdioServerTransport(input, process.stdout, { maxBufferSize: 2 * MAX_MESSAGE_BYTES }),
    // The message may quote what the client sent, so only its kind is logged.
    onerror: (error) => core.log("warn", "protocol_error", { kind: error.name }),
  });
  await new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    stop.addEventListener("abort", resolve);
    if (stop.aborted) resolve(undefined);
  });
  await serving.close();
}
