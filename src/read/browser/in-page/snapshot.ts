// Sent to the browser as text, so the function can use nothing from outside itself.
import type { Sight } from "./sight.js";

export interface Snapshot {
  url: string;
  /** Absent when it is too long. */
  html?: string;
}

/** The page as it is drawn: open shadow roots and its own frames are in their places, and what is hidden is left out. */
export function snapshot({ hidingOf, showsText }: Sight, maxChars: number): Snapshot {
  const PANEL = /tab(?!le)|panel|accordion|collaps|faq|spoiler|slide|carousel/i;
  const MAX_SIGN_CHARS = 300;
  // Nothing loads or runs in a document that has no window.
  const copy = document.implementation.createHTMLDocument();

  function childrenOf(element: Element): Node[] {
    const assigned = (element as HTMLSlotElement).assignedNodes?.() ?? [];
    return assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes];
  }

  /** The extractor then judges whether a visitor could open it, as it does for any page. */
  function mayOpen(element: Element): boolean {
    const [id, role, names, hidden] = ["id", "role", "class", "hidden"].map((name) =>
      element.getAttribute(name),
    );
    if (hidden === "until-found" || PANEL.test(`${role} ${names}`)) return true;
    return Boolean(
      id && (element.getRootNode() as Document).querySelector(`[aria-controls~="${CSS.escape(id)}"]`),
    );
  }

  /** The element without what it holds. */
  function shellOf(element: Element): Element {
    const name = element.localName;
    // A custom element's name does not tell that it is a block. The extractor knows MathJax's by theirs.
    const isBlock = /^(?!mjx-).*-/.test(name) && !getComputedStyle(element).display.startsWith("inline");
    const shell = isBlock ? copy.createElement("div") : copy.importNode(element, false);
    if (isBlock)
      for (const attribute of element.attributes) shell.setAttributeNode(copy.importNode(attribute));
    // An app hides itself from screen readers while it shows a dialog.
    if (element.ariaHidden && element.querySelector("p, h1") && element.textContent.length > MAX_SIGN_CHARS) {
      shell.removeAttribute("aria-hidden");
    }
    return shell;
  }

  function frameOf(body: Element): Element {
    const block = copy.createElement("div");
    block.append(...(copyOf(body, false)?.childNodes ?? []));
    // Its addresses are relative to its own.
    for (const name of ["href", "src"]) {
      for (const link of block.querySelectorAll(`[${name}]`)) {
        link.setAttribute(name, URL.parse(link.getAttribute(name) ?? "", body.baseURI)?.href ?? "");
      }
    }
    return block;
  }

  function filled(shell: Element, element: Element, inPanel: boolean): Element {
    let isLegible: boolean | undefined;
    for (const child of childrenOf(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) shell.append(copyOf(child as Element, inPanel) ?? "");
      if (child.nodeType !== Node.TEXT_NODE) continue;
      const text = child.nodeValue ?? "";
      if (text.trim())
        isLegible ??= showsText(element) && (inPanel || getComputedStyle(element).visibility === "visible");
      if (isLegible || !text.trim()) shell.append(text);
    }
    return shell;
  }

  function copyOf(element: Element, inPanel: boolean): Element | undefined {
    // Seldom drawn, but they hold the page's metadata, its formulas and the marks of a wall.
    if (element.matches("head, script, meta, link, math")) return copy.importNode(element, true);
    const hiding = hidingOf(element);
    const shell = shellOf(element);
    if (hiding === "spoken") {
      // The extractor keeps such text where it stands for a sign or a formula.
      shell.setAttribute("style", "clip-path:inset(50%)");
      return filled(shell, element, inPanel);
    }
    // What a closed panel holds inherits its invisibility.
    if (!hiding || (hiding === "faded" && inPanel)) {
      const framed = (element as HTMLIFrameElement).contentDocument?.body;
      return framed ? frameOf(framed) : filled(shell, element, inPanel);
    }
    if (hiding !== "unreadable" && mayOpen(element)) {
      shell.toggleAttribute("hidden", true);
      return filled(shell, element, true);
    }
    // An emptied cell still holds its column's place.
    return element.matches("td, th") ? shell : undefined;
  }

  // A form's field hides the form's own property of that name.
  for (const field of document.querySelectorAll("form [name]")) {
    if ((field.getAttribute("name") ?? "") in HTMLElement.prototype) field.removeAttribute("name");
  }
  // A veil over the whole page waits for a font or an experiment, which may never load here.
  for (const { style } of document.querySelectorAll<HTMLElement>("html, body")) {
    style.setProperty("opacity", "1", "important");
    style.setProperty("visibility", "visible", "important");
  }
  // Text that is fading in counts as it will be.
  for (const animation of document.getAnimations()) {
    const ends =
      Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate !== 0;
    if (ends) animation.finish();
  }
  const root = copyOf(document.documentElement, false);
  // The browser has applied the rules better than the extractor could, and it does run scripts.
  for (const spent of root?.querySelectorAll("style, noscript") ?? []) spent.remove();
  const html = `<!doctype html>${root?.outerHTML ?? ""}`;
  return { url: location.href, ...(html.length <= maxChars && { html }) };
}
