/** RFC 9309 lets a reader stop here. */
const MAX_ROBOTS_LENGTH = 500 * 1024;
const MAX_SITEMAPS = 100;
const MAX_DELAY_MS = 86_400_000;

export interface RobotsRule {
  allow: boolean;
  pattern: string;
}

/** What a robots.txt says to one product. */
export interface Robots {
  rules: RobotsRule[];
  /** The pause that it asks for between requests. 0 when it asks for none. */
  delayMs: number;
  sitemaps: string[];
}

type Group = Omit<Robots, "sitemaps">;

/** One spelling for a path: reserved characters stay as they are, and of the rest only non-ASCII is encoded. */
function canonical(path: string): string {
  return path
    .replace(/[^!-~]+|["'<>`{}]/g, (text) => Buffer.from(text).toString("hex").replace(/../g, "%$&"))
    .replace(/%[\da-f]{2}/gi, (code) => {
      const character = String.fromCharCode(Number.parseInt(code.slice(1), 16));
      return /[\w.~-]/.test(character) ? character : code.toUpperCase();
    });
}

/** Only a `$` at the end is an anchor. */
const patternOf = (value: string): string => canonical(value).replace(/\$(?!$)/g, "%24");

/**
 * The rules of the groups that name `product`, or else of those for `*`. The robots-parser package copies each
 * rule for each agent, which a hostile file turns into gigabytes, so it serves only as the oracle in tests.
 */
export function parseRobots(text: string, product: string): Robots {
  const groups = new Map<string, Group>();
  const open = new Set<Group>();
  const sitemaps: string[] = [];
  let listingAgents = false;
  for (const line of text.slice(0, MAX_ROBOTS_LENGTH).split(/[\r\n]/)) {
    const [, name, rest = ""] =
      /^(user-agent|allow|disallow|crawl-delay|sitemap)\s*:([^#]*)/i.exec(line.trim()) ?? [];
    const field = name?.toLowerCase();
    const value = rest.trim();
    if (field === "user-agent") {
      if (!listingAgents) open.clear();
      listingAgents = true;
      const agent = value.toLowerCase().split(/[\s/]/, 1)[0];
      if (agent !== product && agent !== "*") continue;
      const group = groups.get(agent) ?? { rules: [], delayMs: 0 };
      groups.set(agent, group);
      open.add(group);
    } else if (field === "sitemap") {
      if (value && sitemaps.length < MAX_SITEMAPS) sitemaps.push(value);
    } else if (field === "crawl-delay") {
      // It is not in RFC 9309, so it does not end a list of agents.
      for (const group of open)
        group.delayMs = Math.min(MAX_DELAY_MS, Math.max(0, Number(value) * 1000 || 0));
    } else if (field) {
      listingAgents = false;
      if (value)
        for (const { rules } of open) rules.push({ allow: field === "allow", pattern: patternOf(value) });
    }
  }
  return { ...(groups.get(product) ?? groups.get("*") ?? { rules: [], delayMs: 0 }), sitemaps };
}

/** Taking each piece at its first place never loses a match, so nothing is tried twice. */
function matches(pattern: string, path: string): boolean {
  const [first = "", ...pieces] = (pattern.endsWith("$") ? pattern.slice(0, -1) : `${pattern}*`).split("*");
  const last = pieces.pop();
  if (last === undefined) return path === first;
  if (!path.startsWith(first)) return false;
  let position = first.length;
  for (const piece of pieces) {
    const found = path.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return path.slice(position).endsWith(last);
}

/** The longest matching pattern decides, and Allow wins a tie. */
export function isAllowed(rules: RobotsRule[], url: URL): boolean {
  // A rule can name a real `*` or `$` only as %2A or %24.
  const path = canonical(url.pathname + url.search)
    .replaceAll("*", "%2A")
    .replaceAll("$", "%24");
  const longest = (allow: boolean): number =>
    rules
      .filter((rule) => rule.allow === allow && matches(rule.pattern, path))
      .reduce((length, { pattern }) => Math.max(length, pattern.length), 0);
  return longest(true) >= longest(false);
}
