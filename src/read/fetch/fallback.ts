import type { SiteRoute } from "../../backends/site.js";
import type { Failure } from "../../contract/failure.js";
import { blocks } from "../../extract/markup.js";
import { type Note, note } from "../../notes/notes.js";
import { Textless, type WholePage } from "../whole-page.js";

/** One way to read a page. */
export interface Route extends Pick<SiteRoute, "label" | "reads" | "isFinal" | "onlyAfter" | "lack"> {
  preface?: string;
  read(): Promise<WholePage>;
}

interface Miss {
  route: Route;
  failure: Failure;
}

/** A failure's usual next step is for a page that failed. Its own says when, or with which setting, the rest can be had. */
function noteOn({ route: { label, lack }, failure: { code, advice } }: Miss, used: Route): Note {
  const instead = used.reads === "page" ? "the web page" : used.label.replace(/^The/, "the");
  return note("otherRoute", { label, code, instead, lack, advice });
}

/** What the web page itself met says most, and the other routes are named after it. */
function failureOf(misses: Miss[]): Failure {
  const main = misses.reduce((main, miss) =>
    main.route.reads === "page" && miss.route.reads !== "page" ? main : miss,
  );
  const others = misses.filter((miss) => miss !== main && miss.route.reads !== "page");
  if (others.length === 0) return main.failure;
  // A person reads this too, on a card of the picker, so each code is spelt as words.
  const told = others.map(
    ({ route, failure }) => `${route.label} could not be used (${failure.code.replaceAll("_", " ")}).`,
  );
  return main.failure.reworded({ message: [main.failure.message, ...told].join(" ") });
}

/** Reads the page by the first route that works, and says what a better one would have given. */
export async function firstThatWorks(
  routes: Route[],
  toFailure: (error: unknown) => Failure,
): Promise<WholePage> {
  const misses: Miss[] = [];
  for (const route of routes) {
    if (route.onlyAfter && !(misses[0] && route.onlyAfter(misses[0].failure))) continue;
    try {
      const page = await route.read();
      const best = misses.find((miss) => !miss.route.onlyAfter === !route.onlyAfter);
      if (!best) return page;
      const markdown = blocks(best.route.preface, page.markdown);
      return { ...page, markdown, routeNotes: [noteOn(best, route), ...page.routeNotes] };
    } catch (error) {
      const failure = toFailure(error);
      if (failure instanceof Textless && misses[0]) failure.routeNotes.unshift(noteOn(misses[0], route));
      misses.push({ route, failure });
      if (route.isFinal?.(failure)) break;
    }
  }
  throw failureOf(misses);
}
