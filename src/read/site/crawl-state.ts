import type { Log } from "../../config/log.js";
import { reported } from "../../config/log.js";
import { Failure } from "../../contract/failure.js";
import { Forbidden } from "../fetch/politeness.js";
import type { WholePage } from "../whole-page.js";
import { inOwnTurn } from "../workers/turns.js";
import { type Catalogue, createCatalogue, type Known, type Observer } from "./catalogue.js";
import type { SiteFiles } from "./crawl-policy.js";
import { folderOf, siteFolder } from "./folder.js";
import {
  addressesAfter,
  type IndexAddress,
  indexAddresses,
  likeliestSitemaps,
  type Stage,
} from "./index-addresses.js";
import type { Entry, ListingKind } from "./indexes/listing.js";
import { MAX_REQUESTS } from "./limits.js";
import { describedLinks } from "./links.js";

/** Entries are taken in over several turns of the event loop, with about this much text in each. */
const TURN_CHARS = 200_000;
const ENTRY_CHARS = 200;
/** The rest of a question's requests are for pages. */
const MAX_INDEXES = 14;
/** A forbidden page costs no request, but a site of nothing else must not be gone through page by page. */
const FORBIDDEN_COST = 0.25;
/** Where robots.txt asks for a longer pause than this, there is no time for guesses. */
const MAX_DELAY_FOR_GUESSES_MS = 2000;
const HAS_TEXT: ListingKind[] = ["sphinx", "mkdocs", "llms-full"];

export interface Context {
  files: SiteFiles;
  log: Log;
  /** Aborts when the time is up, or the call is cancelled. */
  signal: AbortSignal;
  /** Reports a step as progress. */
  step(message: string): void;
}

/** What one question has learnt of a site, and the ways to learn more. Once it is open, nothing in it rejects. */
export interface CrawlState {
  folder: string;
  catalogue: Catalogue;
  /** The pick's own page, or why it could not be read. */
  front: WholePage | Failure;
  /** The indexes that listed any page. */
  indexes: IndexAddress[];
  /** What went wrong with pages. `HeldBack` marks those that were not asked for. */
  failures: Failure[];
  indexFailures: Failure[];
  /** Whether an index was too large to take whole. */
  isCut: boolean;
  delayMs: number;
  /** Whether the words of the pages are known, and not only their names. */
  hasText(): boolean;
  /** Whether the question may go on. */
  isOpen(): boolean;
  /** Looks for the indexes of a stage. It does nothing the second time. */
  discover(stage: Stage): Promise<void>;
  /** Gives nothing for a page that fails, or that turns out to be one that was read. */
  read(known: Known): Promise<WholePage | undefined>;
  /** Learns the links in a page's main text, or those of its menus too. */
  follow(page: WholePage, part: "text" | "menus"): Promise<void>;
}

const charsIn = ({ labels = [], texts = [] }: Entry): number =>
  [...labels, ...texts].reduce((sum, { length }) => sum + length, ENTRY_CHARS + 20 * labels.length);

const noTurnInTime = ({ host }: URL, delayMs: number): Failure =>
  new Failure(
    "timeout",
    `The page was not read in time. The robots.txt of ${host} asks for ${delayMs / 1000} s between requests.`,
    {
      nextStep: "Ask again later, or pick single pages without scope.",
    },
  );

