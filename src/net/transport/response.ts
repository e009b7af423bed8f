import type { NetRequest, NetResponse } from "../network.js";
import { MAX_BODY_BYTES, readBody, readErrorBody } from "./body.js";
import type { Reply } from "./pool.js";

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

export async function readResponse(
  url: URL,
  reply: Reply,
  { maxBytes, onBytes }: NetRequest,
): Promise<NetResponse> {
  const { statusCode: status } = reply;
  const headers = flatHeaders(reply.headers);
  const { mediaType, charset } = parseContentType(reply.headers["content-type"]);
  const incoming = { host: url.host, headers, chunks: reply.body };
  const body = await (status < 300
    ? readBody(incoming, maxBytes?.(mediaType, url.href) ?? MAX_BODY_BYTES, onBytes)
    : readErrorBody(incoming));
  return { status, url: url.href, headers, mediaType, charset, body };
}
