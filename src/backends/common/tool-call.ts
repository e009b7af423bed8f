import { createParser } from "eventsource-parser";
import * as z from "zod";
import { type BackendRequest, postJson } from "./ask.js";
import { maybe, maybeText, parseJson, someOf } from "./json.js";

/** What another MCP server answered to one call. */
export interface ToolReply {
  text: string;
  /** A JSON-RPC error, or a result that is marked as one. Some refusals are neither. */
  isError: boolean;
  structured?: unknown;
  meta?: Record<string, unknown>;
}

const message = z.union([
  z
    .object({ error: z.object({ message: maybeText }) })
    .transform(({ error }) => ({ text: error.message ?? "", isError: true })),
  z
    .object({
      result: z.object({
        content: someOf(z.object({ text: z.string() })),
        isError: maybe(z.boolean()),
        structuredContent: z.unknown().optional(),
        _meta: maybe(z.record(z.string(), z.unknown())),
      }),
    })
    .transform(({ result }) => ({
      text: result.content[0]?.text ?? "",
      isError: result.isError ?? false,
      structured: result.structuredContent,
      meta: result._meta,
    })),
]);

/** These servers take a call with no handshake, and count a handshake against the allowance. */
export function toolCall(request: BackendRequest, name: string, args: object): BackendRequest {
  const headers = { ...request.headers, accept: "application/json, text/event-stream" };
  return postJson(
    { ...request, headers },
    { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } },
  );
}

/** Reads plain JSON or a stream of events, in which notifications are passed over. */
export function parseToolReply(body: string): ToolReply | undefined {
  const candidates = [body];
  if (!body.trimStart().startsWith("{"))
    createParser({ onEvent: ({ data }) => candidates.push(data) }).feed(`${body}\n\n`);
  return candidates.map((candidate) => parseJson(candidate, message)).find(Boolean);
}
