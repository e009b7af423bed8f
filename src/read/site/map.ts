import { escapeLabel } from "../../extract/html/markdown/escape.js";
import { linkLine } from "../../extract/html/markdown/links.js";
import { withoutLogin } from "../../text/login.js";
import type { WholePage } from "../whole-page.js";
import { toWholePage } from "../whole-page.js";
import type { Known } from "./catalogue.js";
import { type Context, type CrawlState, startCrawl } from "./crawl-state.js";
import { AT_ONCE } from "./limits.js";
import { siteNotes, withoutBrowser } from "./notes.js";

/** Without an index, the pages that list others are read, and then others in the order in which they were met. */
async function explore(site: CrawlState, first: WholePage[]): Promise<number> {
  let [pages, count] = [first, first.length];
  for (;;) {
    for (const page of pages) {
      await site.follow(page, "text");
      await site.follow(page, "menus");
    }
    const unread = site.indexes.found.length > 0 ? [] : site.pages().filter(({ isTried }) => !isTried);
    const worth = ({ hub, url }: Known): number => hub - Number(url.includes("?"));
    const next = unread.sort((one, other) => worth(other) - worth(one)).slice(0, AT_ONCE);
    if (next.length === 0 || !site.isOpen()) return count;
    const read = await Promise.all(next.map((known) => (site.isOpen() ? site.read(known) : undefined)));
    pages = read.filter((page) => page !== undefined);
    count += pages.length;
  }
}

/** Brackets in an address would end the link. */
const destination = (url: string): string => url.replaceAll("(", "%28").replaceAll(")", "%29");

/** The site's titles and addresses, as a page that can be read in parts. */
export async function mapSite(pick: URL, context: Context): Promise<WholePage> {
  const site = await startCrawl(pick, context);
  for (const stage of ["named", "usual", "unusual"] as const)
    if (site.indexes.found.length === 0) await site.indexes.discover(stage);
  await site.indexes.readOn();
  const { front } = site;
  if (site.indexes.found.length === 0 && !("markdown" in front)) throw withoutBrowser(front);
  const pagesRead = await explore(site, "markdown" in front ? [front] : []);
  const lines = site.pages().map(({ title, url }) => linkLine(escapeLabel(title), destination(url)));
  const { title, finalUrl } = "markdown" in front ? front : { title: "", finalUrl: withoutLogin(pick).href };
  return toWholePage(finalUrl, { title, markdown: lines.join("\n") }, siteNotes(site, context, pagesRead));
}
