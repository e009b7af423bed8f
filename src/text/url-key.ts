/** Parameters that only say where a visitor came from. `ref` and `source` are absent: many sites choose content by them. */
const TRACKING =
  /^(?:utm_.*|(?:fb|g|d|ms|tw|tt|y)clid|msclkid|[gw]braid|gad_source|gclsrc|srsltid|igshid|mc_[ce]id|mkt_tok|_ga|_gl|_hsenc|_hsmi|ref_src|ref_url)$/i;

/** Other names of one site. */
const HOST_ALIASES: [RegExp, string][] = [
  [/^www\.(?=.*\.)/, ""],
  [/^([a-z-]+)\.m\.(wik[a-z]+\.org)$/, "$1.$2"],
  [/^(?:old|new|np|m)\.reddit\.com$/, "reddit.com"],
  [/^(?:mobile\.)?(?:twitter|x)\.com$/, "x.com"],
  [/^m\.youtube\.com$/, "youtube.com"],
  [/^export\.arxiv\.org$/, "arxiv.org"],
];

/** Sites where the first group of `path` names the page, and the rest of the address is decoration. */
const PAGE_IDS: { host: RegExp; path: RegExp }[] = [
  {
    host: /^arxiv\.org$/,
    path: /^\/(?:abs|pdf|html)\/(\d{4}\.\d{4,5}|[a-zA-Z.-]+\/\d{7})(?:v\d+)?(?:\.pdf)?$/,
  },
  { host: /^reddit\.com$/, path: /^(?:\/r\/[^/]+)?\/comments\/(\w+)(?:\/[^/]+)?$/ },
  { host: /^x\.com$/, path: /^\/(?:i\/web|[^/]+)\/status\/(\d+)$/ },
  {
    host: /(?:^|\.)(?:stackoverflow|stackexchange|superuser|serverfault|askubuntu)\.com$/,
    path: /^\/q(?:uestions)?\/(\d+)(?:\/[^/]+)?$/,
  },
];

/** A fragment that a script treats as a path, so that it names a different page. */
const ROUTE = /^#(?:!\/?|\/)[^/]/;

/** Gives each character one spelling. Bytes stay escaped, since old sites do not use UTF-8, and so does any syntax. */
function withPlainEscapes(text: string, plain: RegExp): string {
  return text.replace(/%[\da-f]{2}/gi, (escaped) => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return plain.test(character) ? character : escaped.toUpperCase();
  });
}

const nameOf = (parameter: string): string => parameter.split("=", 1)[0] ?? "";

/** Sorted by name only, because the order of a repeated parameter's values can matter. */
function queryKey(search: string): string {
  return withPlainEscapes(search.slice(1).replaceAll("+", " "), /[\w .~!'()*,:@/-]/)
    .split("&")
    .filter((parameter) => parameter && !TRACKING.test(nameOf(parameter)))
    .sort((one, other) => Number(nameOf(one) > nameOf(other)) - Number(nameOf(one) < nameOf(other)))
    .join("&");
}

/**
 * Equal for two addresses of the same page. It is only for comparing results: a paper's abstract and its PDF share a
 * key, so it can be neither fetched nor used to cache a page.
 */
export function urlKey(url: string): string {
  if (!URL.canParse(url)) return url.trim();
  const { protocol, hostname, port, pathname, search, hash, href } = new URL(url);
  if (protocol !== "http:" && protocol !== "https:") return href;

  const name = HOST_ALIASES.reduce(
    (host, [alias, usual]) => host.replace(alias, usual),
    hostname.replace(/\.$/, ""),
  );
  const host = port ? `${name}:${port}` : name;
  const path = withPlainEscapes(pathname, /[\w.~!'()*+,:@-]/).replace(/\/$/, "");
  const id = PAGE_IDS.find((site) => site.host.test(host))?.path.exec(path)?.[1];
  if (id) return `${host} ${id}`;
  return `${host}${path}?${queryKey(search)}${ROUTE.test(hash) ? hash : ""}`;
}
