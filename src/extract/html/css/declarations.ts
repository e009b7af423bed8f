import { ident } from "css-tree/utils";
import { setOf } from "../dom/tree.js";
import { sidesOf } from "./lengths.js";

/** The declarations of a rule or a `style` attribute that bear on what is seen. Values are in lower case. */
export interface Declarations {
  normal: Map<string, string>;
  important: Map<string, string> | undefined;
}

const PROPERTIES =
  setOf(`animation background-clip background-color background-image bottom box-shadow clip clip-path color
  color-scheme content-visibility display filter flex font-feature-settings font-size font-variant-position grid-area
  height left line-height list-style-type margin-left margin-top max-height max-width min-height min-width opacity
  overflow padding-bottom padding-left padding-top position right scale text-decoration text-fill-color text-indent
  text-shadow text-stroke top transform transition translate vertical-align visibility width will-change zoom`);
/** The shorthands that set four sides, with the sides that matter. */
const SIDES = new Map([
  ["inset", ["top", "right", "bottom", "left"]],
  ["margin", ["margin-top", "", "", "margin-left"]],
  ["padding", ["padding-top", "", "padding-bottom", "padding-left"]],
]);
const SHORTHANDS = new Set(["background", "font", ...SIDES.keys()]);
/** Each of these is read as the other, which is close enough for what is asked of it. */
const ALIASES = new Map(
  Object.entries({
    "animation-name": "animation",
    "flex-grow": "flex",
    "grid-row": "grid-area",
    "margin-inline-start": "margin-left",
    "inset-inline-start": "left",
    "list-style": "list-style-type",
    "overflow-x": "overflow",
    "overflow-y": "overflow",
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

/** Whether any of them passes the test. */
export function declares(
  { normal, important }: Declarations,
  test: (name: string, value: string) => boolean,
): boolean {
  for (const [name, value] of normal) if (test(name, value)) return true;
  if (important) for (const [name, value] of important) if (test(name, value)) return true;
  return false;
}

/** Adds one, given as written on each side of its colon. */
export function declare(declarations: Declarations, writtenName: string, writtenValue: string): void {
  const plain = plainOf(writtenName);
  const unprefixed = plain.startsWith("-webkit-") ? plain.slice("-webkit-".length) : plain;
  const name = ALIASES.get(unprefixed) ?? unprefixed;
  if (!PROPERTIES.has(name) && !SHORTHANDS.has(name) && !name.startsWith("--")) return;

  const whole = plainOf(writtenValue);
  const bang = whole.endsWith("important") ? whole.lastIndexOf("!") : -1;
  const value = (bang < 0 ? whole : whole.slice(0, bang).trimEnd()).slice(0, MAX_VALUE_CHARS);
  if (!value || (KNOWN_VALUES.get(name)?.test(value) === false && !ANY_PROPERTY_TAKES.test(value))) return;
  if (bang >= 0) declarations.important ??= new Map();
  const values = (bang >= 0 && declarations.important) || declarations.normal;
  const sides = SIDES.get(name);
  if (sides) {
    for (const [at, length] of sidesOf(value).entries()) if (sides[at]) values.set(sides[at], length);
  } else if (name === "font") values.set("font-size", FONT_SIZE.exec(value)?.[1] ?? "medium");
  else if (name === "background") {
    const isPicture = /url\(|gradient\(|image/.test(value);
    const colour = value.includes("(")
      ? value.slice(value.search(/[\w-]*\(/), value.lastIndexOf(")") + 1)
      : value.replace(NO_COLOUR_WORD, "").trim();
    values.set("background-image", isPicture ? value : "none");
    values.set("background-color", isPicture || !colour ? "transparent" : colour);
  } else values.set(name, value);
}

/** Escapes would disguise a name such as `d\69splay`. */
function plainOf(written: string): string {
  return (written.includes("\\") ? ident.decode(written) : written).trim().toLowerCase();
}
