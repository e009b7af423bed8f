import { type Element, find, setAttribute, shortTextOf, siblingElement, textOf } from "../dom/tree.js";
import { addressOf } from "./images.js";

const isImage = ({ tag }: Element): boolean => tag === "img";

/** Takes from a `noscript` what a script would have drawn in its place: a picture, a table or a listing. */
export function useNoscript(noscript: Element): void {
  const image = shortTextOf(noscript, 0) === "" ? find(noscript, isImage) : undefined;
  if (image) {
    const standIn = [siblingElement(noscript, -1), siblingElement(noscript, 1)]
      .map((near) => (near?.tag === "picture" ? find(near, isImage) : near))
      .find(
        (near) =>
          near && isImage(near) && (near.attributes.alt || image.attributes.alt) === image.attributes.alt,
      );
    if (standIn) standIn.hidden = true;
    setAttribute(image, "src", addressOf(image) ?? (standIn && addressOf(standIn)));
    noscript.tag = "span";
  } else if (
    find(noscript, ({ tag }) => tag === "table" || tag === "pre") &&
    !/(?:enabl|activ|aktiv|requir|turn).{0,40}javascript|javascript.{0,40}(?:abled|aktiv|requir)/is.test(
      textOf(noscript),
    )
  ) {
    noscript.tag = "div";
  }
}
