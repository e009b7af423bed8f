import type { Page } from "../../src/contract/generated/types.js";
import { facts, note, openInBrowser, placeholder, skeleton } from "../parts/blocks.js";
import { button, el, setText } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { link, siteOf } from "../parts/links.js";
import { dayOf } from "../parts/words.js";
import { type Reading, titleOf } from "./reading.js";
import { createText } from "./text.js";

export interface Article {
  element: HTMLElement;
  /** `standing` says how much of this page the assistant has. */
  update(standing: string): void;
}

export interface ArticleActions {
  retry(reading: Reading): void;
  readFrom(reading: Reading, offset: number): Promise<void>;
}

/** One page: loading, failed or read. Build a new one when `reading.page` changes. */
export function createArticle(reading: Reading, actions: ArticleActions): Article {
  const { page, pick } = reading;
  const title = titleOf(reading);
  const url = page?.final_url ?? pick.url;
  const standing = el("p", { class: "standing" });
  const heading = el("h2", { dir: "auto", tabindex: -1 }, title);
  const head = el(
    "div",
    { class: "article-head" },
    el("div", { class: "article-title" }, heading, openInBrowser(url, title)),
    facts(siteOf(url), page?.author, dayOf(page?.published)),
    standing,
    ...(page?.notes ?? []).map(note),
  );
  const text = page && !page.error ? createText(reading, page, heading, actions.readFrom) : undefined;
  const body = text?.element ?? (page ? failure(page, () => actions.retry(reading)) : skeleton(8));

  return {
    element: el("article", {}, head, text?.outline, body),
    update(words): void {
      setText(standing, words);
      text?.update();
    },
  };
}

function failure({ error, next_step, url }: Page, retry: () => void): HTMLElement {
  const open = link(url, icon("open"), "Open in the browser");
  open.className = "button";
  return placeholder(
    "warning",
    "This page could not be read",
    el("p", { dir: "auto" }, error),
    next_step && el("p", {}, next_step),
    el("div", { class: "row" }, button({}, retry, icon("retry"), "Try again"), open),
  );
}
