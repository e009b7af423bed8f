import type { Cascade } from "../css/cascade.js";
import { type Element, isElement, setOf } from "../dom/tree.js";

const PICTURE_TAGS = setOf("img picture video svg canvas iframe");
/** Scripts that load pictures late. */
const LATE_PICTURE = /^data-(?:bg|back|src|lazy|image|parallax)/;

/**
 * Gives a test of whether a picture or a box may lie between an element's text and the ground that `painter`, one of
 * its ancestors, gave it. That is how white text comes to be on a dark ground that it does not inherit.
 */
export function createBackdropTest(
  cascade: Cascade,
): (element: Element, painter: Element | undefined) => boolean {
  const isFree = (element: Element): boolean =>
    /absolute|fixed/.test(cascade.styleOf(element).get("position") ?? "");
  const isPaint = (element: Element): boolean => {
    const style = cascade.styleOf(element);
    return (
      PICTURE_TAGS.has(element.tag) ||
      style.has("background-image") ||
      style.has("background-color") ||
      Object.keys(element.attributes).some((name) => LATE_PICTURE.test(name))
    );
  };
  const holdsPaint: (element: Element) => boolean = remembering(({ children }) =>
    children.some((child) => isElement(child) && (isPaint(child) || holdsPaint(child))),
  );

  const laysBackdrop = remembering(
    (element) =>
      ["background-image", "border-image", "backdrop-filter"].some((name) =>
        cascade.styleOf(element).has(name),
      ) ||
      /inset/.test(cascade.styleOf(element).get("box-shadow") ?? "") ||
      cascade.decorationsOf(element, ["background-color", "background-image"]).length > 0 ||
      Object.keys(element.attributes).some((name) => LATE_PICTURE.test(name)) ||
      (element.parent !== undefined &&
        element.children.some(
          (child) => isElement(child) && isFree(child) && (isPaint(child) || holdsPaint(child)),
        )),
  );
  const liesOverOthers = remembering((element) => {
    const style = cascade.styleOf(element);
    let frame = element.parent;
    if (isFree(element))
      while (frame?.parent && !cascade.styleOf(frame).has("position")) frame = frame.parent;
    else if (!style.get("margin-top")?.startsWith("-") && !style.has("grid-area")) return false;
    return frame !== undefined && (cascade.isPartial || holdsPaint(frame));
  });

  return (element, painter) => {
    for (let at: Element | undefined = element; at; at = at.parent) {
      if (laysBackdrop(at)) return true;
      if (at === painter) break;
      if (liesOverOthers(at)) return true;
    }
    return false;
  };
}

function remembering(test: (element: Element) => boolean): (element: Element) => boolean {
  const answers = new Map<Element, boolean>();
  return (element) => {
    const answer = answers.get(element) ?? test(element);
    answers.set(element, answer);
    return answer;
  };
}
