import { type Element, type Node, setAttribute } from "../dom/tree.js";

const MIN_IMAGE_PIXELS = 100;
const MAX_EMOJI_CHARS = 12;
/** Scripts that load pictures late keep the real address in an attribute of their own. */
const SOURCES = ["data-src", "data-lazy-src", "data-original", "src", "data-srcset", "srcset"];

export function addressOf({ attributes }: Element): string | undefined {
  const name = SOURCES.find((source) => /^(?!data:)./.test(attributes[source] ?? ""));
  return name?.endsWith("srcset")
    ? /[^\s]*[^\s,]/.exec(attributes[name]?.slice(0, 2000) ?? "")?.[0]
    : name && attributes[name];
}

/** Only a picture with a description says anything to a model. An emoji drawn as an image becomes text. */
export function cleanImage(image: Element): Node | undefined {
  const { alt = "", width, height } = image.attributes;
  if (alt.length <= MAX_EMOJI_CHARS && /^[\p{Extended_Pictographic}\p{Regional_Indicator}]/u.test(alt))
    return alt;
  const isSmall = Number(width) < MIN_IMAGE_PIXELS || Number(height) < MIN_IMAGE_PIXELS;
  const isDecoration =
    /avatar|icon|logo|emoji/i.test(image.className) || /\.(?:jpe?g|png|webp|gif|svg)$/i.test(alt);
  if (!alt.trim() || isSmall || isDecoration) return undefined;
  setAttribute(image, "src", addressOf(image));
  return image;
}
