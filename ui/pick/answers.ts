import type { Answer, Infobox, Result } from "../../src/contract/generated/types.js";
import { facts } from "../parts/blocks.js";
import { button, type Child, el } from "../parts/dom.js";
import { link, siteOf } from "../parts/links.js";
import { renderMarkdown } from "../parts/markdown.js";
import type { Listing } from "./listing.js";

const PREVIEW_CHARS = 200;

/** All that a search gave besides its list: corrections, answers and infoboxes. */
export function answersOf(listing: Listing, searchFor: (query: string) => void): Child[] {
  const spellings = listing.corrections.map((query) =>
    button({ dir: "auto" }, () => searchFor(query), query),
  );
  return [
    spellings.length > 0 && el("p", { class: "corrections" }, "Did you mean", ...spellings),
    ...listing.answers.map(directAnswer),
    ...[...listing.results.values()].map(citedAnswer),
    ...listing.infoboxes.map(infobox),
  ];
}

/** It takes one line until it is opened, so that the results stay on the first screen. */
function panel(title: string, body: HTMLElement, ...children: Child[]): HTMLElement {
  const preview = el(
    "bdi",
    { class: "preview muted", "aria-hidden": true },
    body.textContent.slice(0, PREVIEW_CHARS),
  );
  const summary = el("summary", {}, el("h2", { dir: "auto" }, title), " ", preview);
  return el("details", { class: "panel" }, summary, body, ...children);
}

function siteLink(url: string | undefined): Child {
  return url && link(url, siteOf(url));
}

function directAnswer({ text, url }: Answer): Child {
  return panel("Answer", el("p", { dir: "auto" }, text), facts(siteLink(url)));
}

function citedAnswer({ extra: { answer, citations = [] } }: Result): Child {
  if (!answer) return undefined;
  const cited = citations.map((url, index) => link(url, `[${index + 1}] ${siteOf(url)}`));
  return panel("Perplexity’s answer", renderMarkdown(answer), facts(...cited));
}

function infobox({ title, content, url, attributes = [], links = [] }: Infobox): Child {
  const rows = attributes.flatMap(({ label, value }) => [
    el("dt", { dir: "auto" }, label),
    el("dd", { dir: "auto" }, value),
  ]);
  return panel(
    title || "Facts",
    el("p", { dir: "auto" }, content),
    rows.length > 0 && el("dl", {}, ...rows),
    facts(siteLink(url), ...links.map((entry) => link(entry.url, entry.title || siteOf(entry.url)))),
  );
}
