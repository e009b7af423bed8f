import { type Element, listOf, setAttribute } from "../dom/tree.js";

/** Smaller frames are counters and buttons. */
const MIN_FRAME_PIXELS = 100;
/** An audio player is low, and as wide as the text. */
const MIN_PLAYER_PIXELS = 50;
/** Frames that hold no content: advertisements, trackers, challenges, moving backgrounds, and buttons for sharing. */
const NO_CONTENT =
  /doubleclick|googlesyndication|googletagmanager|adsystem|adserv|[/._-](?:ads?|adv|banners?|sync|pixel)[/._?-]|captcha|challenges\.|challenge-platform|_incapsula_|plugins\/(?:like|share|page|fan|comments)|widgets\/(?:tweet|follow|like)|background=1|consent|advertis|\bad content/i;

export function isFrame({ tag, attributes }: Element): boolean {
  if (tag === "iframe" || tag === "frame") return true;
  return (
    (tag === "object" || tag === "embed") &&
    /pdf|html|svg/i.test(`${attributes.type} ${attributes.data ?? attributes.src}`)
  );
}

/** Another document that is shown here becomes an empty `iframe`, for the writer to link to. */
export function cleanFrame(frame: Element): Element | undefined {
  const { attributes } = frame;
  const address = [attributes["data-src"], attributes["data-lazy-src"], attributes.src, attributes.data].find(
    (written) => written && !/^(?:about|data|javascript):/i.test(written),
  );
  if (!address || isTiny(frame) || NO_CONTENT.test(`${address.slice(0, 200)} ${attributes.title}`))
    return undefined;
  setAttribute(frame, "src", address);
  if (frame.tag === "frame") setAttribute(frame, "title", attributes.title ?? attributes.name);
  return Object.assign(frame, { tag: "iframe", children: listOf() });
}

export function isTiny({ attributes: { width, height } }: Element): boolean {
  const isBelow = (side: string | undefined, least: number): boolean =>
    !side?.endsWith("%") && Number.parseFloat(side ?? "") < least;
  return (
    isBelow(width, MIN_FRAME_PIXELS) ||
    isBelow(height, width === "100%" ? MIN_PLAYER_PIXELS : MIN_FRAME_PIXELS)
  );
}
