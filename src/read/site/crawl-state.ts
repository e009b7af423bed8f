import type { Log } from "../../config/log.js";
import { reported } from "../../config/log.js";
import { Failure } from "../../contract/failure.js";
import type { Question } from "../../text/question.js";
import { Forbidden } from "../fetch/politeness.js";
import { Textless, unpack, type WholePage } from "../whole-page.js";
import { inOwnTurn } from "../workers/turns.js";
import { type Catalogue, createCatalogue, type Known, type Observer } from "./catalogue.js";
import type { SiteFiles } from "./crawl-policy.js";
import { createDiscovery, type Discovery } from "./discovery.js";
import { createEditions, isAmong } from "./editions.js";
import { folderOf, siteFolder } from "./folder.js";
import { indexAddresses } from "./index-addresses.js";
import type { Entry } from "./indexes/listing.js";
import { MAX_REQUESTS } from "./limits.js";
import { describedLinks } from "./links.js";

/** Entries are taken in over several turns of the event loop, with about this much text in each. */
const TURN_CHARS = 200_000;
const ENTRY_CHARS = 200;
/** A forbidden page costs no request, but a site of nothing else must not be gone through page by page. */
const FORBIDDEN_COST = 0.25;
/** Where robots.txt asks for a longer pause than this, there is no time for guesses. */
const MAX_DELAY_FOR_GUESSES_MS = 2000;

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
  indexes: Discovery;
  /** What went wrong with pages. `HeldBack` marks those that were not asked for. */
  failures: Failure[];
  delayMs: number;
  /** The folders of the other versions and languages. */
  otherEditions(): string[];
  /** The known pages of the picked edition. */
  pages(): Known[];
  /** Whether the question may go on. */
  isOpen(): boolean;
  /** Gives nothing for a page that fails, or that turns out to be one that was read. */
  read(known: Known): Promise<WholePage | undefined>;
  /** Learns the links in a page's main text, or those of its menus too. */
  follow(page: WholePage, part: "text" | "menus"): Promise<void>;
}

const charsIn = ({ labels = [], texts = [], symbols = [] }: Entry): number =>
  [...labels, ...texts, ...symbols].reduce(
    (sum, { length }) => sum + length,
    ENTRY_CHARS + 20 * labels.length,
  );

const noTurnInTime = ({ host }: URL, delayMs: number): Failure =>
  new Failure(
    "timeout",
    `The page was not read in time. The robots.txt of ${host} asks for ${delayMs / 1000} s between requests.`,
    {
      nextStep: "Ask again later, or pick single pages without scope.",
    },
  );

/** What tells which generator made a page. An empty shell has it too. */
async function markupOf(front: WholePage | Failure): Promise<string> {
  const document =
    front instanceof Textless
      ? front.document
      : "source" in front && front.source && (await unpack(front.source));
  return document ? Buffer.from(document.body).toString("latin1") : "";
}

/** Reads the pick's page, which settles where the site is. Rejects when robots.txt cannot be had. */
export async function startCrawl(
  pick: URL,
  context: Context,
  question?: Question,
  observe?: Observer,
): Promise<CrawlState> {
  const { files, log, signal, step } = context;
  const own = await files.robots(pick);
  // A person chose this address, so it may lead anywhere.
  const front = await files.page(pick).catch((error: unknown) => reported(error, log));
  if (signal.aborted && own.delayMs > 0) throw noTurnInTime(pick, own.delayMs);
  signal.throwIfAborted();
  const page = "markdown" in front ? front : undefined;
  const landing = new URL(page?.finalUrl ?? (front instanceof Textless ? front.document.url : pick));
  const links = page ? (await files.menus(page, `${landing.origin}/`)).entries : [];
  const folder = page
    ? siteFolder(
        pick,
        landing,
        [...links, ...(page.source ? [] : describedLinks(page.markdown))].map(({ url }) => url),
      )
    : folderOf(landing.origin + landing.pathname.replace(/\/[^/.]+$/, "$&/"));
  const { sitemaps, delayMs } = await files.robots(landing);
  const initials = (question?.symbols ?? []).map(({ path }) => path.at(-1)?.[0]?.toLowerCase()).join("");
  const addresses = indexAddresses(
    folder,
    { url: landing.href, html: await markupOf(front) },
    sitemaps,
    initials,
  );
  const catalogue = createCatalogue(folder, landing, observe);
  const editions = createEditions(folder, page, question?.words.map(({ typed }) => typed) ?? []);
  const read = new Set<Known>();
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

  const indexes = createDiscovery({
    files,
    folder,
    failed,
    addressesOf: (stage) =>
      stage.endsWith("usual") && delayMs > MAX_DELAY_FOR_GUESSES_MS ? [] : addresses[stage],
    learn(entries, { url }): Promise<void> {
      step(`Read the index ${new URL(url).pathname}`);
      return learn(entries, url);
    },
  });

  /** Notes where a page turned out to be. False if that is a page that was read before. */
  function arrive(page: WholePage): boolean {
    const known = catalogue.add({ url: page.finalUrl }, page.finalUrl);
    if (known && read.has(known)) return false;
    if (known) read.add(Object.assign(known, { isTried: true, title: page.title || known.title }));
    editions.confirm(page);
    step(`Read ${page.title || page.finalUrl}`);
    return true;
  }

  const site: CrawlState = {
    folder,
    catalogue,
    front,
    indexes,
    failures: [],
    delayMs,
    otherEditions: () => editions.others(catalogue.pages),
    pages(): Known[] {
      const others = site.otherEditions();
      return [...catalogue.pages.values()].filter(
        ({ url }) => !isAmong(others, url) && url !== addresses.joined,
      );
    },
    // Pages from the cache count too, so that a question gets the same answer each time.
    isOpen: () =>
      !signal.aborted &&
      !files.crawl.refusal &&
      Math.max(files.crawl.requests, tries + indexes.asked() + 1) < MAX_REQUESTS,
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
