/** Pages are text. A link to any other kind of file is not worth a request. */
const OTHER_FILE =
  /\.(?:7z|atom|avif|bz2|css|csv|deb|dmg|docx?|epub|exe|gif|gz|ico|inv|ipynb|jar|jpe?g|json|mp[34]|msi|pdf|png|pptx?|rpm|rss|svg|tar|tgz|ttf|wasm|web[mp]|whl|woff2?|xlsx?|xml|xz|zip)$/i;
const MAX_ADDRESS_CHARS = 500;
/** How the addresses of one page may end: `page`, `page/`, `page.html`, `page/index.html`, and their Markdown twins. */
const PAGE_ENDING = /(?:\/index)?(?:\.html?)?(?:\.md)?\/?$/i;

export const folderOf = (url: URL | string): string => new URL(".", url).href;

const bareHost = ({ host }: URL): string => host.replace(/^www\./, "");

/** Sites name their own pages with and without `www.` and TLS. Such an address is given the origin of `home`. */
export function onOrigin(address: string, base: string, home: URL): URL | undefined {
  const url = address.length <= MAX_ADDRESS_CHARS ? URL.parse(address, base) : null;
  if (!url || !/^https?:$/.test(url.protocol) || bareHost(url) !== bareHost(home)) return undefined;
  const own = home.origin + url.pathname + url.search;
  return own === url.href ? url : new URL(own);
}

/** A server may read an encoded slash as a real one, and so as a way up. */
export const isUnder = (folder: string, { origin, pathname }: URL): boolean =>
  `${origin}${pathname}/`.startsWith(folder) && !/(?:\.|%2e){2}%(?:2f|5c)/i.test(pathname);

/** Makes the function that gives the page under `folder` that an address leads to, without its fragment. */
export function pagesUnder(folder: string): (address: string, base: string) => string | undefined {
  const home = new URL(folder);
  return (address, base) => {
    const url = onOrigin(address, base, home);
    return url && isUnder(folder, url) && !OTHER_FILE.test(url.pathname) ? url.href : undefined;
  };
}

/** What the addresses of one page have in common. */
export function pageKey(address: string): string {
  const [path = "", ...parameters] = address.split("?");
  return [path.replace(PAGE_ENDING, ""), ...parameters].join("?");
}

/**
 * The folder that a pick stands for, given where it led and the links there. `/docs` is a folder if pages lie under it.
 * A redirect further in may lead to a version, which is the site, or to a first chapter, which is only a part of it.
 * The links tell which.
 */
export function siteFolder(pick: URL, landing: URL, links: string[]): string {
  const others = links.flatMap((link) => onOrigin(link, landing.href, landing) ?? []);
  const pagesIn = (folder: string): number =>
    new Set(others.filter((url) => isUnder(folder, url) && url.href.length > folder.length).map(String)).size;
  const ownFolder = ({ pathname }: URL): string => {
    const named = `${landing.origin}${pathname.replace(/\/?$/, "/")}`;
    return pagesIn(named) > 0 ? named : folderOf(landing.origin + pathname);
  };
  const outer = ownFolder(pick);
  let folder = ownFolder(landing);
  if (!folder.startsWith(outer)) return folder;
  while (folder !== outer && 2 * pagesIn(folder) <= pagesIn(outer)) folder = new URL("..", folder).href;
  return folder;
}
