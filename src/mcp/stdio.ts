import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Core } from "../core.js";
import { createServer } from "./server.js";

/** Serves MCP until standard input closes or `stop` aborts. Calls still running are then cancelled. */
export async function serveOnStdio(core: Core, stop: AbortSignal): Promise<void> {
  const serving = serveStdio(() => createServer(core), {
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
