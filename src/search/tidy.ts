import type { Hit } from "../backends/source.js";
import type { Answer, Infobox, ResultExtra } from "../contract/generated/types.js";
import { oneLine, shorten, stripInvisible } from "../text/clean.js";

const MAX_TITLE_LENGTH = 160;
const MAX_SNIPPET_LENGTH = 300;
const MAX_INFOBOX_LENGTH = 1000;
/** For each list in an infobox. */
const MAX_INFOBOX_ROWS = 12;

const line = (text: string, maxLength: number): string => shorten(oneLine(text), maxLength);

/** Authors, tags and the like come from the web too. Only Perplexity's answer keeps its lines. */
function tidyExtra({ answer, ...details }: ResultExtra): ResultExtra {
  const tidy = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(tidy);
    return typeof value === "string" ? oneLine(value) : value;
  };
  const entries = Object.entries(details).filter(([, value]) => value !== undefined);
  return {
    ...Object.fromEntries(entries.map(([name, value]) => [name, tidy(value)])),
    ...(answer !== undefined && { answer: stripInvisible(answer) }),
  };
}

/** A copy that is safe to show, with its text uncut. */
export function cleanHit({ title, url, snippet, published, extra = {} }: Hit): Hit {
  return {
    title: oneLine(title) || oneLine(url),
    url,
    snippet: oneLine(snippet),
    extra: tidyExtra(extra),
    ...(published && { published }),
  };
}

/** A copy that is safe to show, and of the size that a list allows. */
export function tidyHit(hit: Hit): Hit {
  const clean = cleanHit(hit);
  return {
    ...clean,
    title: shorten(clean.title, MAX_TITLE_LENGTH),
    snippet: shorten(clean.snippet, MAX_SNIPPET_LENGTH),
  };
}

/** Uncut, as it may be Perplexity's. */
export function tidyAnswer({ text, url }: Answer): Answer {
  return { text: stripInvisible(text), ...(url && { url }) };
}

export function tidyInfobox({ title, content, url, attributes, links }: Infobox): Infobox {
  return {
    title: line(title, MAX_TITLE_LENGTH),
    content: line(content, MAX_INFOBOX_LENGTH),
    ...(url && { url }),
    ...(attributes && {
      attributes: attributes.slice(0, MAX_INFOBOX_ROWS).map(({ label, value }) => ({
        label: line(label, MAX_TITLE_LENGTH),
        value: line(value, MAX_SNIPPET_LENGTH),
      })),
    }),
    ...(links && {
      links: links
        .slice(0, MAX_INFOBOX_ROWS)
        .map((link) => ({ title: line(link.title, MAX_TITLE_LENGTH), url: link.url })),
    }),
  };
}
