// Sent to the browser as text, so the function can use nothing from outside itself.
import type { Hiding } from "../../../extract/html/clean/out-of-sight.js";

export interface Sight {
  /** How an element is kept from sight, with all that it holds. */
  hidingOf(element: Element): Hiding | undefined;
  /** Whether the text directly inside the element can be made out. */
  showsText(element: Element): boolean;
}

export function createSight(): Sight {
  const MAX_FAINT_OPACITY = 0.02;
  const MIN_FONT_PIXELS = 2;
  const CLIPPED = /^rect\((?:[01]px,? ?){4}\)|^(?:inset\((?:50|100)%|circle\(0(?:px)?)\)/;
  const isClear = (colour: string): boolean => /^rgba\(.*, 0(?:\.0[0-2]\d*)?\)$|\/ 0\)$/.test(colour);
  const isFarBack = (length: string): boolean => Number.parseFloat(length) < -999;

  function isFaded(element: Element, style: CSSStyleDeclaration, box: DOMRect): boolean {
    const isMoving = style.transform !== "none" || Number.parseFloat(style.transitionDuration) > 0;
    const awaitsScrolling = isMoving && box.top >= innerHeight;
    if (Number(style.opacity) <= MAX_FAINT_OPACITY) return !awaitsScrolling;
    const isShown = (inner: Element): boolean => inner.checkVisibility({ visibilityProperty: true });
    return style.visibility !== "visible" && ![...element.querySelectorAll("*")].some(isShown);
  }

  function hasNoRoom(element: Element, style: CSSStyleDeclaration, { width, height }: DOMRect): boolean {
    if (style.transform.startsWith("matrix(0, 0, 0, 0,")) return true;
    // The overflow of the first two is that of the window.
    if (element.matches("html, body") || style.display === "inline") return false;
    return (height <= 1 && style.overflowY !== "visible") || (width <= 1 && style.overflowX !== "visible");
  }

  /** What merely lies in a box that has been scrolled can be scrolled back to. */
  function isOffPage(style: CSSStyleDeclaration, { right, bottom }: DOMRect): boolean {
    const isPushed =
      /absolute|fixed/.test(style.position) || [style.left, style.top, style.marginLeft].some(isFarBack);
    return isPushed && ((right + scrollX < 0 && style.direction === "ltr") || bottom + scrollY < 0);
  }

  function hasBackdropOf(colour: string, element: Element): boolean {
    for (let box: Element | null = element; box; box = box.parentElement) {
      const { backgroundColor, backgroundImage, position, display, colorScheme } = getComputedStyle(box);
      if (backgroundImage !== "none") return false;
      if (!isClear(backgroundColor)) return backgroundColor === colour;
      // Such a box may lie over a picture.
      if (position !== "static" || display === "grid") return false;
      if (box === document.documentElement) return colour === "rgb(255, 255, 255)" && colorScheme !== "dark";
    }
    return false;
  }

  const isPaintedByBackground = (element: Element | null): boolean =>
    element !== null &&
    (getComputedStyle(element).backgroundClip.includes("text") ||
      isPaintedByBackground(element.parentElement));

  return {
    hidingOf(element): Hiding | undefined {
      const style = getComputedStyle(element);
      if (style.display === "none" || style.contentVisibility === "hidden") return "closed";
      // What has no box of its own, or lies in a closed panel, has no place or size to judge by.
      if (element.getClientRects().length === 0) return undefined;
      const box = element.getBoundingClientRect();
      if (isFaded(element, style, box)) return "faded";
      if (CLIPPED.test(style.clip) || CLIPPED.test(style.clipPath)) return "spoken";
      if (hasNoRoom(element, style, box)) return box.width === 1 && box.height === 1 ? "spoken" : "closed";
      return isOffPage(style, box) ? "unreadable" : undefined;
    },
    showsText(element): boolean {
      const style = getComputedStyle(element);
      if (Number.parseFloat(style.fontSize) < MIN_FONT_PIXELS || isFarBack(style.textIndent)) return false;
      if (style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px") return true;
      const colour = style.webkitTextFillColor;
      return isClear(colour) ? isPaintedByBackground(element) : !hasBackdropOf(colour, element);
    },
  };
}
