import { parseHtml } from "./dom/parse.js";

/** A page with text of its own is left only if a browser would leave it at once. */
const MAX_PROMPT_DELAY_SECONDS = 1;
/** Longer delays belong to session time-outs and slide shows. */
const MAX_DELAY_SECONDS = 30;

const REFRESH_ATTRIBUTE = /http-equiv\s*=\s*["']?refresh/i;
const REFRESH_CONTENT = /^([\d.]+)[\s;,]+(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.+))/is;

/** The other address to which a meta refresh sends the visitor. */
export function refreshTarget(html: string, url: string, isThin: boolean): string | undefined {
  const position = html.search(REFRESH_ATTRIBUTE);
  if (position < 0) return undefined;
  const { meta, baseHref = "" } = parseHtml(html);
  const [, delay, ...spellings] = REFRESH_CONTENT.exec(meta.get("refresh")?.trim() ?? "") ?? [];
  const address = spellings.find(Boolean);
  if (!address || Number(delay) > (isThin ? MAX_DELAY_SECONDS : MAX_PROMPT_DELAY_SECONDS)) return undefined;

  // Full pages send visitors without scripts to a notice that asks for them.
  const before = html.slice(0, position).toLowerCase();
  if (!isThin && before.lastIndexOf("<noscript") > before.lastIndexOf("</noscript")) return undefined;

  const target = URL.parse(address, URL.parse(baseHref, url || undefined)?.href);
  // A full page may also try to open an app.
  if (!target || (!isThin && !/^https?:$/.test(target.protocol))) return undefined;
  target.hash = "";
  return target.href === url ? undefined : target.href;
}
