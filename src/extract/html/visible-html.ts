import { escapeUTF8 } from "entities";
import { cleanTree } from "./clean/clean.js";
import { parseHtml } from "./dom/parse.js";
import { isElement, type Node, setOf, textOf } from "./dom/tree.js";
import { baseOf, parseUrl } from "./markdown/links.js";

/** Nothing that hides is among them, or the other extractor would drop the panels that cleaning opened. */
const KEPT_ATTRIBUTES = setOf(
  "alt colspan data-lang data-language href itemprop lang reversed role rowspan src start title type value",
);
const VOID_TAGS = setOf("br col hr img wbr");
const OWN_TAGS = new Map(
  Object.entries({
    layout: "table",
    streamed: "div",
    "stand-in": "div",
    "inline-note": "span",
    "shadow-root": "div",
  }),
);

/** The cleaned page as HTML again, so that another extractor gets no planted text, and loses no formula or tab. */
export function visibleHtml(html: string, url: string): string {
  const page = parseHtml(html);
  cleanTree(page);
  const base = baseOf(url, page.baseHref);

  const write = (node: Node): string => {
    if (!isElement(node)) return escapeUTF8(node);
    if (node.tag === "math") {
      const mark = node.attributes.display === "block" ? "$$" : "$";
      return `<span class="math">${escapeUTF8(mark + textOf(node) + mark)}</span>`;
    }
    const tag = OWN_TAGS.get(node.tag) ?? (/^[a-z][a-z\d-]*$/.test(node.tag) ? node.tag : "span");
    const kept = Object.entries(node.attributes).filter(([name]) => KEPT_ATTRIBUTES.has(name));
    const attributes = [["id", node.id || undefined], ["class", node.className || undefined], ...kept].map(
      ([name, value]) => {
        if (value === undefined) return "";
        const isAddress = (name === "href" || name === "src") && !value.startsWith("#");
        return ` ${name}="${escapeUTF8((isAddress && parseUrl(value, base)?.href) || value)}"`;
      },
    );
    const start = `<${tag}${attributes.join("")}>`;
    return VOID_TAGS.has(tag) ? start : `${start}${node.children.map(write).join("")}</${tag}>`;
  };
  const head = `<head><meta charset="utf-8"><title>${escapeUTF8(page.title)}</title></head>`;
  return `<!doctype html><html>${head}${write(page.root)}</html>`;
}
