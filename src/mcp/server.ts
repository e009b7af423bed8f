import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  type Tool as ListedTool,
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { NAME, VERSION } from "../config/package.js";
import type { Call } from "../contract/call.js";
import type { Failure } from "../contract/failure.js";
import { TOOL_CONTRACTS } from "../contract/generated/spec.js";
import type { FailureCode, ToolName } from "../contract/generated/types.js";
import type { Core } from "../core.js";
import { PICKER_META } from "../text/picker-marks.js";
import { callTool } from "../tools/registry.js";
import { failedResult, type ToolResult } from "../tools/tool.js";
import { DECLARED_LIMIT, deliveryTo, type Host, hostNamed, takesText } from "./hosts.js";
import { instructionsFor } from "./instructions.js";
import { APPS_EXTENSION, PICKER_LINK, PICKER_RESOURCE, pickersArguments, readPicker } from "./picker.js";

export interface CallRecord {
  tool: ToolName;
  ms: number;
  isError: boolean;
  code?: FailureCode | "cancelled";
}

export interface ServerOptions {
  /** Who is asking, on a shared server. */
  caller?: string;
  onSiteRequest?: Call["onSiteRequest"];
  /** The host that began this connection, where each request has a server of its own. */
  clientName?: string;
  /** Tools that this server withholds. A call to one is told why. */
  refusals?: Partial<Record<ToolName, Failure>>;
  /** Told once of each call, when it ends. By default that is logged. */
  onCall?: (record: CallRecord) => void;
}

/** The client of one request. */
interface Client {
  host: Host | undefined;
  hasPicker: boolean;
}

function listed(name: ToolName, tools: ToolName[], isText: boolean): ListedTool {
  // SDK clients reject a result without structuredContent when its tool declares an output schema.
  const { outputSchema, ...untyped }: ListedTool = TOOL_CONTRACTS[name];
  const tool = isText || !outputSchema ? untyped : { ...untyped, outputSchema };
  if (name === "delve_sources") return { ...tool, _meta: { "anthropic/maxResultSizeChars": DECLARED_LIMIT } };
  // The picker reads through delve_sources. Without that tool, every pick in it would fail.
  return name === "search" && tools.includes("delve_sources") ? { ...tool, _meta: PICKER_LINK } : tool;
}

/** From 2026-07-28 on, a client describes itself with each request, and not in a handshake. */
function clientOf(server: Server, { mcpReq }: ServerContext, { clientName }: ServerOptions): Client {
  const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
  const info = (envelope[CLIENT_INFO_META_KEY] as Implementation | undefined) ?? server.getClientVersion();
  const capabilities =
    (envelope[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined) ??
    server.getClientCapabilities();
  const host = hostNamed(info?.name ?? clientName);
  return { host, hasPicker: capabilities?.extensions?.[APPS_EXTENSION] !== undefined && !host?.isTerminal };
}

function callOf({ mcpReq }: ServerContext, { caller, onSiteRequest }: ServerOptions): Call {
  const progressToken = mcpReq._meta?.progressToken;
  return {
    caller,
    onSiteRequest,
    signal: mcpReq.signal,
    onProgress: ({ done, total, message }) => {
      if (progressToken === undefined) return;
      const params = { progressToken, progress: done, total, message };
      // A client that has gone away ends the call through its signal.
      mcpReq.notify({ method: "notifications/progress", params }).catch(() => undefined);
    },
  };
}

/** Every host passes text on to the picker, so that holds all that it needs. */
const asJson = (result: ToolResult<unknown>): string[] =>
  result.structured
    ? [result.structured, ...(result.forPicker ? [result.forPicker] : [])].map((data) => JSON.stringify(data))
    : result.text;

function replyOf(
  result: ToolResult<Record<string, unknown>>,
  isText: boolean,
  hasPicker: boolean,
): CallToolResult {
  const { text, images = [], structured, forPicker, isError } = result;
  return {
    content: [
      ...text.map((block) => ({ type: "text" as const, text: block })),
      ...images.map((image) => ({ type: "image" as const, ...image })),
    ],
    ...(structured && !isText && { structuredContent: structured }),
    // A host without the picker might show this to its model.
    ...(forPicker && (hasPicker || !isText) && { _meta: { [PICKER_META]: forPicker } }),
    ...(isError && { isError }),
  };
}

/**
 * The tools and the picker, for any transport. It is the SDK's low-level server, because the tools check their own
 * arguments, more forgivingly than their schemas say, and the spec's schemas are served as they are.
 */
export function createServer(core: Core, options: ServerOptions = {}): Server {
  const { refusals = {}, onCall = (record) => core.log("info", "call", { ...record }) } = options;
  const { tools } = core.config;
  const known = [...tools, ...(Object.keys(refusals) as ToolName[])];
  const server = new Server(
    { name: NAME, title: "Delve", version: VERSION },
    { capabilities: { tools: {}, resources: {} }, instructions: instructionsFor(tools) },
  );

  server.setRequestHandler("tools/list", (_request, context) => {
    const isText = takesText(clientOf(server, context, options).host, core.config);
    return { tools: tools.map((name) => listed(name, tools, isText)) };
  });
  server.setRequestHandler("tools/call", async ({ params }, context): Promise<CallToolResult> => {
    const tool = known.find((name) => name === params.name);
    if (!tool) {
      const message = `Unknown tool. This server lists ${tools.join(", ")}; SEARCH_TOOLS sets that list.`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    const started = performance.now();
    let outcome: Pick<CallRecord, "isError" | "code"> = { isError: true, code: "cancelled" };
    try {
      const { host, hasPicker } = clientOf(server, context, options);
      const delivery = deliveryTo(host, tool, core.config);
      const own = pickersArguments(params.arguments);
      const call = { ...callOf(context, options), ...(own ? { hasPicker: true } : { hasPicker, delivery }) };
      const refusal = refusals[tool];
      const result = refusal
        ? failedResult(refusal)
        : await callTool(core, tool, own ?? params.arguments, call);
      outcome = { isError: result.isError, code: result.code };
      return replyOf(own ? { ...result, text: asJson(result) } : result, delivery.isText, hasPicker);
    } finally {
      onCall({ tool, ms: Math.round(performance.now() - started), ...outcome });
    }
  });

  server.setRequestHandler("resources/list", () => ({ resources: [PICKER_RESOURCE] }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    if (uri !== PICKER_RESOURCE.uri) throw new ResourceNotFoundError(uri);
    return readPicker((await core.searcher()).audiences());
  });
  return server;
}
