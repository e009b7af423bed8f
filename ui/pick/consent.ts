import type { Audiences } from "../../src/text/picker-marks.js";
import { button, type Child, el } from "../parts/dom.js";
import { sourceName } from "../parts/words.js";
import { factsAbout, otherEngines } from "./audience.js";
import { type Listing, sourcesOf } from "./listing.js";
import type { Searcher } from "./searcher.js";
import { formOf } from "./searches.js";

/** DuckDuckGo stands in for Reddit or X once they are named, so they stay only if they answered for themselves. */
function defaultsToName({ results }: Listing, audiences: Audiences): string[] {
  const answered = [...results.values()].flatMap((result) => (result.extra.via ? [] : sourcesOf(result)));
  return audiences.defaults.sources.filter(
    (source) =>
      answered.includes(source) ||
      !factsAbout(audiences, source)?.hearers.some((hearer) => hearer.source === "duckduckgo"),
  );
}

/** Offers the engines that hear a query only when they are named. Each takes DuckDuckGo's place in the form. */
export function consentOffer(listing: Listing, searcher: Searcher): Child {
  const engines = otherEngines(searcher.state().shown.question, listing, searcher.audiences());
  if (engines.length === 0) return undefined;

  function searchWith(engine: string): void {
    const { sources = defaultsToName(listing, searcher.audiences()) } = formOf(searcher.state());
    const others = sources.filter((source) => !["duckduckgo", "web"].includes(source));
    void searcher.ask({ sources: [...new Set([engine, ...others])] });
  }

  const buttons = engines.map((engine) =>
    button(
      { "aria-label": `Search with ${sourceName(engine)}`, "data-key": engine },
      () => searchWith(engine),
      sourceName(engine),
    ),
  );
  return el(
    "div",
    { class: "consent", role: "group", "aria-label": "Other engines" },
    el(
      "p",
      {},
      el("strong", {}, "DuckDuckGo did not answer. "),
      "You can send your query to another engine. These companies keep the queries that they get, or may.",
    ),
    el("div", { class: "row" }, ...buttons),
  );
}
