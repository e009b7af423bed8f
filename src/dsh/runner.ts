import type { Config } from "../config/config.js";
import type { Call } from "../contract/call.js";
import { type Core, createCore } from "../core.js";
import { failedResult, type Tool } from "../tools/tool.js";

/** The core, as the harness needs it: a failure is an Error whose message holds the code and the next step. */
export interface Runner {
  run<Value>(
    signal: AbortSignal | undefined,
    work: (core: Core, call: Call) => Promise<Value>,
  ): Promise<Value>;
  runTool<Output>(tool: Tool<Output>, args: unknown, signal: AbortSignal | undefined): Promise<Output>;
  /** Cancels what is running, and ends connections and workers. */
  close(): Promise<void>;
}

export function createRunner(config: Config): Runner {
  const core = createCore(config);
  const unloading = new AbortController();

  const run: Runner["run"] = async (given, work) => {
    const signal = AbortSignal.any(given ? [given, unloading.signal] : [unloading.signal]);
    try {
      signal.throwIfAborted();
      return await work(core, { signal });
    } catch (error) {
      signal.throwIfAborted();
      throw new Error(failedResult(error).text.join("\n"));
    }
  };

  return {
    run,
    async runTool<Output>(tool: Tool<Output>, args: unknown, signal?: AbortSignal): Promise<Output> {
      const { text, structured, isError } = await run(signal, (core, call) => tool(core, args, call));
      if (isError || !structured) throw new Error(text.join("\n"));
      return structured;
    },
    close(): Promise<void> {
      unloading.abort(new Error("The delve-search plugin was unloaded. Call the tool again."));
      return core.close();
    },
  };
}
