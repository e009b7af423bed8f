import { withSheetInQuery } from "../backends/google-docs/addresses.js";
import { Failure } from "../contract/failure.js";
import { stripInvisible } from "../text/clean.js";
import { withoutLogin } from "../text/login.js";

export const MAX_URL_CHARS = 8192;

/** A scheme, but not the host in `example.com:8080/path`. */
const SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;
/** Without its prefix, a DOI would pass for an IP address with a path. */
const DOI = /^(?:doi:\s*)?(10\.\d{4,9}\/\S+)$/i;
const FILE_PATH = /^(?:\/(?!\/)|[.~\\])/;
/** Models often pass a result's id or number in place of its url. */
const BARE_WORD = /^(?!localhost$)[\p{L}\p{N}_-]+$/iu;
/** Servers on such hosts seldom have a certificate. */
const PLAIN_HOST = /^(?:localhost|[\d.]+|\[.*\])$/;

const badAddress = (message: string): Failure =>
  new Failure("invalid_input", message, {
    nextStep: "Give a result's url, or a full http or https address.",
  });

function withScheme(address: string): URL | null {
  if (SCHEME.test(address)) return URL.parse(address);
  const rest = address.replace(/^\/\//, "");
  const plain = URL.parse(`http://${rest}`);
  const isPlain = plain && (PLAIN_HOST.test(plain.hostname) || /^[^/?#]*:(?!8?443\b)\d/.test(rest));
  return isPlain && plain.port !== "443" ? plain : URL.parse(`https://${rest}`);
}

/** A web address, as people paste it: with spaces, in angle brackets, quotes or a Markdown link, or with no scheme. */
export function parseWebAddress(given: string): URL {
  if (given.length > MAX_URL_CHARS) throw badAddress(`The URL is longer than ${MAX_URL_CHARS} characters.`);
  const address = stripInvisible(given)
    .trim()
    .replace(/^\[[^\]]*\]\((.*)\)$/s, "$1")
    .replace(/^[<"'`](.*)[>"'`]$/s, "$1")
    .trim();
  if (!address) {
    throw new Failure("invalid_input", "no url", {
      nextStep:
        'Pass the result\'s url, as in {"picks": ["https://example.com/page"]}. An id or a title alone names no page.',
    });
  }
  const doi = DOI.exec(address)?.[1];
  if (doi) return new URL(`https://doi.org/${doi.replace(/[?#]/g, encodeURIComponent)}`);
  if (FILE_PATH.test(address)) throw badAddress("This is a path, and only web addresses can be read.");
  if (BARE_WORD.test(address)) throw badAddress("This is an id or a word, not a URL.");
  const url = withScheme(address);
  if (!url) throw badAddress("This is not a valid URL.");
  if (!/^https?:$/.test(url.protocol)) throw badAddress("Only http and https addresses can be read.");
  return withSheetInQuery(url);
}

/** An address as it was given, for a result or a message. One with a login comes back without it. */
export function shownAddress(given: string): string {
  if (!given.includes("@") || given.startsWith("mailto:")) return given;
  try {
    const url = parseWebAddress(given);
    return url.username || url.password ? withoutLogin(url).href : given;
  } catch {
    // A password with a bare # or / in it makes the address invalid, and could end at any @.
    return (/^\W?[a-z]+:\/\//i.exec(given)?.[0] ?? "") + given.slice(given.lastIndexOf("@") + 1);
  }
}

/** A script may treat a fragment as a path, as in `#/guide?id=install`. That names a page, and a place in it. */
const ROUTE = /^#[!/]/;

/** The address that is loaded and cached: without its fragment, unless that is a route. */
export const pageAddress = (url: URL): URL =>
  ROUTE.test(url.hash) ? url : Object.assign(new URL(url), { hash: "" });

/**
 * The place that an address leads to in its page. `finalUrl` has a route when the page was found by it, and a fragment
 * when a redirect gave one, as that of a short link to an answer does.
 */
export function fragmentOf({ hash }: URL, finalUrl: string): string {
  const finalHash = URL.parse(finalUrl)?.hash ?? "";
  if (!ROUTE.test(finalHash)) return (hash || finalHash).slice(1);
  return ROUTE.test(hash) ? (/[?&]id=([^&]*)/.exec(hash)?.[1] ?? "") : hash.slice(1);
}

/** The address of a page, or of an anchor in it. A route stays, since without it the address is another page's. */
export function placeIn(finalUrl: string, anchor: string | undefined): string {
  const [page = "", ...fragment] = finalUrl.split("#");
  if (!ROUTE.test(`#${fragment[0]}`)) return anchor ? `${page}#${anchor}` : page;
  return anchor && !fragment[0]?.includes("?") ? `${finalUrl}?id=${anchor}` : finalUrl;
}
