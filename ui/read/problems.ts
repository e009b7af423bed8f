import { placeholder } from "../parts/blocks.js";
import { button, type Child, el } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { link } from "../parts/links.js";
import type { Problem, Reading } from "./reading.js";
import type { Shelf } from "./shelf.js";

function browserLink(url: string): HTMLElement {
  const open = link(url, icon("open"), "Open in the browser");
  open.className = "button";
  return open;
}

/** Stands in for a page of which nothing was read. */
export function unreadState(
  reading: Reading,
  { kind, target, cause, advice }: Problem,
  shelf: Shelf,
): HTMLElement {
  const retry = button({ "data-key": "wait" }, () => shelf.goTo(reading, target), icon("retry"), "Try again");
  const actions = el("div", { class: "row" }, retry, browserLink(reading.pick.url));
  if (kind === "cancelled") return placeholder("stop", "You cancelled this page", actions);
  const reasons = [cause, advice].map((sentence) => sentence && el("p", { dir: "auto" }, sentence));
  return placeholder("warning", "This page could not be read", ...reasons, actions);
}

/** Says why no further text came, and what can be done. */
export function problemNotice(reading: Reading, { kind, target, cause }: Problem, shelf: Shelf): Child[] {
  const say = (text: string): HTMLElement => el("p", { dir: "auto" }, text);
  if (kind === "changed") {
    const reload = button({}, () => shelf.reload(reading, target), "Reload");
    return [
      say(
        `This page has changed since you began to read it.${cause ? ` It could not be reloaded. ${cause}` : ""}`,
      ),
      reload,
    ];
  }
  if (kind === "failed") {
    return [
      say(`${"figure" in target ? "The figure could not be fetched." : "No more could be read."} ${cause}`),
      button({}, () => shelf.goTo(reading, target), "Try again"),
    ];
  }
  if ("figure" in target)
    return [say("No picture could be made of that figure."), browserLink(reading.pick.url)];
  // A search of a long PDF may not reach every page, so it cannot say that there is no match.
  return "fragment" in target
    ? [say("The linked place is not in this text."), browserLink(`${reading.pick.url}#${target.fragment}`)]
    : [say("No match for your search was found.")];
}
