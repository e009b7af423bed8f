import { button, type Child, el } from "../parts/dom.js";
import { sourceName } from "../parts/words.js";
import { otherEngines } from "./audience.js";
import type { Listing } from "./listing.js";
import type { Searcher } from "./searcher.js";
import { formOf } from "./searches.js";

/** Offers the engines that hear a query only when they are named. Each takes DuckDuckGo's place in the form. */
export function consentOffer(listing: Listing, searcher: Searcher): Child {
  const engines = otherEngines(searcher.state().shown.question, listing, searcher.audiences());
  if (engines.length === 0) return undefined;

  function searchWith(engine: string): void {
    // Of the defaults, only those that answered for themselves: naming the others could bring in a stand-in.
    const answered = [...listing.results.values()].flatMap(({ source, extra }) => (extra.via ? [] : source));
    const others = (formOf(searcher.state()).sources ?? answered).filter(
      (source) => !["duckduckgo", "web"].includes(source),
    );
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
