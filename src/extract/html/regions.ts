// The parts of a page around its main text.
import { lettersOf } from "../../text/words.js";
import type { ExtractedDocument } from "../document.js";
import { createElement, type Element, find, listOf, textOf, walk, withChildren } from "./dom/tree.js";
import { labelsIn } from "./labels.js";
import { createLinkResolver } from "./markdown/links.js";
import { renderMarkdown } from "./markdown/render.js";
import { openPage } from "./open.js";

/** Each is known by its tag, its role, or a word of its id or class. The first that fits is taken. */
const REGIONS: [name: string, marks: RegExp][] = [
  ["the comments", /(?<![a-z])(?:comments?|commentlist|replies|responses|disqus)(?![a-z])/i],
  ["the footer", /footer|contentinfo|colophon/i],
  ["a sidebar", /(?<![a-z])(?:aside|side-?bar|complementary|widget|rail)(?![a-z])/i],
  ["a menu", /(?<![a-z])(?:nav|navbar|navigation|menu|breadcrumbs?)(?![a-z])/i],
  ["the page's header", /(?<![a-z])(?:header|banner|masthead)(?![a-z])/i],
];
const ELSEWHERE = "another part of the page";

/** One reader's comment, and not the form for writing one. */
const COMMENT =
  /(?:^|\s)(?:comment|reply)(?:[-_]{0,2}(?:body|content|text|item|message|copy))?(?:\s|$)|(?:^|\s)comment-\d/i;
const COMMENT_FORM = /respond|form/i;
const MIN_COMMENT_CHARS = 30;
const SAMPLE_CHARS = 60;
const MAX_SAMPLES = 8;

const marksOf = ({ tag, id, className, attributes }: Element): string =>
  `${tag} ${attributes.role ?? ""} ${attributes.itemprop ?? ""} ${id} ${className}`;

function regionOf(element: Element): string | undefined {
  const marks = marksOf(element);
  const [name] =
    (element.breaks && element.tag !== "body" && REGIONS.find(([, pattern]) => pattern.test(marks))) || [];
  // A wrapper of the whole page may be called "has-sidebar".
  return name && (element.tag === "header" || !find(element, ({ tag }) => tag === "main" || tag === "h1"))
    ? name
    : undefined;
}

/** All the visible text, part by part. `contents` names each part, and says where it starts. */
export function textByRegion(html: string, url?: string): ExtractedDocument {
  const { parsed, unseen } = openPage(html, url, true);
  const resolve = createLinkResolver(url, parsed.baseHref);
  const regions = new Map<string, Element>();
  walk(parsed.root, (element) => {
    const name = regionOf(element);
    if (!name) return true;
    const holder = regions.get(name) ?? createElement("body");
    regions.set(name, holder);
    holder.children.push(Object.assign(withChildren(element, element.children), { parent: holder }));
    element.children = listOf();
    return false;
  });
  let markdown = "";
  const contents = [...regions.set(ELSEWHERE, parsed.root)].map(([title, element]) => {
    const offset = markdown.length;
    markdown += `${renderMarkdown(element, resolve)}\n\n`;
    return { level: 1, title, offset };
  });
  return { title: "", markdown, contents, labels: labelsIn(unseen.removed) };
}

/** Samples a page's comments before its content is chosen. The function that it gives tells whether that left them out. */
export function watchComments(root: Element): (markdown: string) => boolean {
  const samples: string[] = [];
  walk(root, (element) => {
    if (samples.length === MAX_SAMPLES || element.tag === "pre" || !element.breaks) return false;
    if (!element.className && !element.id) return true;
    const marks = `${element.id} ${element.className} ${element.attributes.itemprop ?? ""}`;
    if (!COMMENT.test(marks) || COMMENT_FORM.test(marks) || element.tag === "body") return true;
    const paragraph = find(
      element,
      (inner) => inner.tag === "p" && textOf(inner).trim().length >= MIN_COMMENT_CHARS,
    );
    const text = textOf(paragraph ?? element).trim();
    if (text.length >= MIN_COMMENT_CHARS && element.controls < 3)
      samples.push(lettersOf(text.slice(-SAMPLE_CHARS)));
    return false;
  });
  return (markdown) => {
    const shown =
      samples.length > 0
        ? markdown
            .replace(/\]\([^)\s]*\)/g, "")
            .split("\n")
            .map(lettersOf)
            .join("")
        : "";
    return samples.filter((sample) => !shown.includes(sample)).length > samples.length / 2;
  };
}
