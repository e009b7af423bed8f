import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { getOAuthProtectedResourceMetadataUrl } from "@modelcontextprotocol/server";
import type { Log } from "../../config/log.js";
import { NAME } from "../../config/package.js";
import type { Authenticate } from "./auth.js";
import type { Endpoint } from "./endpoint.js";
import { createHostCheck } from "./hosts.js";
import { MCP_PATH, type OAuthSettings, type Plan } from "./plan.js";
import type { Refusal } from "./refusal.js";

const METADATA_PATH = "/.well-known/oauth-protected-resource";
const JSON_RPC_SERVER_ERROR = -32000;

const NOT_FOUND: Refusal = {
  status: 404,
  reason: "path",
  message: `There is nothing here. Call ${MCP_PATH}.`,
};
const NOT_GET: Refusal = {
  status: 405,
  reason: "method",
  message: `This address is only for GET. Call ${MCP_PATH}.`,
  headers: { Allow: "GET, HEAD" },
};
const BROKEN: Refusal = { status: 500, reason: "fault", message: "The server failed. Tell its operator." };

function sendJson(
  response: ServerResponse,
  status: number,
  json: object,
  headers?: Refusal["headers"],
): void {
  response.writeHead(status, { "Content-Type": "application/json", "Cache-Control": "no-store", ...headers });
  response.end(JSON.stringify(json));
}

/** Protected-resource metadata (RFC 9728), at each path where a client or a proxy may look for it. */
function metadataDocuments({ issuer, resource, scopes }: OAuthSettings): [string, object][] {
  const metadata = {
    resource: resource.href,
    resource_name: NAME,
    authorization_servers: [issuer],
    bearer_methods_supported: ["header"],
    scopes_supported: scopes.length > 0 ? scopes : undefined,
  };
  const advertised = new URL(getOAuthProtectedResourceMetadataUrl(resource)).pathname;
  return [advertised, METADATA_PATH + MCP_PATH, METADATA_PATH].map((path) => [path, metadata]);
}

export function createRoutes(
  plan: Plan,
  authenticate: Authenticate,
  endpoint: Endpoint,
  log: Log,
): RequestListener {
  const checkHost = createHostCheck(plan);
  // These are public, and probes ask for them under any host name.
  const documents = new Map([
    ["/healthz", { status: "ok" }],
    ...(plan.oauth ? metadataDocuments(plan.oauth) : []),
  ]);

  /** The body is a JSON-RPC error, which MCP clients show to their users. */
  function refuse(response: ServerResponse, refusal: Refusal, caller?: string): void {
    if (response.destroyed) return;
    const { status, reason, message, headers, rpcCode = JSON_RPC_SERVER_ERROR } = refusal;
    log("info", "refused", { status, reason, caller });
    sendJson(response, status, { jsonrpc: "2.0", error: { code: rpcCode, message }, id: null }, headers);
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url?.replace(/\/?(\?.*)?$/s, "") ?? "";
    const document = documents.get(path);
    if (document) {
      const isRead = request.method === "GET" || request.method === "HEAD";
      return isRead ? sendJson(response, 200, document) : refuse(response, NOT_GET);
    }
    if (path !== MCP_PATH) return refuse(response, NOT_FOUND);
    const caller = checkHost(request.headers) ?? (await authenticate(request));
    if (typeof caller !== "string") return refuse(response, caller);
    const refusal = await endpoint(request, response, caller);
    if (refusal) refuse(response, refusal, caller);
  }

  return (request, response) => {
    route(request, response).catch((error: unknown) => {
      // Its message may quote the request.
      log("error", "request_failed", { kind: error instanceof Error ? error.name : typeof error });
      if (response.headersSent) response.destroy();
      else refuse(response, BROKEN);
    });
  };
}
