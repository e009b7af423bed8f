import { type Element, setOf } from "../dom/tree.js";
import { Declarations } from "./declarations.js";

/** Old attributes, and MathML's, that say what a style would. */
const HINTS = Object.entries({
  bgcolor: "background-color",
  background: "background-image",
  mathbackground: "background-color",
  mathcolor: "color",
  mathsize: "font-size",
});
const HINTED_TAGS = setOf("body font table tbody thead tr td th marquee math mstyle mrow mtext mi mn mo");

export function hintsOf({ tag, attributes }: Element): Declarations | undefined {
  if (!HINTED_TAGS.has(tag)) return undefined;
  const colour = tag === "font" ? attributes.color : tag === "body" ? attributes.text : undefined;
  if (!colour && !HINTS.some(([attribute]) => attributes[attribute])) return undefined;
  const hints = [
    ["color", colour],
    ...HINTS.map(([attribute, property]) => [property, attributes[attribute]]),
  ];
  const written = hints.map(
    ([property, value = ""]) => `${property}:${value.replace(/^(?=[\da-f]{6}$)/i, "#").replaceAll(";", "")}`,
  );
  return new Declarations(written.join(";"));
}
