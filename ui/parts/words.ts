const SOURCE_NAMES: Record<string, string> = {
  searxng: "SearXNG",
  duckduckgo: "DuckDuckGo",
  web: "Instant answers",
  wikipedia: "Wikipedia",
  arxiv: "arXiv",
  hackernews: "Hacker News",
  reddit: "Reddit",
  x: "X",
  perplexity: "Perplexity",
  brave: "Brave",
  keenable: "Keenable",
  exa: "Exa",
  parallel: "Parallel",
  tavily: "Tavily",
  mwmbl: "Mwmbl",
  openalex: "OpenAlex",
  github: "GitHub",
  stackexchange: "Stack Exchange",
};

export const KNOWN_SOURCES = Object.keys(SOURCE_NAMES);

const DATE = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeZone: "UTC" });

/** Anything that is not a source's id, such as a Nitter instance, is its own name. */
export function sourceName(id: string): string {
  return Object.entries(SOURCE_NAMES).find(([known]) => known === id)?.[1] ?? id;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export const listed = (names: string[]): string => new Intl.ListFormat("en-GB").format(names);

/** The day as it was published, whatever the time zone. A bare year or month is shown as it is. */
export function dayOf(published: string | undefined): string | undefined {
  const day = Date.parse(published?.match(/^\d{4}-\d\d-\d\d/)?.[0] ?? "");
  return Number.isNaN(day) ? published : DATE.format(day);
}

/** For comparing text as people type it: without case or accents. */
export function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Whether two titles, or a title and its slug, have the same letters and digits. */
export function sameWords(one: string, other: string): boolean {
  const lettersOf = (text: string): string => folded(text).replace(/[^\p{L}\p{N}]/gu, "");
  return lettersOf(one) === lettersOf(other);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
