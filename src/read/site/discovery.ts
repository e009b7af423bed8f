// The search for a site's indexes.
import type { Failure } from "../../contract/failure.js";
import type { SiteFiles } from "./crawl-policy.js";
import type { IndexAddress } from "./generators.js";
import { addressesAfter, likeliestFirst, type Stage } from "./index-addresses.js";
import type { Entry, ListingKind } from "./indexes/listing.js";

/** The rest of a question's requests are for pages. */
const MAX_INDEXES = 14;
/** Of a site's many sitemaps or `llms.txt` files, the others wait until these have not found the answer. */
const FIRST_OF_MANY = 3;
const HAS_TEXT: ListingKind[] = ["sphinx", "mkdocs", "llms-full"];

export interface Discovery {
  /** The indexes that listed any page. */
  found: IndexAddress[];
  failures: Failure[];
  /** Whether an index was too large to take whole. */
  isCut: boolean;
  /** How many were asked for. */
  asked(): number;
  /** How many that the site names were not. */
  unread(): number;
  /** Whether the words of the pages are known, and not only their names. */
  hasText(): boolean;
  /** Looks for the indexes of a stage. It does nothing the second time. */
  discover(stage: Stage): Promise<void>;
  /** Reads the indexes that were left to wait. */
  readOn(): Promise<void>;
}

interface Site {
  files: SiteFiles;
  folder: string;
  addressesOf(stage: Stage): IndexAddress[];
  learn(entries: Entry[], index: IndexAddress): Promise<void>;
  failed(error: unknown, kept: Failure[]): void;
}

export function createDiscovery({ files, folder, addressesOf, learn, failed }: Site): Discovery {
  const asked = new Set<string>();
  const waiting: IndexAddress[] = [];

  function firstFew(addresses: IndexAddress[]): IndexAddress[] {
    const many = addresses.filter(({ kind }) => kind === "sitemap" || kind === "llms");
    const later = new Set(
      ["sitemap", "llms"].flatMap((kind) => many.filter((each) => each.kind === kind).slice(FIRST_OF_MANY)),
    );
    for (const address of later) waiting.push(address);
    return addresses.filter((address) => !later.has(address));
  }

  async function lookAt(addresses: IndexAddress[], forWords: boolean): Promise<void> {
    const fresh = addresses.filter(
      ({ url }) => !asked.has(url) && asked.size < MAX_INDEXES && asked.add(url),
    );
    // Javadoc's members lie in the same modules as its types.
    const modules = discovery.found.find((index) => index.modules)?.modules;
    const listings = await Promise.all(
      fresh.map(({ url, ...request }) =>
        files
          .index(new URL(url), { modules, ...request, folder })
          .catch((error: unknown) => failed(error, discovery.failures)),
      ),
    );
    const next: IndexAddress[][] = [];
    for (const [at, address] of fresh.entries()) {
      const { entries = [], indexes = [], isCut } = listings[at] ?? {};
      discovery.isCut ||= isCut ?? false;
      next.push(likeliestFirst(indexes, address, folder));
      if (entries.length === 0) continue;
      discovery.found.push(address);
      await learn(entries, address);
      next.push(addressesAfter(address, entries, forWords));
    }
    if (next.flat().length > 0 && !discovery.hasText()) await lookAt(firstFew(next.flat()), forWords);
  }

  const attempt = (addresses: IndexAddress[], forWords: boolean): Promise<void> =>
    lookAt(addresses, forWords).catch((error: unknown) => failed(error, discovery.failures));

  const discovery: Discovery = {
    found: [],
    failures: [],
    isCut: false,
    asked: () => asked.size,
    unread: () => new Set(waiting.map(({ url }) => url).filter((url) => !asked.has(url))).size,
    hasText: () => discovery.found.some(({ kind }) => HAS_TEXT.includes(kind)),
    discover: (stage) => attempt(firstFew(addressesOf(stage)), stage !== "types" && stage !== "members"),
    readOn: () => attempt([...waiting], true),
  };
  return discovery;
}
