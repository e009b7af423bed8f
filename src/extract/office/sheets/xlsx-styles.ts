// The styles and conditional formats of an .xlsx file.
import type { Look } from "../content/runs.js";
import type { Part } from "../package.js";
import {
  child,
  descendants,
  elements,
  isTrue,
  keyedBy,
  settingOf,
  switchOf,
  textIn,
  type Xml,
} from "../xml.js";
import { type Colour, whiteIn } from "./colours.js";
import { builtInFormat } from "./numbers.js";
import { areasOf, cellName, moved } from "./places.js";
import { comparing, type Effect, type Rule, SIGNS } from "./rules.js";
import { type CellStyle, cellStyle, meaningOf } from "./workbook.js";

const SCRIPTS: Record<string, Look["script"]> = { superscript: "sup", subscript: "sub" };

export class XlsxStyles {
  readonly cells: CellStyle[];
  /** Those that rules refer to by number. */
  private readonly effects: Effect[];
  private readonly isWhiteColour: (colour: Colour) => boolean;

  constructor(workbook: Part) {
    const sheet = workbook.relatedXml("styles") ?? workbook.at("styles.xml").xml();
    const palette = elements(child(sheet, "colors", "indexedColors")).map(({ attributes }) => attributes.rgb);
    this.isWhiteColour = whiteIn(palette, workbook);
    const formats = keyedBy("numFmtId", elements(child(sheet, "numFmts")));
    const fonts = elements(child(sheet, "fonts")).map((font) => this.fontOf(font));
    const fills = elements(child(sheet, "fills")).map((fill) => this.isShaded(fill, "none", "fgColor"));
    const parents = elements(child(sheet, "cellStyleXfs"));
    this.cells = elements(child(sheet, "cellXfs")).map(
      ({ attributes: { numFmtId = "0", fontId = "0", fillId, xfId, applyFill } }) =>
        cellStyle(
          formats.get(numFmtId)?.attributes.formatCode ?? builtInFormat(Number(numFmtId)),
          fonts[Number(fontId)],
          fills[Number(fillId)] ||
            (!isTrue(applyFill) && fills[Number(parents[Number(xfId)]?.attributes.fillId)]),
        ),
    );
    this.effects = elements(child(sheet, "dxfs")).map((format) => this.effectOf(format));
  }

  fontOf(font: Xml | undefined): Look | undefined {
    return meaningOf({
      strike: switchOf(font, "strike"),
      script: SCRIPTS[settingOf(font, "vertAlign") ?? ""],
      font: settingOf(font, "name") ?? settingOf(font, "rFont"),
      isWhite: this.isWhite(child(font, "color")),
    });
  }

  /** Those of Excel 2010 and later are in an extension, where they hold their own ranges and formats. */
  rulesOf(sheet: Xml): Rule[] {
    return descendants(sheet, "conditionalFormatting").flatMap((set) => {
      const areas = areasOf(set.attributes.sqref ?? textIn(child(set, "sqref")));
      const [origin] = areas;
      if (!origin) return [];
      // Programs differ on where a formula starts if the first range is not the one at the top left.
      const hasOrigin = areas.every(({ top, left }) => top >= origin.top && left >= origin.left);
      return elements(set, "cfRule").map((rule) => {
        const { type, operator = "", dxfId, priority, stopIfTrue } = rule.attributes;
        const formulas = [...elements(rule, "formula"), ...elements(rule, "f")].map((each) =>
          textIn(each).replace(/^=/, ""),
        );
        const sign = Object.entries(SIGNS).find(([name]) => name === operator)?.[1] ?? operator;
        const formula =
          type === "cellIs" ? comparing(cellName(origin.top, origin.left), sign, formulas) : formulas[0];
        const isPlaceless = formulas.every((each) => moved(each, 1, 1) === each);
        const effect = /^(?:colorScale|dataBar)$/.test(type ?? "")
          ? { isShaded: true }
          : (this.effects[Number(dxfId)] ?? this.effectOf(child(rule, "dxf")));
        return {
          areas,
          origin,
          formula: hasOrigin || isPlaceless ? formula : undefined,
          effect,
          stops: isTrue(stopIfTrue),
          priority: Number(priority) || 1,
        };
      });
    });
  }

  private isWhite(colour: Xml | undefined): boolean | undefined {
    return colour && this.isWhiteColour(colour.attributes);
  }

  /** A cell's style and a rule differ in the pattern that goes unsaid, and in which colour is that of a solid one. */
  private isShaded(fill: Xml, usual: string, solid: string): boolean {
    const pattern = child(fill, "patternFill");
    const { patternType = usual } = pattern?.attributes ?? {};
    if (!pattern) return elements(fill).length > 0;
    return patternType !== "none" && !(patternType === "solid" && this.isWhite(child(pattern, solid)));
  }

  private effectOf(format: Xml | undefined): Effect {
    const [font, fill, numbers] = ["font", "fill", "numFmt"].map((name) => child(format, name));
    return {
      strike: switchOf(font, "strike"),
      pattern:
        numbers && (numbers.attributes.formatCode ?? builtInFormat(Number(numbers.attributes.numFmtId))),
      isWhite: this.isWhite(child(font, "color")),
      isShaded: fill && this.isShaded(fill, "solid", "bgColor"),
    };
  }
}
