import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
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
import { failedResult } from "../tools/tool.js";
import { APPS_EXTENSION, isPickersRead, PICKER_LINK, PICKER_RESOURCE, readPicker } from "./picker.js";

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
  /** Tools that this server withholds. A call to one is told why. */
  refusals?: Partial<Record<ToolName, Failure>>;
  /** Told once of each call, when it ends. By default that is logged. */
  onCall?: (record: CallRecord) => void;
}

/**
 * Past 50,000 characters Claude Code shows the model only a preview, unless the tool declares more. This is 20 picks
 * of 20,000 characters, and half as much again for their outlines, details and JSON escapes.
 */
const LARGEST_READ = { "anthropic/maxResultSizeChars": 600_000 };

function listed(name: ToolName, tools: ToolName[]): ListedTool {
  if (name === "delve_sources") return { ...TOOL_CONTRACTS[name], _meta: LARGEST_READ };
  // The picker reads through delve_sources. Without that tool, every pick in it would fail.
  const hasPicker = name === "search" && tools.includes("delve_sources");
  return { ...TOOL_CONTRACTS[name], ...(hasPicker && { _meta: PICKER_LINK }) };
}

function callOf(server: Server, { mcpReq }: ServerContext, { caller, onSiteRequest }: ServerOptions): Call {
  // From 2026-07-28 on, capabilities come with each request and not in a handshake.
  const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
  const capabilities =
    (envelope[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined) ??
    server.getClientCapabilities();
  const progressToken = mcpReq._meta?.progressToken;
  return {
    caller,
    onSiteRequest,
    signal: mcpReq.signal,
    hasPicker: capabilities?.extensions?.[APPS_EXTENSION] !== undefined,
    onProgress: ({ done, total, message }) => {
      if (progressToken === undefined) return;
      const params = { progressToken, progress: done, total, message };
      // A client that has gone away ends the call through its signal.
      mcpReq.notify({ method: "notifications/progress", params }).catch(() => undefined);
    },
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
    { capabilities: { tools: {}, resources: {} } },
  );

  server.setRequestHandler("tools/list", () => ({ tools: tools.map((name) => listed(name, tools)) }));
  server.setRequestHandler("tools/call", async ({ params }, context): Promise<CallToolResult> => {
    const tool = known.find((name) => name === params.name);
    if (!tool) {
      const message = `Unknown tool. This server lists ${tools.join(", ")}; SEARCH_TOOLS sets that list.`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    const started = performance.now();
    let outcome: Pick<CallRecord, "isError" | "code"> = { isError: true, code: "cancelled" };
    try {
      const refusal = refusals[tool];
      const {
        text,
        images = [],
        structured,
        forPicker,
        isError,
        code,
      } = refusal
        ? failedResult(refusal)
        : await callTool(core, tool, params.arguments, callOf(server, context, options));
      outcome = { isError, code };
      const blocks = structured && isPickersRead(params.arguments) ? [JSON.stringify(structured)] : text;
      return {
        content: [
          ...blocks.map((block) => ({ type: "text" as const, text: block })),
          ...images.map((image) => ({ type: "image" as const, ...image })),
        ],
        ...(structured && { structuredContent: structured }),
        ...(forPicker && { _meta: { [PICKER_META]: forPicker } }),
        ...(isError && { isError }),
      };
    } finally {
      onCall({ tool, ms: Math.round(performance.now() - started), ...outcome });
    }
  });

  server.setRequestHandler("resources/list", () => ({ resources: [PICKER_RESOURCE] }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", ({ params: { uri } }) => {
    if (uri !== PICKER_RESOURCE.uri) throw new ResourceNotFoundError(uri);
    return readPicker();
  });
  return server;
}
