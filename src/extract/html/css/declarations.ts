import { ident } from "css-tree/utils";
import { setOf } from "../dom/tree.js";

/** The declarations of a rule or a `style` attribute that bear on what is seen. Values are in lower case. */
export interface Declarations {
  normal: Map<string, string>;
  important: Map<string, string> | undefined;
}

const PROPERTIES =
  setOf(`animation background-clip background-color background-image bottom clip clip-path color
  content-visibility display filter font-size font-variant-position height left list-style-type margin-left margin-top
  max-height max-width min-height opacity overflow padding position right scale text-decoration text-fill-color
  text-indent text-shadow text-stroke top transform transition vertical-align visibility width will-change`);
/** Each of these is read as the other, which is close enough for what is asked of it. */
const ALIASES = new Map(
  Object.entries({
    "animation-name": "animation",
    "inset-inline-start": "left",
    "list-style": "list-style-type",
    "overflow-x": "overflow",
    "overflow-y": "overflow",
    "padding-bottom": "padding",
    "padding-top": "padding",
    "text-decoration-line": "text-decoration",
    "text-stroke-width": "text-stroke",
    "transition-duration": "transition",
    "transition-property": "transition",
  }),
);
/** A browser ignores a value that it does not know, and so keeps the one before. */
const KNOWN_VALUES = new Map([
  [
    "display",
    /^(?:none|contents|list-item|(?:-\w+-)?(?:inline|block|flex|grid|table|flow|box|ruby)[\w -]*)$/,
  ],
  ["visibility", /^(?:visible|hidden|collapse)$/],
  ["opacity", /^[-+\d.]|\(/],
]);
const ANY_PROPERTY_TAKES = /^(?:inherit|initial|unset|revert)|var\(/;
const FONT_SIZE = /(?:^|\s)(0|[\d.]+(?:[a-z]+|%))(?=[\s/])/;
const NO_COLOUR_WORD =
  /\b(?:none|(?:no-)?repeat(?:-[xy])?|scroll|fixed|top|left|right|bottom|center)\b|(?:^|\s)[\d.]+(?:%|px)?(?=\s|$)/g;
const MAX_VALUE_CHARS = 200;

export const noDeclarations = (): Declarations => ({ normal: new Map(), important: undefined });

/** Adds one, given as written on each side of its colon. */
export function declare(declarations: Declarations, writtenName: string, writtenValue: string): void {
  const plain = plainOf(writtenName);
  const unprefixed = plain.startsWith("-webkit-") ? plain.slice("-webkit-".length) : plain;
  const name = ALIASES.get(unprefixed) ?? unprefixed;
  if (!PROPERTIES.has(name) && name !== "background" && name !== "font" && !name.startsWith("--")) return;

  const whole = plainOf(writtenValue);
  const bang = whole.endsWith("important") ? whole.lastIndexOf("!") : -1;
  const value = (bang < 0 ? whole : whole.slice(0, bang).trimEnd()).slice(0, MAX_VALUE_CHARS);
  if (!value || (KNOWN_VALUES.get(name)?.test(value) === false && !ANY_PROPERTY_TAKES.test(value))) return;
  if (bang >= 0) declarations.important ??= new Map();
  const values = (bang >= 0 && declarations.important) || declarations.normal;
  if (name === "font") values.set("font-size", FONT_SIZE.exec(value)?.[1] ?? "medium");
  else if (name === "background") {
    const isPicture = /url\(|gradient\(|image/.test(value);
    const colour = value.includes("(") ? value : value.replace(NO_COLOUR_WORD, "").trim();
    values.set("background-image", isPicture ? value : "none");
    values.set("background-color", isPicture || !colour ? "transparent" : colour);
  } else values.set(name, value);
}

/** Escapes would disguise a name such as `d\69splay`. */
function plainOf(written: string): string {
  return (written.includes("\\") ? ident.decode(written) : written).trim().toLowerCase();
}
