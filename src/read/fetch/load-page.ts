import type { Gateway } from "../../backends/gateway.js";
import { reported } from "../../config/log.js";
import { Failure } from "../../contract/failure.js";
import { bodyText } from "../../net/body-text.js";
import type { NetResponse } from "../../net/network.js";
import { statusFailure } from "../../net/status.js";
import { botWall, isWallReply } from "../../net/walls.js";
import { parseWebAddress } from "../address.js";
import type { WholePage } from "../reader.js";
import { toWholePage } from "../whole-page.js";
import type { Extract } from "../workers/scheduler.js";
import type { ByteBudget } from "./byte-budget.js";
import { pageHeaders } from "./page-headers.js";
import { createRobotsCheck } from "./robots-check.js";
import { createSiteReader, type SitePage } from "./site-reader.js";
import { type Visit, visit } from "./visit.js";

const MAX_REFRESHES = 5;

const PARTIAL_NOTE = "The download ended early, so this may be only a part of the page.";

/** A wall may come under any status. One under 2xx that no header marks is told by its text, once that is extracted. */
function refusalIn(response: NetResponse): Failure | undefined {
  const byStatus = statusFailure(new URL(response.url).host, response);
  const mayHideWall = byStatus?.code === "blocked" || response.status === 503;
  return isWallReply(response, mayHideWall ? bodyText(response) : "") ? botWall() : byStatus;
}

/** Makes the function that fetches an address and extracts the whole of it, within the time for one page. */
export function createPageLoader(
  gateway: Gateway,
  budget: ByteBudget,
): (url: URL, extract: Extract, signal: AbortSignal) => Promise<WholePage> {
  const { config, network, log } = gateway;
  const checkRobots = config.respectRobots ? createRobotsCheck(network) : undefined;
  const sites = createSiteReader(gateway);

  async function fromWebPage(url: URL, visit: Visit, refreshes = 0): Promise<WholePage> {
    const { signal } = visit;
    await checkRobots?.(url.href, signal);
    const beforeRedirect = checkRobots && ((target: string) => checkRobots(target, signal));
    const headersFor = (url: URL): Record<string, string> => pageHeaders(url, config);
    const document = await visit.network.request({ url: url.href, headersFor, beforeRedirect, signal });
    const refusal = refusalIn(document);
    if (refusal) throw refusal;

    const extraction = await visit.extract({ document, extractor: config.extractor }, signal);
    if (document.isPartial) extraction.notes = [PARTIAL_NOTE, ...(extraction.notes ?? [])];
    if (!extraction.refresh) return toWholePage(document.url, extraction);
    if (refreshes === MAX_REFRESHES) {
      throw new Failure("http_error", `The page made more than ${MAX_REFRESHES} meta refreshes.`);
    }
    return fromWebPage(parseWebAddress(extraction.refresh), visit, refreshes + 1);
  }

  async function inPlaceOfApi({ site, id, url }: SitePage, cause: Failure, visit: Visit): Promise<WholePage> {
    const lack = `${site.label} could not be used (${cause.code})`;
    const page = await fromWebPage(url, visit).catch((error: unknown) => {
      const { code, message, nextStep } = reported(error, log);
      throw new Failure(code, `${message} ${lack}.`, { nextStep });
    });
    const markdown = site.preface ? `${site.preface(id)}\n\n${page.markdown}` : page.markdown;
    return { ...page, markdown, notes: [`${lack}, so the web page was read instead.`, ...page.notes] };
  }

  async function load(url: URL, visit: Visit): Promise<WholePage> {
    const sitePage = sites.find(url);
    if (!sitePage) return fromWebPage(url, visit);
    try {
      const job = await sites.fetch(sitePage, visit.network, visit.signal);
      return toWholePage(url.href, await visit.extract(job, visit.signal));
    } catch (error) {
      visit.signal.throwIfAborted();
      const failure = reported(error, log);
      // The page that shows an image holds no more text than the image.
      if (failure.code === "unsupported_type") throw failure;
      return inPlaceOfApi(sitePage, failure, visit);
    }
  }

  return (url, extract, signal) =>
    visit(url, { network, extract, signal }, budget, (visit) => load(url, visit));
}
