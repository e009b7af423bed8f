import { folderOf, onOrigin } from "./folder.js";
import { type Front, GENERATORS, type IndexAddress } from "./generators.js";
import { modulesIn } from "./indexes/javadoc.js";
import type { Entry } from "./indexes/listing.js";

export type Stage = "named" | "types" | "members" | "usual" | "unusual";

const under =
  (root: string): Front["at"] =>
  (kind, path, more) => ({ kind, url: URL.parse(path, root)?.href ?? root, ...more });

/** The indexes that another names, on the site's origin. Those named like the folder come first, and then those nearest to it. */
export function likeliestFirst(addresses: string[], from: IndexAddress, folder: string): IndexAddress[] {
  const home = new URL(folder);
  const names = home.pathname.split("/").filter(Boolean);
  const aptness = ({ href, pathname }: URL): number =>
    names.filter((name) => pathname.split(/[/_-]|\.xml/).includes(name)).length +
    (/doc|page/.test(pathname) ? 0.5 : 0) -
    (folder.startsWith(folderOf(href)) ? 0 : 0.25);
  return addresses
    .flatMap((address) => onOrigin(address, from.url, home) ?? [])
    .sort((one, other) => aptness(other) - aptness(one))
    .map(({ href }) => ({ kind: from.kind, url: href }));
}

/** The addresses to try, in stages. Each guess costs a request, so a later stage is for when the earlier ones fall short. */
export function indexAddresses(
  folder: string,
  { url, html }: { url: string; html: string },
  namedSitemaps: string[],
  initials: string,
): Record<Stage, IndexAddress[]> & { joined?: string } {
  const home = new URL(folder);
  const generator = GENERATORS.find(({ mark }) => mark.test(html));
  const way = generator?.mark.exec(html)?.[1]?.replace(/[^/]$/, "$&/");
  const root = (generator && onOrigin(way || ".", url, home)?.href) ?? folder;
  const at = under(root);
  const own = generator?.indexes({ at, html, initials }) ?? {};
  const { named = [], types = [], members = [], usual = [] } = own;
  const host = new URL("/", folder).href;
  // A manual often starts one level down, as in /docs/, however deep the pick is.
  const section = new URL(/^\/(?:[^/]+\/)?/.exec(home.pathname)?.[0] ?? "/", host).href;
  const sitemap = at("sitemap", "sitemap.xml");
  const sitemaps = likeliestFirst(namedSitemaps, sitemap, folder);
  return {
    named: named.filter(({ url }) => url.startsWith(host)),
    types,
    members,
    joined: own.joined && at("links", own.joined).url,
    usual: [...usual, at("llms", "llms.txt"), ...(sitemaps.length > 0 ? sitemaps : [sitemap])],
    unusual: [
      under(section)("llms", "llms.txt"),
      under(host)("llms", "llms.txt"),
      at("llms-full", "llms-full.txt"),
      sitemap,
      under(host)("sitemap", "sitemap.xml"),
      ...(generator ? [] : [at("mkdocs", "search/search_index.json"), at("inventory", "objects.inv")]),
      ...(html.includes("sitemap-index.xml") ? [at("sitemap", "sitemap-index.xml")] : []),
    ],
  };
}

/** The addresses that an index which was found points to. `forWords` is false while only a name is looked up. */
export function addressesAfter(
  { kind, url }: IndexAddress,
  entries: Entry[],
  forWords: boolean,
): IndexAddress[] {
  const at = under(url);
  if (kind === "llms") return [at("llms-full", "llms-full.txt")];
  if (url.endsWith("/package-search-index.js"))
    return [at("javadoc", "type-search-index.js", { modules: modulesIn(entries, folderOf(url)) })];
  if (kind !== "inventory" || !forWords) return [];
  return [
    at("sphinx", "searchindex.js", {
      suffix: entries.some((entry) => entry.url.endsWith(".html")) ? ".html" : "/",
    }),
  ];
}
