import { oneLine, shorten } from "../../text/clean.js";
import { revealContent } from "./clean/reveal.js";
import { Cascade } from "./css/cascade.js";
import { parseHtml } from "./dom/parse.js";
import { type Element, find, isElement, type Node } from "./dom/tree.js";
import { createLinkResolver } from "./markdown/links.js";

export interface PageLink {
  /** Plain text on one line. Empty if nothing names the link. */
  text: string;
  /** Absolute, without tracking parameters, and safe as a Markdown destination. */
  url: string;
}

const MAX_TEXT_CHARS = 200;

/** The links that a visitor can follow to other pages, in page order. Each address comes once, with its fullest text. */
export function pageLinks(html: string, url?: string): PageLink[] {
  const page = parseHtml(html);
  revealContent(page, new Cascade(page));
  const resolve = createLinkResolver(url, page.baseHref);
  const texts = new Map<string, string>();

  const visit = (element: Element, withinMenu: boolean): void => {
    // A closed menu opens at a touch.
    const inMenu = withinMenu || isMenu(element);
    if (element.tag === "template" || (element.hidden && !(inMenu && holdsOnlyLinks(element)))) return;
    const address = /^a(?:rea)?$/.test(element.tag) ? resolve(element.attributes.href) : undefined;
    if (address) {
      const [text, known = ""] = [nameOf(element), texts.get(address)];
      texts.set(address, text.length > known.length ? text : known);
    }
    for (const child of element.children) if (isElement(child)) visit(child, inMenu);
  };
  visit(page.root, false);
  return [...texts].map(([address, text]) => ({ text, url: address }));
}

const isMenu = ({ tag, attributes }: Element): boolean =>
  tag === "nav" || attributes.role === "navigation" || attributes.role === "menu";

const holdsOnlyLinks = ({ tag, breaks }: Element): boolean => tag !== "a" && tag !== "p" && breaks;

function nameOf(link: Element): string {
  const { attributes } = link;
  const name =
    shownText(link).trim() ||
    attributes["aria-label"] ||
    attributes.title ||
    attributes.alt ||
    find(link, (inner) => Boolean(inner.attributes.alt))?.attributes.alt;
  return shorten(oneLine(name ?? ""), MAX_TEXT_CHARS);
}

function shownText(node: Node): string {
  if (!isElement(node)) return node;
  if (node.hidden || node.tag === "template") return "";
  // A link inside a link has its own entry.
  const text = node.children.map((child) => (isElement(child) && child.tag === "a" ? "" : shownText(child)));
  return node.breaks || node.tag === "br" ? ` ${text.join("")} ` : text.join("");
}
