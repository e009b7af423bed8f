import { type Element, setOf } from "../dom/tree.js";
import { type Declarations, declare, noDeclarations } from "./declarations.js";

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
  const declarations = noDeclarations();
  const add = (property: string, value = ""): void =>
    declare(declarations, property, /^[\da-f]{6}$/i.test(value) ? `#${value}` : value);
  add("color", colour);
  for (const [attribute, property] of HINTS) add(property, attributes[attribute]);
  return declarations;
}
