import { el } from "../parts/dom.js";
import { markedIn, verbatim } from "../parts/lines.js";
import { renderMarkdown } from "../parts/markdown.js";
import { sameWords } from "../parts/words.js";
import type { PageText } from "./page-text.js";
import type { Stretch } from "./ranges.js";

const OPENING_HEADING = /^#+ (.*)/;

/** One unbroken stretch of a page, as elements that know their offsets. */
export function renderStretch({ start, text }: Stretch, { page, openings }: PageText): HTMLElement {
  // The title already stands above the text.
  const [heading = "", title = ""] = (start === 0 && OPENING_HEADING.exec(text)) || [];
  const skipped = sameWords(title, page.title) ? heading.length : 0;
  const opening = openings.get(start) ?? "";
  const prose = page.plain
    ? el("div", { class: "prose" }, verbatim(text, start))
    : renderMarkdown(
        opening + text.slice(skipped),
        page.final_url ?? page.url,
        start + skipped - opening.length,
      );
  if (page.language) prose.lang = page.language;
  return prose;
}

/** What had been read of a page before it changed, folded away. */
export function outdatedText(text: PageText): HTMLElement {
  const summary = el("summary", {}, "What you read before the page changed");
  const panel = el(
    "details",
    { class: "panel" },
    summary,
    ...text.stretches.map((one) => renderStretch(one, text)),
  );
  // Its offsets mean other places now.
  for (const element of markedIn(panel)) element.removeAttribute("data-offset");
  return panel;
}
