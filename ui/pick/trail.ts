import { button, type Child, el, redrawIfChanged } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { isSameQuestion, labelOf, limitsOf, type Question } from "./question.js";
import type { Searcher } from "./searcher.js";
import { formOf, type Search } from "./searches.js";

function named(lead: string, question: Question, other: Question): HTMLElement {
  const { query, details } = labelOf(question, other);
  return el("span", {}, `${lead} “`, el("bdi", {}, query), ["”", ...details].join(" · "));
}

/** What the list answers when the form says something else, the ways to other searches, and the form's limits. */
export function createTrail(
  searcher: Searcher,
  fallback: HTMLElement,
): { element: HTMLElement; update(): void } {
  const element = el("div", { class: "trail" });

  function stepTo(search: Search | undefined, step: "back" | "forward"): Child {
    if (!search) return undefined;
    const label = named(
      step === "back" ? "Back to" : "Forward to",
      search.question,
      searcher.state().shown.question,
    );
    const attributes = { class: "chip", title: search.question.query, "data-key": step };
    return button(attributes, () => searcher.step(step), icon(step), label);
  }

  return {
    element,
    update(): void {
      const state = searcher.state();
      const [form, { question }] = [formOf(state), state.shown];
      const limits = limitsOf(form).map(({ name, text }) =>
        button(
          {
            class: "chip",
            "aria-label": `${text}: search without this limit`,
            title: text,
            "data-key": name,
          },
          () => searcher.ask({ [name]: undefined }),
          el("span", { class: "limit" }, text),
          icon("close"),
        ),
      );
      redrawIfChanged(
        element,
        fallback,
        question.query &&
          !isSameQuestion(form, question) &&
          el("p", { class: "muted" }, named("for", question, form)),
        stepTo(state.before.at(-1), "back"),
        stepTo(state.after[0], "forward"),
        ...limits,
      );
    },
  };
}
