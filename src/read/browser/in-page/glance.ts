// Sent to the browser as text, so the function can use nothing from outside itself.

/** Enough of a page to tell whether it is changing, or is a wall. It is cheap to ask for many times a second. */
export interface Glance {
  /** Rises and falls with its text. */
  length: number;
  title: string;
  /** Given only when it is short. */
  text?: string;
}

export function glance(maxChars: number): Glance {
  const lengthOf = (node: Node | null | undefined): number => {
    if (!node || /^(?:SCRIPT|STYLE|NOSCRIPT)$/.test(node.nodeName)) return 0;
    if (node.nodeType === Node.TEXT_NODE) return node.nodeValue?.trim().length ?? 0;
    const { shadowRoot, contentDocument } = node as HTMLIFrameElement;
    let length = lengthOf(shadowRoot) + lengthOf(contentDocument?.body);
    for (let child = node.firstChild; child; child = child.nextSibling) length += lengthOf(child);
    return length;
  };
  const length = lengthOf(document.body);
  // biome-ignore lint/performance/useDomNodeTextContent: only what is shown counts, and scripts do not.
  const text = length <= maxChars ? document.body?.innerText.slice(0, maxChars) : undefined;
  return { length, title: document.title.slice(0, maxChars), text };
}
