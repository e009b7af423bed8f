import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { unescape as percentDecode } from "node:querystring";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, isInitializeRequest } from "@modelcontextprotocol/server";
import type { Core } from "../../core.js";
import { hostNamed } from "../hosts.js";
import { createServer } from "../server.js";
import { readJson } from "./body.js";
import { createLimits } from "./limits.js";
import { WEB_FETCH_REFUSAL } from "./plan.js";
import type { Refusal } from "./refusal.js";
import type { SharedRate } from "./shared-rate.js";

const SITE_REQUESTS_PER_CALL = 2;

const NOT_POST: Refusal = {
  status: 405,
  reason: "method",
  message:
    "This server is stateless, with no stream to open and no session to end. Send each message by POST.",
  headers: { Allow: "POST" },
};

const SESSION = "Mcp-Session-Id";

/** In the 2025 protocols a host names itself only once, but sends its session's id back each time. So that id holds the name. */
function sessionFor(message: unknown): string | undefined {
  const [name] = (isInitializeRequest(message) && hostNamed(message.params.clientInfo.name)?.names) || [];
  return name && `${randomUUID()}:${encodeURIComponent(name)}`;
}

const clientNameIn = (session: string | null): string => percentDecode(session?.split(":")[1] ?? "");

/** Answers a known caller's request, or gives the reason to refuse it. */
export type Endpoint = (
  request: IncomingMessage,
  response: ServerResponse,
  caller: string,
) => Promise<Refusal | undefined>;

/** The /mcp route: a new MCP server for each request, all over one core. */
export function createEndpoint(core: Core, backlogMs: () => number, sharedRate?: SharedRate): Endpoint {
  const ticketFor = createLimits(core.config, backlogMs);
  const mcp = createMcpHandler(({ authInfo }) => {
    const caller = authInfo?.clientId;
    let siteRequests = 0;
    return createServer(core, {
      caller,
      clientName: authInfo?.extra?.clientName as string | undefined,
      // What a question to a site costs is known only as it goes, so it is taken from the caller's later calls.
      onSiteRequest(): void {
        if (caller === undefined || ++siteRequests % SITE_REQUESTS_PER_CALL !== 0) return;
        ticketFor(caller).charge(1);
        void sharedRate?.(caller, 1);
      },
      refusals: { web_fetch: WEB_FETCH_REFUSAL },
      onCall: (call) => core.log("info", "call", { ...call, caller }),
    });
  });

  async function answer(request: Request, parsedBody: unknown, caller: string): Promise<Response> {
    const authInfo = {
      token: "",
      clientId: caller,
      scopes: [],
      extra: { clientName: clientNameIn(request.headers.get(SESSION)) },
    };
    const reply = await mcp.fetch(request, { parsedBody, authInfo });
    if (!reply.ok && !request.signal.aborted) {
      core.log("info", "refused", { status: reply.status, reason: "protocol", caller });
    }
    // The SDK's streams say keep-alive, which would overrule a drain.
    reply.headers.delete("Connection");
    const session = sessionFor(parsedBody);
    if (session) reply.headers.set(SESSION, session);
    return reply;
  }

  return async (request, response, caller) => {
    if (request.method !== "POST") return NOT_POST;
    // A client that left while its token was being checked would never give its ticket back.
    if (response.destroyed) return undefined;
    const ticket = ticketFor(caller);
    response.once("close", ticket.release);
    const body = ticket.cover(1) ?? (await readJson(request));
    if (!("json" in body)) return body;
    const calls = Array.isArray(body.json) ? body.json.length : 1;
    const refusal = ticket.cover(calls) ?? (await sharedRate?.(caller, calls));
    if (refusal || response.destroyed) return refusal;
    // The body goes round the adapter, which would turn it back into text, and overflow on deep nesting.
    await toNodeHandler({ fetch: (head) => answer(head, body.json, caller) })(request, response);
    return undefined;
  };
}
