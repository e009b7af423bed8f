import type { IncomingMessage } from "node:http";
import { PARSE_ERROR } from "@modelcontextprotocol/server";
import type { Refusal } from "./refusal.js";

/** Twenty picks with the longest URLs take a sixth of this. */
const MAX_BODY_BYTES = 1024 * 1024;

const TOO_LARGE: Refusal = {
  status: 413,
  reason: "body",
  message: `The body is larger than ${MAX_BODY_BYTES} bytes. Send less in one call.`,
};
const NOT_JSON: Refusal = {
  status: 400,
  reason: "json",
  message: "The body is not JSON. Send a JSON-RPC message in UTF-8, uncompressed.",
  rpcCode: PARSE_ERROR,
};

/** Read here and not by the SDK, as the messages of a batch must be counted before any of them runs. */
export async function readJson(request: IncomingMessage): Promise<{ json: unknown } | Refusal> {
  if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) return TOO_LARGE;
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    // A connection that is cut while the client still sends would lose the refusal, so the rest is let drain away.
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length;
      if (bytes > MAX_BODY_BYTES) return TOO_LARGE;
      chunks.push(chunk);
    }
    return { json: JSON.parse(new TextDecoder().decode(Buffer.concat(chunks))) };
  } catch {
    return NOT_JSON;
  } finally {
    request.resume();
  }
}
