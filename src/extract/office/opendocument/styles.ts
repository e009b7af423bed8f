// The styles of an OpenDocument file, and the numbers of its lists.
import { formatOfStyle, isCodeStyle, type ParagraphFormat } from "../content/blocks.js";
import type { Level } from "../content/numbering.js";
import { type Look, layered, scriptOf } from "../content/runs.js";
import type { Effect } from "../sheets/rules.js";
import { child, elements, isTrue, textIn, type Xml } from "../xml.js";

const MAX_STYLE_DEPTH = 20;
const FORMATS: Record<string, string> = {
  "": "none",
  a: "lowerAlpha",
  A: "upperAlpha",
  i: "lowerRoman",
  I: "upperRoman",
};
/** In per cent of the font's size. */
const MIN_SHIFT = 10;
const MAX_DIGITS = 30;

interface Style extends ParagraphFormat {
  look: Look;
  list?: string;
  numbers?: string;
  /** Of a sheet or a slide. */
  isHidden?: boolean;
  hidesMaster?: boolean;
}

function levelOf({ name, attributes }: Xml, depth: number): Level {
  const { "num-format": format = "", "num-prefix": prefix = "", "num-suffix": suffix = "" } = attributes;
  const shown = Math.min(depth + 1, Number(attributes["display-levels"] ?? 1));
  const numbers = Array.from({ length: shown }, (_, at) => `%${depth - shown + at + 2}`).join(".");
  const named = /bullet|image/.test(name) ? "bullet" : (FORMATS[format] ?? "decimal");
  return {
    format: isTrue(attributes["num-letter-sync"]) ? named.replace("Alpha", "Letter") : named,
    pattern:
      attributes["bullet-char"] ??
      attributes["num-list-format"]?.replace(/%(\d+)%/g, "%$1") ??
      prefix + numbers + suffix,
    start: Number(attributes["start-value"] ?? 1),
  };
}