/** Reads the pick's page, which settles where the site is. Rejects when robots.txt cannot be had. */
export async function startCrawl(pick: URL, context: Context, observe?: Observer): Promise<CrawlState> {
  const { files, log, signal, step } = context;
  const own = await files.robots(pick);
  // A person chose this address, so it may lead anywhere.
  const front = await files.page(pick).catch((error: unknown) => reported(error, log));
  if (signal.aborted && own.delayMs > 0) throw noTurnInTime(pick, own.delayMs);
  signal.throwIfAborted();
  const page = "markdown" in front ? front : undefined;
  const landing = new URL(page?.finalUrl ?? pick);
  const links = page ? (await files.menus(page, `${landing.origin}/`)).entries : [];
  const folder = page
    ? siteFolder(
        pick,
        landing,
        [...links, ...(page.source ? [] : describedLinks(page.markdown))].map(({ url }) => url),
      )
    : folderOf(landing.origin + landing.pathname.replace(/\/[^/.]+$/, "$&/"));
  const { sitemaps, delayMs } = await files.robots(landing);
  const addresses = await indexAddresses(folder, page, sitemaps);
  const catalogue = createCatalogue(folder, observe);
  const [asked, read] = [new Set<string>(), new Set<Known>()];
  let tries = 1;

  async function learn(entries: Entry[], from: string): Promise<void> {
    for (let at = 0; at < entries.length; ) {
      await inOwnTurn(() => {
        for (let chars = 0, entry = entries[at]; entry && chars < TURN_CHARS; entry = entries[++at]) {
          catalogue.add(entry, from);
          chars += charsIn(entry);
        }
      }, signal);
    }
  }

  /** A failure ends only the step that met it. It is kept for the notes, unless the question is over anyway. */
  function failed(error: unknown, kept: Failure[] = site.failures): void {
    if (!signal.aborted) kept.push(reported(error, log));
  }

  async function lookAt(stage: IndexAddress[]): Promise<void> {
    const fresh = stage.filter(({ url }) => !asked.has(url) && asked.size < MAX_INDEXES && asked.add(url));
    const listings = await Promise.all(
      fresh.map(({ kind, url, suffix }) =>
        files
          .index(new URL(url), { kind, folder, suffix })
          .catch((error: unknown) => failed(error, site.indexFailures)),
      ),
    );
    const next: IndexAddress[] = [];
    for (const [at, address] of fresh.entries()) {
      const { entries = [], sitemaps = [], isCut } = listings[at] ?? {};
      site.isCut ||= isCut ?? false;
      next.push(...likeliestSitemaps(sitemaps, folder));
      if (entries.length === 0) continue;
      site.indexes.push(address);
      step(`Read the index ${new URL(address.url).pathname}`);
      await learn(entries, address.url);
      next.push(...addressesAfter(address, entries));
    }
    if (next.length > 0 && !site.hasText()) await lookAt(next);
  }

  /** Notes where a page turned out to be. False if that is a page that was read before. */
  function arrive(page: WholePage): boolean {
    const known = catalogue.add({ url: page.finalUrl }, page.finalUrl);
    if (known && read.has(known)) return false;
    if (known) read.add(Object.assign(known, { isTried: true, title: page.title || known.title }));
    step(`Read ${page.title || page.finalUrl}`);
    return true;
  }

  const site: CrawlState = {
    folder,
    catalogue,
    front,
    indexes: [],
    failures: [],
    indexFailures: [],
    isCut: false,
    delayMs,
    hasText: () => site.indexes.some(({ kind }) => HAS_TEXT.includes(kind)),
    // Pages from the cache count too, so that a question gets the same answer each time.
    isOpen: () =>
      !signal.aborted &&
      !files.crawl.refusal &&
      Math.max(files.crawl.requests, tries + asked.size + 1) < MAX_REQUESTS,
    discover: (stage) =>
      lookAt(stage === "named" || delayMs <= MAX_DELAY_FOR_GUESSES_MS ? addresses[stage] : []).catch(failed),
    async read(known): Promise<WholePage | undefined> {
      known.isTried = true;
      tries++;
      try {
        const page = await files.page(new URL(known.url), folder);
        return arrive(page) ? page : undefined;
      } catch (error) {
        failed(error);
        if (error instanceof Forbidden) tries -= 1 - FORBIDDEN_COST;
        return undefined;
      }
    },
    async follow(page, part): Promise<void> {
      try {
        const entries =
          part === "text"
            ? await inOwnTurn(() => describedLinks(page.markdown), signal)
            : (await files.menus(page, `${landing.origin}/`)).entries;
        await learn(entries, page.finalUrl);
      } catch (error) {
        failed(error);
      }
    },
  };
  if (page) arrive(page);
  const picked = catalogue.add({ url: pick.href }, landing.href);
  if (picked) picked.isTried = true;
  await learn(links, landing.href).catch(failed);
  return site;
}
