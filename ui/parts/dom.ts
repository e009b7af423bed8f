export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

/** Builds an element. A string child is always text, so nothing from the web is ever parsed as markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** Leaves equal text alone, as a screen reader announces every change to a live region. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** It is disabled with `aria-disabled`, because a truly disabled button drops the keyboard's focus. */
export function button(attributes: Attributes, act: () => void, ...children: Child[]): HTMLButtonElement {
  const element = el("button", { type: "button", class: "button", ...attributes }, ...children);
  element.addEventListener("click", () => {
    if (element.getAttribute("aria-disabled") !== "true") act();
  });
  return element;
}

export function setDisabled(element: Element, disabled: boolean): void {
  element.setAttribute("aria-disabled", String(disabled));
}

/** Redraws part of the page. Focus returns to the same control or one with its `data-key`, else to `fallback`. */
export function redraw(parent: Element, fallback: HTMLElement, ...children: Child[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  // Chromium lays the page out on removing the focused element, while it is half empty, and so loses its scrolling.
  if (focused instanceof HTMLElement) focused.blur();
  fill(parent, ...children);
  if (!focused) return;
  const key = CSS.escape(focused.getAttribute("data-key") ?? "");
  const kept = focused instanceof HTMLElement && focused.isConnected ? focused : undefined;
  (kept ?? parent.querySelector<HTMLElement>(`[data-key="${key}"]`) ?? fallback).focus({
    preventScroll: true,
  });
}

const drawnIn = new WeakMap<Element, string>();

/**
 * Leaves what looks the same alone, since a control that is replaced between the two halves of a click loses that
 * click. Controls that look the same must then do the same.
 */
export function redrawIfChanged(parent: Element, fallback: HTMLElement, ...children: Child[]): void {
  const markup = children.map((child) => (child instanceof Element ? child.outerHTML : child || "")).join("");
  if (markup !== drawnIn.get(parent)) redraw(parent, fallback, ...children);
  drawnIn.set(parent, markup);
}
