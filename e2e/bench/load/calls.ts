import { CLIENT_CAPABILITIES_META_KEY, PROTOCOL_VERSION_META_KEY } from "@modelcontextprotocol/server";
import { http, type RequestHandler } from "msw";
import { typed } from "../../../fixtures/pages/handlers.js";
import { sitePage } from "../../../fixtures/pages/html.js";
import { buildPdf } from "../../../fixtures/pages/pdf.js";

const MODERN_VERSION = "2026-07-28";
const SITES = 23;
const TAGS_PER_PART = 18;

/** A constructed page. As in real ones, script makes up the bytes that the markup does not. */
function pageOf(kilobytes: number, tags: number): Buffer {
  let article = "";
  for (let part = 1; part * TAGS_PER_PART <= tags; part++) {
    article += `<h2>Station ${part}</h2><div class="section"><p>The tide at <a href="/stations/${part}">station ${part}</a> rises
for six hours and falls for six more, and its range is <em>greatest</em> near the new and the full moon. Pilots wait for
the flood before they bring a deep ship over the bar.</p><ul><li>High water: ${part % 12} o’clock</li><li>Range:
<code>${part % 7}.5 m</code></li></ul></div>\n`;
  }
  const script = "".padEnd(kilobytes * 1000 - article.length, 'track({"station":7,"metres":4.2});');
  return Buffer.from(sitePage("Tide stations", article, `<script>${script}</script>`));
}

const pdfPage = (page: number): string[] =>
  Array.from({ length: 40 }, (_, line) => `Line ${line} of page ${page} gives the time of high water.`);

/** In bytes and in tags, about the median, the 90th percentile and the largest of 499 real pages. */
const BODIES = {
  small: ["text/html", pageOf(150, 1900)],
  medium: ["text/html", pageOf(600, 5500)],
  large: ["text/html", pageOf(3000, 20_000)],
  pdf: ["application/pdf", buildPdf(Array.from({ length: 10 }, (_, page) => pdfPage(page)))],
} as const;

export const loadPageHandlers: RequestHandler[] = Object.entries(BODIES).map(([size, [type, body]]) =>
  http.get(`https://*.example/${size}/:page`, () => typed(type, body)),
);

export interface Kind {
  name: string;
  /** How many calls of every hundred are of this kind. */
  share: number;
  /** The tool and its arguments, or nothing to list the tools. */
  params(call: number): { name?: string; arguments?: object };
}

const search = (query: string) => ({ name: "search", arguments: { query, sources: ["searxng"] } });
const read = (size: keyof typeof BODIES, page: number, query?: string) => ({
  name: "delve_sources",
  arguments: { picks: [`https://site${page % SITES}.example/${size}/${page}`], query },
});

/** A call's number in its query or URL keeps it out of the cache. */
export const KINDS: Kind[] = [
  { name: "search", share: 35, params: (call) => search(`tide tables ${call}`) },
  { name: "search, repeated", share: 10, params: () => search("tide tables") },
  { name: "read 150 KB", share: 22, params: (call) => read("small", call) },
  {
    name: "read 150 KB for a query",
    share: 10,
    params: (call) => read("small", call, "range at station 40"),
  },
  { name: "read 150 KB, repeated", share: 10, params: () => read("small", 0) },
  { name: "read 600 KB", share: 5, params: (call) => read("medium", call) },
  { name: "read 3 MB", share: 2, params: (call) => read("large", call) },
  { name: "read a PDF of 10 pages", share: 1, params: (call) => read("pdf", call) },
  { name: "list the tools", share: 5, params: () => ({}) },
];

const HUNDRED = KINDS.flatMap((kind) => Array<Kind>(kind.share).fill(kind));

/** 37 shares no factor with 100, so each hundred calls hold every place once, well mixed. */
export const kindOf = (call: number): Kind => HUNDRED[(call * 37) % HUNDRED.length] as Kind;

/** The body and the headers of a call, in the 2025 protocol or the modern one. */
export function requestFor(
  call: number,
  modern: boolean,
): { message: object; headers: Record<string, string> } {
  const params = kindOf(call).params(call);
  const method = params.name ? "tools/call" : "tools/list";
  const message = { jsonrpc: "2.0", id: call, method, params };
  if (!modern) return { message, headers: {} };
  const _meta = { [PROTOCOL_VERSION_META_KEY]: MODERN_VERSION, [CLIENT_CAPABILITIES_META_KEY]: {} };
  return {
    message: { ...message, params: { ...params, _meta } },
    headers: {
      "mcp-protocol-version": MODERN_VERSION,
      "mcp-method": method,
      ...(params.name && { "mcp-name": params.name }),
    },
  };
}
