import { reported } from "../config/log.js";
import type { Call } from "../contract/call.js";
import type { ToolName } from "../contract/generated/types.js";
import type { Core } from "../core.js";
import { delveSources } from "./delve-sources.js";
import { cutToFit } from "./fit.js";
import { search } from "./search.js";
import { searchWeb } from "./search-web.js";
import { failedResult, type Tool, type ToolResult } from "./tool.js";

type Structured = Record<string, unknown>;

const TOOLS: Record<ToolName, Tool<Structured>> = {
  search,
  delve_sources: delveSources,
  search_web: searchWeb,
  // Most servers never list these two, so they are loaded when first called.
  web_search: async (...call) => (await import("./web-search.js")).webSearch(...call),
  web_fetch: async (...call) => (await import("./web-fetch.js")).webFetch(...call),
};

/** Any failure becomes an error result. It rejects only when the call is cancelled. */
export async function callTool(
  core: Core,
  name: ToolName,
  args: unknown,
  call: Call = {},
): Promise<ToolResult<Structured>> {
  try {
    return cutToFit(await TOOLS[name](core, args, call), call.delivery);
  } catch (error) {
    call.signal?.throwIfAborted();
    return failedResult(reported(error, core.log));
  }
}
