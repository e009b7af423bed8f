import { MAX_BODY_BYTES } from "../../config/limits.js";
import type { NetRequest, NetResponse } from "../network.js";
import { readBody, readErrorBody } from "./body.js";
import type { Reply } from "./reply.js";

/** An error page's body tells a bot wall or an API's reason, but its status must not wait long for that. */
const ERROR_BODY_WAIT_MS = 500;

/** Repeated headers are joined. Cookies are left out: they go no further than their redirect chain. */
function flatHeaders({ "set-cookie": _cookies, ...headers }: Reply["headers"]): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, values = []]) => [name, values.join(", ")]));
}

function parseContentType(values: string[] = []): Pick<NetResponse, "mediaType" | "charset"> {
  return {
    // Of a repeated Content-Type, browsers take the last.
    mediaType: values.at(-1)?.split(/[;,]/, 1)[0]?.trim().toLowerCase() ?? "",
    charset: /\bcharset=["']?([\w.:-]+)/i.exec(values.toReversed().join(";"))?.[1],
  };
}

/** Some servers and caches answer 206 although no range was asked for. */
function isWholeRange(contentRange = ""): boolean {
  const [, last, length] = /^bytes[ =]0-(\d+)\/(\d+)$/i.exec(contentRange) ?? [];
  return Number(last) + 1 === Number(length);
}

/** `stop` ends the body with what has arrived. */
export async function readResponse(
  url: URL,
  reply: Reply,
  stop: () => void,
  { maxBytes, onBytes, redirects }: NetRequest,
): Promise<NetResponse> {
  const { statusCode: status } = reply;
  const headers = flatHeaders(reply.headers);
  const cookies = redirects === "manual" && { cookies: reply.headers["set-cookie"] };
  const head = {
    status,
    url: url.href,
    headers,
    ...cookies,
    ...parseContentType(reply.headers["content-type"]),
  };
  const isPartial = (): boolean =>
    reply.wasReset || (status === 206 && !isWholeRange(headers["content-range"]));
  const incoming = { host: url.host, headers, chunks: reply.body, isPartial };
  if (status >= 300) {
    const timer = setTimeout(stop, ERROR_BODY_WAIT_MS);
    return { ...head, body: await readErrorBody(incoming).finally(() => clearTimeout(timer)) };
  }
  const body = await readBody(incoming, maxBytes?.(head.mediaType, url.href) ?? MAX_BODY_BYTES, onBytes);
  return { ...head, body, ...(isPartial() && { isPartial: true }) };
}
