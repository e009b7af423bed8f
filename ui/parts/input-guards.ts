const CONTROL = "button, summary, [role=link], .card";

/**
 * The first click of a double click may change what is under the pointer. The second was not aimed at what it then
 * hits, and could read a page that nobody chose, or start a turn.
 */
export function ignoreStrayClicks(): void {
  let first: Element | null = null;
  function check(event: MouseEvent): void {
    const control = event.target instanceof Element ? event.target.closest(CONTROL) : null;
    if (event.detail <= 1) first = control;
    else if (control !== first) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  document.addEventListener("click", check, true);
  document.addEventListener("dblclick", check, true);
}

/** Shows all of a control, and as much of its card as fits. */
export function bringIntoView(control: Element): void {
  const card = control.closest(".card");
  for (const part of [card, card?.querySelector("h2"), control]) {
    part?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

/** A browser leaves a control where it is when a sliver of it shows. */
export function keepTabStopsInView(): void {
  let isTabbing = false;
  document.addEventListener("keydown", ({ key }) => {
    isTabbing = key === "Tab";
  });
  document.addEventListener("focusin", ({ target }) => {
    if (isTabbing && target instanceof Element) bringIntoView(target);
    isTabbing = false;
  });
}
