// Takes a shell to a page, within the time for that.
import type { Gateway } from "../../backends/gateway.js";
import { Failure } from "../../contract/failure.js";
import { withDeadline } from "../../net/deadline.js";
import type { ByteBudget } from "../fetch/byte-budget.js";
import { createRobotsCheck } from "../fetch/robots-check.js";
import type { WholePage } from "../reader.js";
import type { Extract } from "../workers/scheduler.js";
import { findProgram } from "./find-program.js";
import { launch } from "./launch.js";
import { createBrowserPool } from "./pool.js";
import { render } from "./render.js";
import { renderedPage } from "./rendered-page.js";

const RENDER_LIMIT_MS = 12_000;
/** With the wait for a place and for the browser to start. It outlasts a stuck page in each place. */
const TOTAL_LIMIT_MS = 25_000;
const MAX_SCRIPT_REDIRECTS = 2;

/** What one read brings with it. */
interface Errand {
  extract: Extract;
  /** Reads a page without the browser. Undefined if it is a shell. */
  unlessShell(url: URL, signal: AbortSignal): Promise<WholePage | undefined>;
  /** When its call must be answered, by `performance.now()`. */
  endsAt: number;
}

export interface Renderer {
  read(url: URL, errand: Errand, signal: AbortSignal): Promise<WholePage>;
  close(): Promise<void>;
}

const busy = (): Failure =>
  new Failure("timeout", "The page needs Delve's browser, which was busy. The site is not at fault.", {
    nextStep: "Read it again, with fewer such pages at once.",
  });
const stuck = (): Failure =>
  new Failure("timeout", `The page did not finish in the browser within ${RENDER_LIMIT_MS / 1000} s.`);

/** As `withDeadline`, where it is not a server that is late. */
async function within<Value>(
  limitMs: number,
  late: () => Failure,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(late()), Math.max(0, limitMs));
  try {
    return await work(AbortSignal.any([signal, deadline.signal]));
  } finally {
    clearTimeout(timer);
  }
}

export function createRenderer(setting: string, gateway: Gateway, budget: ByteBudget): Renderer {
  const { config, network, log } = gateway;
  const checkRobots = config.respectRobots ? createRobotsCheck(network) : undefined;
  const outside = { config, network, log, budget, checkRobots };
  const pool = createBrowserPool(async (signal) => launch(findProgram(setting), signal));

  async function read(url: URL, errand: Errand, signal: AbortSignal, redirects = 0): Promise<WholePage> {
    const rendering = await pool.use({ signal }, (browser) =>
      within(RENDER_LIMIT_MS, stuck, signal, (signal) => render(url, browser, outside, signal)),
    );
    const next = await renderedPage(rendering, config, errand.extract, signal);
    if (!(next instanceof URL)) return next;
    if (redirects === MAX_SCRIPT_REDIRECTS) {
      throw new Failure(
        "http_error",
        `The page's scripts redirected more than ${MAX_SCRIPT_REDIRECTS} times.`,
      );
    }
    // It is loaded as any page is: with no cookie, and in the browser only if it needs one.
    const page = await withDeadline(next.host, RENDER_LIMIT_MS, signal, (signal) =>
      errand.unlessShell(next, signal),
    );
    return page ?? read(next, errand, signal, redirects + 1);
  }

  return {
    read(url, errand, signal): Promise<WholePage> {
      const limitMs = Math.min(TOTAL_LIMIT_MS, errand.endsAt - performance.now());
      return within(limitMs, busy, signal, (signal) => read(url, errand, signal));
    },
    close: pool.close,
  };
}
