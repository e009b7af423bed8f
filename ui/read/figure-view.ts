import { button, el, redraw } from "../parts/dom.js";
import type { Figure } from "./figures.js";
import { type Reading, titleOf } from "./reading.js";

/** Gives the element of each figure: its picture, or the button that asks for it. It is the same element each time. */
export function createFigureViews(
  reading: Reading,
  show: (figure: Figure) => void,
): (figure: Figure) => HTMLElement {
  const views = new Map<string, HTMLElement>();

  function contentOf(figure: Figure): HTMLElement {
    const { section, picture } = figure;
    if (picture) {
      const alt = `Picture from ${[titleOf(reading), section].filter(Boolean).join(", ")}`;
      return el("img", { src: `data:${picture.mimeType};base64,${picture.data}`, alt });
    }
    const target = reading.request?.target;
    const isActive = target !== undefined && "figure" in target && target.figure.section === section;
    const label = isActive ? "Drawing…" : "Show figure";
    const attributes = {
      "aria-label": `${label}: ${section}`,
      "aria-disabled": isActive,
      "data-key": section,
    };
    return button(attributes, () => show(figure), label);
  }

  return (figure) => {
    const view = views.get(figure.section) ?? el("div", { class: "figure", tabindex: -1 });
    views.set(figure.section, view);
    if (!view.querySelector("img")) redraw(view, view, contentOf(figure));
    return view;
  };
}
