import { tokenize, tokenTypes } from "css-tree/tokenizer";
import { ident } from "css-tree/utils";
import { setOf } from "../dom/tree.js";
import { sidesOf } from "./lengths.js";

const PROPERTIES =
  setOf(`animation backdrop-filter background-clip background-color background-image border-image bottom box-shadow clip clip-path color
  color-scheme contain content content-visibility counter-reset display filter flex font-feature-settings font-size font-variant-position grid-area
  height left line-height list-style-type margin-left margin-top mask-image mask-size max-height max-width min-height min-width mix-blend-mode opacity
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
    "block-size": "height",
    "inline-size": "width",
    "max-block-size": "max-height",
    "max-inline-size": "max-width",
    "flex-grow": "flex",
    "grid-row": "grid-area",
    "margin-inline-start": "margin-left",
    "margin-block-start": "margin-top",
    "inset-inline-start": "left",
    "inset-block-start": "top",
    "list-style": "list-style-type",
    mask: "mask-image",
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
const COMMENT = /\/\*.*?(?:\*\/|$)/gs;
const MAX_VALUE_CHARS = 200;
/** One text may serve thousands of selectors and elements, so a longer one is searched only once for each thing. */
const MAX_RESCANNED_CHARS = 1000;

const { Colon, Semicolon, Comment, Function: Call, LeftParenthesis, RightParenthesis } = tokenTypes;

/** Of those that bear on what is seen. They are in lower case. */
interface Values {
  normal: Map<string, string>;
  important: Map<string, string> | undefined;
}

/** The declarations of a rule or a `style` attribute, parsed when first needed. */
export class Declarations {
  private readonly text: string;
  private undisguised: string | undefined;
  private parsed: Values | undefined;
  private verdicts: Map<RegExp, boolean> | undefined;

  constructor(text: string) {
    this.text = text;
  }

  get values(): Values {
    this.parsed ??= parse(this.text);
    return this.parsed;
  }

  /** Whether the text matches, once comments and escapes are undone. Most that do not are never parsed. */
  mayHold(pattern: RegExp): boolean {
    if (this.text.length <= MAX_RESCANNED_CHARS) return pattern.test(this.plain);
    this.verdicts ??= new Map();
    const verdict = this.verdicts.get(pattern) ?? pattern.test(this.plain);
    this.verdicts.set(pattern, verdict);
    return verdict;
  }

  sets(property: string): boolean {
    const isSkimmed = !this.parsed && this.text.length <= MAX_RESCANNED_CHARS;
    if (isSkimmed && !stemsOf(property).some((stem) => this.plain.includes(stem))) return false;
    const { normal, important } = this.values;
    return normal.has(property) || Boolean(important?.has(property));
  }

  private get plain(): string {
    this.undisguised ??= plainOf(
      this.text.includes("/*") ? `${this.text} ${this.text.replace(COMMENT, "")}` : this.text,
    );
    return this.undisguised;
  }
}

const STEMS = new Map(
  [...PROPERTIES].map((property) => {
    const shorthands = [...SHORTHANDS].filter(
      (name) => property.startsWith(name) || SIDES.get(name)?.includes(property),
    );
    const aliases = [...ALIASES].flatMap(([alias, name]) =>
      name === property && !alias.includes(name) ? alias : [],
    );
    return [property, [property, ...shorthands, ...aliases]];
  }),
);

/** A text that sets the property holds one of these. */
const stemsOf = (property: string): string[] => STEMS.get(property) ?? [property];

function parse(css: string): Values {
  const values: Values = { normal: new Map(), important: undefined };
  // The declaration so far is `before`, and then the source from `from` on. Comments are cut out between the two.
  let [before, from, colon, brackets] = ["", 0, -1, 0];
  function endDeclaration(end: number): void {
    const written = before + css.slice(from, end);
    if (colon > 0) declare(values, written.slice(0, colon), written.slice(colon + 1));
    [before, from, colon] = ["", end + 1, -1];
  }
  tokenize(css, (type, start, end) => {
    if (type === Comment) [before, from] = [before + css.slice(from, start), end];
    else if (type === Call || type === LeftParenthesis) brackets++;
    else if (brackets > 0) brackets -= Number(type === RightParenthesis);
    else if (type === Colon && colon < 0) colon = before.length + start - from;
    else if (type === Semicolon) endDeclaration(start);
  });
  endDeclaration(css.length);
  return values;
}

/** Adds one, given as written on each side of its colon. */
function declare(declarations: Values, writtenName: string, writtenValue: string): void {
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
