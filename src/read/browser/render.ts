// One page in one browser, from a fresh context to its HTML.

import type { Config } from "../../config/config.js";
import { MAX_BODY_BYTES } from "../../config/limits.js";
import { Bug, Failure, toFailure } from "../../contract/failure.js";
import { startDeadline, untilAborted } from "../../net/deadline.js";
import { productAgent } from "../../net/headers.js";
import { withoutLogin } from "../../text/login.js";
import { MAX_WALL_CHARS } from "../../text/walls.js";
import { MAX_URL_CHARS } from "../address.js";
import type { Load } from "../fetch/visit.js";
import { glance } from "./in-page/glance.js";
import { createSight } from "./in-page/sight.js";
import { type Snapshot, snapshot } from "./in-page/snapshot.js";
import type { Browser } from "./launch.js";
import type { Session } from "./protocol.js";
import { createSender } from "./requests.js";
import { settle } from "./settle.js";
import { answerRequests, type Traffic } from "./traffic.js";

/** Wide enough for a desktop's layout, and tall, since some apps draw only what is in view. */
const WINDOW = { width: 1280, height: 4000, deviceScaleFactor: 1, mobile: false };
const SETTLE_LIMIT_MS = 9000;

export interface Rendering extends Required<Snapshot>, Pick<Traffic, "failures" | "leadsTo"> {
  /** False when the page was still changing or loading as its time ran out. */
  isSettled: boolean;
}

const notRendered = (message: string): Failure =>
  new Failure("needs_javascript", message, { nextStep: "Try once more, or pick another result." });

async function prepare(
  tab: Session,
  { userAgent = productAgent(), language = "en-US" }: Config,
): Promise<void> {
  await Promise.all([
    tab.send("Fetch.enable", {}),
    tab.send("Emulation.setUserAgentOverride", { userAgent, acceptLanguage: language }),
    tab.send("Emulation.setDeviceMetricsOverride", WINDOW),
    tab.send("Emulation.setEmulatedMedia", {
      features: [{ name: "prefers-reduced-motion", value: "reduce" }],
    }),
  ]);
}

/** Runs code in a world of its own, where the page's scripts cannot have replaced anything. */
async function evaluate<Value>(tab: Session, frameId: string, expression: string): Promise<Value> {
  const world = await tab.send("Page.createIsolatedWorld", { frameId, worldName: "delve" });
  const { result, exceptionDetails } = await tab.send("Runtime.evaluate", {
    expression,
    contextId: world.executionContextId,
    returnByValue: true,
  });
  if (exceptionDetails) throw notRendered("The rendered page could not be read out of the browser.");
  return result.value;
}

/** After a rejection the browser may be stuck, and should be stopped. */
export async function render(url: URL, browser: Browser, load: Load): Promise<Rendering> {
  const { connection } = browser;
  const settleBy = performance.now() + SETTLE_LIMIT_MS;
  const { config, log } = load.services;
  const { signal: over, end } = startDeadline("The browser", Infinity, load.signal);

  async function inNewContext(): Promise<Rendering> {
    const { browserContextId } = await connection.send("Target.createBrowserContext", {});
    await connection.send("Browser.setDownloadBehavior", { behavior: "deny", browserContextId });
    // A tab's id is also that of its top frame.
    const { targetId } = await connection.send("Target.createTarget", {
      url: "about:blank",
      browserContextId,
    });
    const tab = await connection.attach(targetId, over);
    tab.on("Inspector.targetCrashed", () => end(notRendered("The page crashed in the browser.")));
    const send = createSender(url, { ...load, signal: over });
    const traffic = answerRequests(tab, targetId, send, log, end);
    await prepare(tab, config);

    // A page whose address holds a login cannot fetch a relative one. The sender adds the login again.
    const address = withoutLogin(url).href;
    const { errorText } = await tab.send("Page.navigate", { url: address });
    if (errorText) throw notRendered(`The browser could not open the page (${errorText}).`);
    const isSettled = await settle(
      () => evaluate(tab, targetId, `(${glance})(${MAX_WALL_CHARS})`),
      traffic,
      settleBy,
    );
    const drawn = await evaluate<Snapshot>(
      tab,
      targetId,
      `(${snapshot})((${createSight})(), ${MAX_BODY_BYTES})`,
    );
    // What is shown there may be the browser's own error page.
    if (!/^https?:/.test(drawn.url)) throw notRendered("The page went on to something that is no web page.");
    if (drawn.html === undefined) throw new Failure("too_large", "The rendered page is too large to read.");
    const { failures, leadsTo } = traffic;
    const rendering = {
      url: drawn.url.length > MAX_URL_CHARS ? address : drawn.url,
      html: drawn.html,
      failures: [...failures],
      leadsTo,
      isSettled,
    };
    await connection.send("Target.disposeBrowserContext", { browserContextId });
    return rendering;
  }

  try {
    return await untilAborted(untilAborted(inNewContext(), browser.ended), over);
  } catch (error) {
    over.throwIfAborted();
    // What is neither a Failure nor a bug comes from the protocol.
    if (error instanceof Failure || toFailure(error) instanceof Bug) throw error;
    throw notRendered("The browser stopped while it was rendering the page.");
  } finally {
    end();
  }
}
