import type { Gateway } from "../../backends/gateway.js";
import { reported } from "../../config/log.js";
import { Failure } from "../../contract/failure.js";
import { parseWebAddress } from "../address.js";
import type { WholePage } from "../reader.js";
import type { Extract } from "../workers/scheduler.js";
import type { ByteBudget } from "./byte-budget.js";
import { withArchive } from "./dead-link.js";
import { firstThatWorks, type Way } from "./fallback.js";
import { impatient } from "./impatient.js";
import { createSiteReader, type SitePage } from "./site-reader.js";
import { type Visit, visit } from "./visit.js";
import { type PageVisit, readWebPage } from "./web-page.js";
import { createWebsites } from "./website.js";

const MAX_REFRESHES = 5;

/** Makes the function that fetches an address and extracts the whole of it, within the time for one page. */
export function createPageLoader(
  gateway: Gateway,
  budget: ByteBudget,
): (url: URL, extract: Extract, signal: AbortSignal) => Promise<WholePage> {
  const { config, network, log } = gateway;
  const websiteOn = createWebsites(gateway);
  const sites = createSiteReader(gateway);

  /** A short link is followed only as far as a site's address, whose page may refuse. A forum is known by its page. */
  async function sitesBehind(url: URL, { website, signal }: PageVisit): Promise<SitePage[]> {
    let known: SitePage[] = [];
    const arrived = new Failure("http_error", "The redirect was not followed.");
    async function admit(target: URL): Promise<void> {
      known = sites.find(target);
      if (known.length > 0) throw arrived;
    }
    try {
      const page = await website({ url: url.href, signal, admit });
      return sites.find(new URL(page.url), page);
    } catch (error) {
      if (error !== arrived) throw error;
      return known;
    }
  }

  async function fromWebPage(url: URL, visit: PageVisit, refreshes: number): Promise<WholePage> {
    const page = await readWebPage(url, visit, config.extractor);
    if (typeof page !== "string") return page;
    if (refreshes === MAX_REFRESHES) {
      throw new Failure("http_error", `The page made more than ${MAX_REFRESHES} meta refreshes.`);
    }
    return load(parseWebAddress(page), visit, refreshes + 1);
  }

  async function load(asked: URL, given: Visit, refreshes = 0): Promise<WholePage> {
    const known = sites.find(asked);
    const network = known.some(({ site }) => site.isLastResort || site.reads)
      ? impatient(given.network)
      : given.network;
    const visit = { ...given, network, website: websiteOn(network) };
    const pages = known.length > 0 ? known : await sitesBehind(asked, visit);
    const waysOf = (isLast: boolean): Way[] =>
      pages
        .filter(({ site }) => Boolean(site.isLastResort) === isLast)
        .map((page) => ({
          ...page.site,
          preface: page.site.preface?.(page.id),
          read: () => sites.read(page, visit),
        }));
    const read = (): Promise<WholePage> => fromWebPage(pages[0]?.url ?? asked, visit, refreshes);
    const webPage: Way = { label: "The web page", reads: "page", read };
    return firstThatWorks([...waysOf(false), webPage, ...waysOf(true)], (error) => {
      visit.signal.throwIfAborted();
      return reported(error, log);
    });
  }

  return (url, extract, signal) =>
    visit(url, { network, extract, signal }, budget, (visit) => load(url, visit)).catch((error: unknown) => {
      throw error instanceof Failure ? withArchive(error, url, network) : error;
    });
}
