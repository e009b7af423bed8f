import type { Call } from "../contract/call.js";
import type { Core } from "../core.js";

export interface ToolResult<Output> {
  /** Enough alone, as some hosts show the model only this. */
  text: string[];
  /** Enough alone, as other hosts show the model only this. */
  structured?: Output;
  /** Nothing at all succeeded. */
  isError: boolean;
}

/** A tool, free of any transport. It checks its own arguments, and may reject with a Failure. */
export type Tool<Output> = (core: Core, args: unknown, call: Call) => Promise<ToolResult<Output>>;
