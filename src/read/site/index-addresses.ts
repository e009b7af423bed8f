import type { WholePage } from "../whole-page.js";
import { unpack } from "../whole-page.js";
import { folderOf, onOrigin } from "./folder.js";
import type { Entry, ListingKind } from "./indexes/listing.js";

/** Where an index may be. */
export interface IndexAddress {
  kind: ListingKind;
  url: string;
  suffix?: string;
}

export type Stage = "named" | "usual" | "unusual";

/** Each generator loads a script of its own from the documentation's root, which tells where that is. */
const SPHINX_ROOT = /["']([^"'\s<>]{0,300}?)_static\/(?:documentation_options|doctools)\.js/;
const MKDOCS_ROOT =
  /["']([^"'\s<>]{0,300}?)(?:search\/main\.js|assets\/javascripts\/(?:bundle|application)\.[\w.]{0,30}js)/;
const MAX_SITEMAPS = 3;

const at = (root: string, kind: ListingKind, name: string, suffix?: string): IndexAddress => ({
  kind,
  url: new URL(name, root).href,
  suffix,
});

/** Sphinx links to its own search page, or index, in the way that it links to all. */
const suffixIn = (html: string): string => (/["'/](?:search|genindex)\/["']/.test(html) ? "/" : ".html");

/** The sitemaps that are likeliest to list the folder: those named like it, and then those nearest to it. */
export function likeliestSitemaps(addresses: string[], folder: string): IndexAddress[] {
  const home = new URL(folder);
  const names = home.pathname.split("/").filter(Boolean);
  const aptness = ({ href, pathname }: URL): number =>
    names.filter((name) => pathname.split(/[/_-]|\.xml/).includes(name)).length +
    (/doc|page/.test(pathname) ? 0.5 : 0) -
    (folder.startsWith(folderOf(href)) ? 0 : 0.25);
  return addresses
    .flatMap((address) => onOrigin(address, folder, home) ?? [])
    .sort((one, other) => aptness(other) - aptness(one))
    .slice(0, MAX_SITEMAPS)
    .map(({ href }) => ({ kind: "sitemap", url: href }));
}

/** The addresses to try, in stages. Each guess costs a request, so a later stage is for when the earlier ones fall short. */
export async function indexAddresses(
  folder: string,
  front: WholePage | undefined,
  namedSitemaps: string[],
): Promise<Record<Stage, IndexAddress[]>> {
  const html = front?.source ? Buffer.from((await unpack(front.source)).body).toString("latin1") : "";
  const rootBy = (pattern: RegExp): string | undefined => {
    const path = pattern.exec(html)?.[1];
    return path === undefined
      ? path
      : onOrigin(path || ".", front?.finalUrl ?? folder, new URL(folder))?.href;
  };
  const [sphinx, mkdocs] = [rootBy(SPHINX_ROOT), rootBy(MKDOCS_ROOT)];
  const root = sphinx ?? mkdocs ?? folder;
  const host = new URL("/", folder).href;
  // A manual often starts one level down, as in /docs/, however deep the pick is.
  const section = new URL(/^\/(?:[^/]+\/)?/.exec(new URL(folder).pathname)?.[0] ?? "/", host).href;
  const sphinxIndex = at(root, "sphinx", "searchindex.js", suffixIn(html));
  const mkdocsIndex = at(root, "mkdocs", "search/search_index.json");
  const inventory = at(root, "inventory", "objects.inv");
  const sitemaps = likeliestSitemaps(namedSitemaps, folder);
  return {
    named: sphinx ? [sphinxIndex] : mkdocs ? [mkdocsIndex] : [],
    usual: [
      ...(sphinx ? [inventory] : []),
      at(root, "llms", "llms.txt"),
      ...(sitemaps.length > 0 ? sitemaps : [at(root, "sitemap", "sitemap.xml")]),
    ],
    unusual: [
      at(section, "llms", "llms.txt"),
      at(host, "llms", "llms.txt"),
      at(root, "llms-full", "llms-full.txt"),
      at(root, "sitemap", "sitemap.xml"),
      at(host, "sitemap", "sitemap.xml"),
      mkdocsIndex,
      inventory,
      ...(html.includes("sitemap-index.xml") ? [at(root, "sitemap", "sitemap-index.xml")] : []),
    ],
  };
}

/** The addresses that an index which was found points to. */
export function addressesAfter({ kind, url }: IndexAddress, entries: Entry[]): IndexAddress[] {
  if (kind === "llms") return [at(url, "llms-full", "llms-full.txt")];
  if (kind !== "inventory") return [];
  return [
    at(url, "sphinx", "searchindex.js", entries.some((entry) => entry.url.endsWith(".html")) ? ".html" : "/"),
  ];
}
