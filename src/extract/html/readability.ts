import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { parseHtml } from "./dom/parse.js";
import { htmlToMarkdown } from "./fragment.js";

/** The content that Mozilla's Readability selects, written by our converter. Empty when it finds none or fails. */
export function readabilityMarkdown(html: string, url: string): string {
  try {
    // linkedom adds no root, and Readability needs one.
    const { document } = parseHTML(/<body[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`);
    // The classes name the language of a code block.
    const content = new Readability(document, { keepClasses: true }).parse()?.content ?? "";
    return htmlToMarkdown(content, URL.parse(parseHtml(html).baseHref ?? "", url || undefined)?.href);
  } catch {
    return "";
  }
}
