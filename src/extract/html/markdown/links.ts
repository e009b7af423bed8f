import { isTracking } from "../../../text/tracking.js";

/** A longer address is nearly always tracking data, and would crowd out the text. */
const MAX_URL_CHARS = 2000;

/** Gives the Markdown destination for an `href`, or nothing if the link should be left as plain text. */
export type LinkResolver = (href: string | undefined) => string | undefined;

/** Keeps web and mail links, made absolute. A link to a place on the same page is of no use in Markdown. */
export function createLinkResolver(pageUrl: string | undefined, baseHref: string | undefined): LinkResolver {
  const page = parseUrl(pageUrl ?? "");
  const base = baseOf(pageUrl, baseHref);
  const samePage = `${page?.href.split("#")[0]}#`;

  return (href) => {
    if (!href || href.length > MAX_URL_CHARS || href.trimStart().startsWith("#")) return undefined;
    const url = parseUrl(href, base);
    if (!url || !/^(?:https?|mailto):$/.test(url.protocol) || url.href.startsWith(samePage)) return undefined;
    if (url.search) {
      const parameters = url.search.slice(1).split("&");
      const kept = parameters.filter((parameter) => !isTracking(parameter));
      if (kept.length < parameters.length) url.search = kept.join("&");
    }
    return toDestination(url.href);
  };
}

/** The address that a page's relative links start from. */
export function baseOf(pageUrl: string | undefined, baseHref: string | undefined): string | undefined {
  const page = parseUrl(pageUrl ?? "");
  const declared = baseHref === undefined ? undefined : parseUrl(baseHref, page?.href);
  const base = (declared?.protocol.startsWith("http") ? declared : page)?.href;
  return base && base.length <= MAX_URL_CHARS ? base : undefined;
}

export function parseUrl(url: string, base?: string): URL | undefined {
  try {
    return new URL(url, base);
  } catch {
    return undefined;
  }
}

function toDestination(url: string): string {
  const balanced = !/[()]/.test(url.replace(/\([^()]*\)/g, ""));
  return url.replace(
    balanced ? /[ <>\\`|]/g : /[ <>\\`|()]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

/** One line of a list of links. `label` is Markdown. */
export const linkLine = (label: string, url: string): string =>
  label ? `- [${label}](${url})` : `- <${url}>`;
