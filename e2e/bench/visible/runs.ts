/// <reference lib="dom" />

/** Text within one block, all of it visible or none. */
export interface Run {
  text: string;
  isVisible: boolean;
  /** The markup calls it hidden, so a linked style sheet, which is not there offline, would most likely hide it. */
  isCalledHidden: boolean;
  /** The tags and first classes around it, to find it by. */
  place: string;
}

/** Runs in the page, so it uses nothing from outside itself. It shares no code with the extractor. */
export function readRuns(): Run[] {
  interface Surroundings {
    isShut: boolean;
    isCalledHidden: boolean;
    ground: string;
    place: string[];
  }
  const runs: Run[] = [];
  const range = document.createRange();
  let open: Run | undefined;

  function isSeen(text: Node, style: CSSStyleDeclaration, { isShut, ground }: Surroundings): boolean {
    if (isShut || style.visibility !== "visible" || Number.parseFloat(style.fontSize) < 2) return false;
    const isInkless = style.color === ground || /^rgba\(.*, 0\)$/.test(style.color);
    if (isInkless && ground !== "picture" && style.textShadow === "none") return false;
    range.selectNodeContents(text);
    const { width, height, right, bottom } = range.getBoundingClientRect();
    return width > 0 && height > 0 && bottom > 0 && (right > 0 || style.direction === "rtl");
  }

  function shuts(element: Element, style: CSSStyleDeclaration): boolean {
    if (style.display === "none" || Number(style.opacity) < 0.03) return true;
    if (/^rect\([01]px, [01]px, [01]px/.test(style.clip) || /^inset\((?:50|100)%/.test(style.clipPath))
      return true;
    if (style.overflow === "visible" || /^(?:inline|contents)$/.test(style.display)) return false;
    const { width, height } = element.getBoundingClientRect();
    return element !== document.body && element !== document.documentElement && Math.min(width, height) <= 1;
  }

  function childrenOf(element: Element): Iterable<Node> {
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    return assigned.length > 0 ? assigned : (element.shadowRoot ?? element).childNodes;
  }

  function visit(element: Element, outer: Surroundings): void {
    const { localName, classList } = element;
    // A formula is rewritten as TeX, so its letters cannot be compared.
    if (/^(?:head|script|style|title|template|select|textarea|iframe|math)$/.test(localName)) {
      open = undefined;
      return;
    }
    const style = getComputedStyle(element);
    const colour = style.backgroundColor.startsWith("rgba") ? outer.ground : style.backgroundColor;
    const inner = {
      isShut: outer.isShut || shuts(element, style),
      isCalledHidden:
        outer.isCalledHidden ||
        element.matches(
          '[aria-hidden="true"], .hidden, .d-none, .is-hidden, .sr-only, .visually-hidden, .visuallyhidden, .screen-reader-text',
        ),
      ground: style.backgroundImage === "none" ? colour : "picture",
      place: [...outer.place.slice(-3), [localName, classList[0]].filter(Boolean).join(".")],
    };
    const breaks = style.display !== "inline" || localName === "br";
    if (breaks) open = undefined;
    for (const child of childrenOf(element)) {
      if (child instanceof Element) visit(child, inner);
      if (!(child instanceof Text)) continue;
      const isVisible = child.data.trim() ? isSeen(child, style, inner) : open?.isVisible;
      if (isVisible === undefined) continue;
      if (open?.isVisible !== isVisible) {
        open = { text: "", isVisible, isCalledHidden: false, place: inner.place.join(" ") };
        runs.push(open);
      }
      open.text += child.data;
      open.isCalledHidden ||= inner.isCalledHidden;
    }
    if (breaks) open = undefined;
  }

  // A browser opens these without a script, and animations end by themselves.
  for (const details of document.querySelectorAll("details"))
    Object.assign(details, { name: "", open: true });
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
  }
  visit(document.documentElement, {
    isShut: false,
    isCalledHidden: false,
    ground: "rgb(255, 255, 255)",
    place: [],
  });
  return runs;
}
