// The reader's one way into this folder. The rest of it is loaded when a page first needs a browser.
import type { Gateway } from "../../backends/gateway.js";
import { Failure } from "../../contract/failure.js";
import type { ByteBudget } from "../fetch/byte-budget.js";
import { CALL_LIMIT_MS } from "../fetch/page-clock.js";
import type { WholePage } from "../reader.js";
import type { Extract } from "../workers/scheduler.js";
import { sweepProfiles } from "./profile.js";
import type { Renderer } from "./renderer.js";

type Load = (url: URL, extract: Extract, signal: AbortSignal) => Promise<WholePage>;

/** Gives a loader that renders the pages in which `load` finds only a shell, if SEARCH_BROWSER allows it. */
export function withBrowser(
  load: Load,
  gateway: Gateway,
  budget: ByteBudget,
): { load: Load; close(): Promise<void> } {
  const setting = gateway.config.browser;
  if (setting === undefined) return { load, close: async () => {} };
  const swept = sweepProfiles();
  let renderer: Promise<Renderer> | undefined;

  return {
    async load(url, extract, signal): Promise<WholePage> {
      const endsAt = performance.now() + CALL_LIMIT_MS;
      async function unlessShell(url: URL, signal: AbortSignal): Promise<WholePage | undefined> {
        const page = await load(url, extract, signal).catch((error: unknown) => {
          if (!(error instanceof Failure && error.code === "needs_javascript")) throw error;
        });
        return page && !page.isShell ? page : undefined;
      }
      const page = await unlessShell(url, signal);
      if (page) return page;
      renderer ??= import("./renderer.js").then(({ createRenderer }) =>
        createRenderer(setting, gateway, budget),
      );
      return (await renderer).read(url, { extract, unlessShell, endsAt }, signal);
    },
    async close(): Promise<void> {
      await Promise.all([swept, (await renderer)?.close()]);
    },
  };
}
