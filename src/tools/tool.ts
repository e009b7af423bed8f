import type { Call } from "../contract/call.js";
import { toFailure } from "../contract/failure.js";
import type { FailureCode } from "../contract/generated/types.js";
import type { Core } from "../core.js";

export interface ToolResult<Output> {
  /** Enough alone, as some hosts show the model only this. */
  text: string[];
  /** Enough alone, as other hosts show the model only this. */
  structured?: Output;
  /** Pictures, in base64, for a host to show the model after the text. */
  images?: { data: string; mimeType: string }[];
  /** What the picker needs besides, and the model does not. */
  forPicker?: Record<string, unknown>;
  /** Nothing at all succeeded. */
  isError: boolean;
  /** Why the call as a whole was refused or failed. */
  code?: FailureCode;
}

/** A tool, free of any transport. It checks its own arguments, and may reject with a Failure. */
export type Tool<Output> = (core: Core, args: unknown, call: Call) => Promise<ToolResult<Output>>;

/** The result of a call that failed as a whole: what happened, its code and the next step. */
export function failedResult(error: unknown, prefix = ""): ToolResult<never> {
  const { code, message, nextStep } = toFailure(error);
  return { text: [`${prefix}${message}\n[${code}: ${nextStep}]`], isError: true, code };
}
