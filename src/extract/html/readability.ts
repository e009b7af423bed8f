import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { htmlToMarkdown } from "./fragment.js";

/** What Mozilla's Readability selects from `visibleHtml`, written by our converter. Empty when it finds none or fails. */
export function readabilityMarkdown(html: string, url: string): string {
  try {
    // The classes name the language of a code block.
    const article = new Readability(parseHTML(html).document, { keepClasses: true }).parse();
    return htmlToMarkdown(article?.content ?? "", url || undefined);
  } catch {
    return "";
  }
}
