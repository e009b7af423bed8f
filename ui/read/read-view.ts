import { button, el, redraw } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { splitFragment } from "../parts/links.js";
import { counted } from "../parts/words.js";
import { type Article, createArticle } from "./article.js";
import { problemNotice } from "./problems.js";
import { isLoading, type Problem, type Reading } from "./reading.js";
import { offsetInSight } from "./scrolling.js";
import type { Shelf } from "./shelf.js";
import { createTabs } from "./tabs.js";

/** How long the text must lie still before it counts as the place being read. */
const SETTLE_MS = 300;

export interface ReadView {
  element: HTMLElement;
  /** Call it only while the view shows, since it scrolls. */
  update(): void;
  focus(): void;
  /** Goes to a link's place, and says so, if that is on the page being read. */
  follow(address: string): boolean;
  summary(): string;
}

interface ReadActions {
  back(): void;
  /** The person has scrolled to another place. */
  moved(): void;
  standingOf(reading: Reading): string;
}

/** The delved pages, a tab for each. */
export function createReadView(shelf: Shelf, actions: ReadActions): ReadView {
  const articles = new WeakMap<Reading, Article>();
  const scrollTops = new WeakMap<Reading, number>();
  let shown: Reading | undefined;
  let told: Problem | undefined;
  let settling: ReturnType<typeof setTimeout> | undefined;

  const back = button(
    { class: "button quiet", "aria-label": "Back to results" },
    actions.back,
    icon("back"),
    el("span", { class: "roomy" }, "Results"),
  );
  const progress = el("progress", { "aria-label": "Reading pages" });
  const panel = el("div", { class: "scroller", id: "page", role: "tabpanel", tabindex: 0 });
  const tabs = createTabs(shelf, panel);
  const notice = el("div", { class: "warning notice", role: "alert" });
  const toolbar = el("div", { class: "toolbar pages" }, back, tabs.element, progress);
  const element = el("div", { class: "view" }, toolbar, panel, notice);

  element.addEventListener("keydown", (event) => event.key === "Escape" && actions.back());
  panel.addEventListener("scroll", () => {
    clearTimeout(settling);
    settling = setTimeout(() => {
      if (!shown || element.hidden) return;
      shown.place = offsetInSight(panel) ?? shown.place;
      actions.moved();
    }, SETTLE_MS);
  });

  function update(): void {
    const [current] = shelf.byRecency();
    if (!current) return;
    tabs.update();
    progress.hidden = !shelf.readings().some(({ request }) => request);

    const problem = current.text && current.problem;
    if (problem !== told) redraw(notice, panel, ...(problem ? problemNotice(current, problem, shelf) : []));
    told = problem;

    const article = articles.get(current) ?? createArticle(current, shelf, panel);
    articles.set(current, article);
    if (current !== shown) {
      if (shown) scrollTops.set(shown, panel.scrollTop);
      redraw(panel, panel, article.element);
      panel.scrollTop = scrollTops.get(current) ?? 0;
      shown = current;
    }
    article.update(actions.standingOf(current));
  }

  return {
    element,
    update,
    focus: tabs.focus,
    follow(address): boolean {
      const { url, fragment } = splitFragment(address);
      const own = [shown?.pick.url, shown?.text?.page.final_url].map((one) => one && splitFragment(one).url);
      if (!shown || !fragment || !own.includes(url)) return false;
      void shelf.goTo(shown, { fragment });
      return true;
    },
    summary(): string {
      const readings = shelf.readings();
      const unread = readings.filter(({ text }) => !text);
      const others = Object.entries({
        loading: unread.filter(isLoading),
        failed: unread.filter(({ problem }) => problem?.kind === "failed"),
        cancelled: unread.filter(({ problem }) => problem?.kind === "cancelled"),
      }).flatMap(([state, { length }]) => (length > 0 ? `${length} ${state}` : []));
      return [`${counted(readings.length - unread.length, "page")} read`, ...others].join(" · ");
    },
  };
}