/** Whether a style's properties put a colour or a picture behind the text, or a line around it. */
export const isFilled = (properties: Xml): boolean =>
  !/^(?:transparent|#ffffff)$/i.test(properties.attributes["background-color"] ?? "transparent") ||
  isTrue(properties.attributes["text-outline"]) ||
  (properties.attributes.fill ?? "none") !== "none" ||
  elements(properties, "background-image").some(
    ({ attributes, children }) => attributes.href || children.length > 0,
  );

/** A format of one number with words or signs around it, as Excel spells it. Any other is null. */
function patternOf(format: Xml | undefined): string | null {
  const parts = elements(format).map((part) => {
    const {
      "decimal-places": places,
      "min-integer-digits": digits = 1,
      "display-factor": factor = 1,
      grouping,
    } = part.attributes;
    if (part.name === "text-properties") return "";
    if (part.name === "text" || part.name === "currency-symbol")
      return textIn(part).replace(/./gs, (sign) =>
        sign === "%" && format?.name === "percentage-style" ? sign : `\\${sign}`,
      );
    if (part.name !== "number" || elements(part).length > 0) return null;
    if (places === undefined) return "General";
    const zeros = (count: string | number): string =>
      "0".repeat(Math.min(MAX_DIGITS, Math.abs(Number(count))));
    const whole = (isTrue(grouping) ? "#,##" : "#") + zeros(digits);
    return whole + (Number(places) ? `.${zeros(places)}` : "") + ",".repeat((String(factor).length - 1) / 3);
  });
  return !format || parts.includes(null) ? null : parts.join("") || ";;;";
}

export class Styles {
  private readonly byName = new Map<string, Xml>();
  private readonly resolved = new Map<string, Style>();

  /** Takes in a part's `styles`, `automatic-styles` or `font-face-decls`. */
  add(section: Xml | undefined): this {
    for (const style of elements(section)) {
      const { family = style.name, name } = style.attributes;
      this.byName.set(style.name === "outline-style" ? style.name : `${family} ${name}`, style);
    }
    this.resolved.clear();
    return this;
  }

  of(family: string, name: string | undefined, depth = 0): Style {
    const key = `${family} ${name}`;
    const known = this.resolved.get(key);
    if (known) return known;
    const style = this.byName.get(key);
    if (!style || depth > MAX_STYLE_DEPTH) return { look: {} };
    const { attributes } = style;
    const parent = this.of(family, attributes["parent-style-name"], depth + 1);
    const shownName = attributes["display-name"] ?? name ?? "";
    const isHidden =
      child(style, "table-properties")?.attributes.display === "false" ||
      child(style, "drawing-page-properties")?.attributes.visibility === "hidden";
    const look = layered(parent.look, this.lookOf(child(style, "text-properties")), {
      isShaded: elements(style).some(isFilled) || undefined,
      code: isCodeStyle(shownName),
    });
    const made = layered<Style>(parent, {
      ...formatOfStyle(shownName),
      look,
      list: attributes["list-style-name"],
      numbers: attributes["data-style-name"],
      isHidden,
      hidesMaster:
        child(style, "drawing-page-properties")?.attributes["background-objects-visible"] === "false",
    });
    this.resolved.set(key, made);
    return made;
  }

  /** Whether a cell's format gives a colour to some of its numbers. */
  coloursNumbers(cell: string | undefined): boolean {
    const [main] = this.formatsNamed(this.of("table-cell", cell).numbers);
    const others = elements(main, "map").flatMap(({ attributes }) =>
      this.formatsNamed(attributes["apply-style-name"]),
    );
    return [main, ...others].some((form) => child(form, "text-properties")?.attributes.color);
  }

  /** The element of a cell's style, by the name that is stored or by the one that is shown. */
  ofCells(name: string | undefined): Xml | undefined {
    return (
      this.byName.get(`table-cell ${name}`) ??
      [...this.byName.values()].find(
        ({ attributes }) => name && attributes.family === "table-cell" && attributes["display-name"] === name,
      )
    );
  }

  /** What a style does to a cell when a conditional format applies it. */
  effectOf(name: string): Effect {
    const { look, numbers } = this.of("table-cell", this.ofCells(name)?.attributes.name);
    const isOwn = numbers !== undefined && numbers !== this.of("table-cell", "Default").numbers;
    const pattern = isOwn ? patternOf(this.formatsNamed(numbers)[0]) : undefined;
    return {
      strike: look.strike || undefined,
      isWhite: look.isWhite,
      isShaded: look.isShaded,
      pattern: pattern === "General" ? undefined : pattern,
    };
  }

  private formatsNamed(name: string | undefined): Xml[] {
    return ["number", "currency", "percentage"].flatMap(
      (kind) => this.byName.get(`${kind}-style ${name}`) ?? [],
    );
  }

  /** Of a list's style, or without a name those of the headings. */
  levels(name?: string): Level[] {
    const levels: Level[] = [];
    for (const level of elements(
      this.byName.get(name === undefined ? "outline-style" : `list-style ${name}`),
    )) {
      const depth = Number(level.attributes.level) - 1;
      if (depth >= 0 && depth < 10) levels[depth] = levelOf(level, depth);
    }
    return levels;
  }

  private lookOf(properties: Xml | undefined): Look {
    const attributes = properties?.attributes ?? {};
    const read = <Value>(name: string, meaning: (value: string) => Value): Value | undefined =>
      attributes[name] === undefined ? undefined : meaning(attributes[name]);
    const isSet = (value: string): boolean => value !== "none";
    const face = read(
      "font-name",
      (name) => this.byName.get(`font-face ${name}`)?.attributes["font-family"] ?? name,
    );
    return {
      bold: read("font-weight", (weight) => weight === "bold" || Number(weight) >= 600),
      italic: read("font-style", (style) => style !== "normal"),
      strike: read("text-line-through-style", isSet) ?? read("text-line-through-type", isSet),
      underline: read("text-underline-style", isSet),
      isWhite: isTrue(attributes["use-window-font-color"])
        ? false
        : read("color", (colour) => /^#ffffff$/i.test(colour)),
      hidden: read("display", (display) => display === "none"),
      script: read("text-position", (place) =>
        place.startsWith("su")
          ? place.startsWith("sub")
            ? "sub"
            : "sup"
          : scriptOf(Number.parseFloat(place), MIN_SHIFT),
      ),
      font: (face ?? attributes["font-family"])?.replaceAll("'", ""),
    };
  }
}
