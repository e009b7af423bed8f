// The styles and lists of a .docx file.
import { formatOfStyle, isCodeStyle, type ParagraphFormat } from "../content/blocks.js";
import { createNumbering, type Level, type ListInstance } from "../content/numbering.js";
import { type Look, layered, scriptOf } from "../content/runs.js";
import type { Part } from "../package.js";
import { child, elements, isTrue, keyedBy, settingOf, switchOf, type Xml } from "../xml.js";

/** In half points. Text that is moved less is only evened out. */
export const MIN_SHIFT = 5;
const MAX_STYLE_DEPTH = 20;
const LIST_LEVELS = 9;
const SCRIPTS: Record<string, Look["script"]> = { superscript: "sup", subscript: "sub", baseline: "level" };
/** What makes white letters show on a white page. */
const SETS_OFF = /^(?:highlight|outline|shadow|emboss|imprint|glow|textOutline|textFill)$/;

interface Style extends Omit<ParagraphFormat, "item"> {
  list?: string;
  depth?: string;
}

export interface Styles {
  /** From the properties of a paragraph and of a run in it. */
  lookOf(paragraph: Xml | undefined, run: Xml | undefined): Look;
  /** Whether a table with these properties, or its style, may give a colour to any cell. */
  shadesTable(table: Xml | undefined): boolean;
  /** It counts the paragraph, if that is in a list. */
  formatOf(paragraph: Xml | undefined): ParagraphFormat;
}

export function isShaded(properties: Xml | undefined): true | undefined {
  const { fill = "auto", val = "clear", themeFill } = child(properties, "shd")?.attributes ?? {};
  const isClear = /^(?:auto|ffffff)$/i.test(fill) && /^(?:clear|nil)$/.test(val) && !themeFill;
  return !isClear || elements(properties).some(({ name }) => SETS_OFF.test(name)) || undefined;
}

function ownLook(properties: Xml | undefined): Look {
  if (!properties) return {};
  const position = Number.parseFloat(settingOf(properties, "position") ?? "0");
  const [aligned, shifted] = [
    SCRIPTS[settingOf(properties, "vertAlign") ?? ""],
    scriptOf(position, MIN_SHIFT),
  ];
  const colour = child(properties, "color")?.attributes;
  const { ascii, hAnsi, asciiTheme } = child(properties, "rFonts")?.attributes ?? {};
  return {
    bold: switchOf(properties, "b"),
    italic: switchOf(properties, "i"),
    strike: switchOf(properties, "dstrike") || switchOf(properties, "strike"),
    underline: child(properties, "u") && settingOf(properties, "u") !== "none",
    isWhite:
      colour &&
      /^ffffff$/i.test(colour.val ?? "") &&
      /^(?:background1|light1)$/.test(colour.themeColor ?? "light1"),
    isShaded: isShaded(properties),
    hidden: switchOf(properties, "vanish"),
    deleted: child(properties, "del") || child(properties, "moveFrom") ? true : undefined,
    script: shifted === "level" || (aligned && aligned !== "level") ? aligned : shifted,
    font: asciiTheme ?? ascii,
    symbolFont: hAnsi,
  };
}

function ownStyle(properties: Xml | undefined): Style {
  const outline = settingOf(properties, "outlineLvl");
  return {
    heading: outline === undefined ? outline : (Number(outline) + 1) % 10,
    list: settingOf(properties, "numPr", "numId"),
    depth: settingOf(properties, "numPr", "ilvl"),
  };
}

const levelOf = (level: Xml | undefined): Level | undefined =>
  level && {
    format:
      settingOf(level, "numFmt") ?? settingOf(level, "AlternateContent", "Fallback", "numFmt") ?? "decimal",
    pattern: settingOf(level, "lvlText") ?? "",
    start: Number(settingOf(level, "start") ?? 0),
    isLegal: switchOf(level, "isLgl"),
    restartedBy: child(level, "lvlRestart") && Number(settingOf(level, "lvlRestart")),
  };

function listsOf(numbering: Xml | undefined): Map<string, ListInstance & { styles: (string | undefined)[] }> {
  const all = elements(numbering, "abstractNum");
  const definitions = keyedBy("abstractNumId", all);
  return new Map(
    elements(numbering, "num").map((instance) => {
      const named = definitions.get(settingOf(instance, "abstractNumId"));
      const link = settingOf(named, "numStyleLink");
      const definition = (link && all.find((each) => settingOf(each, "styleLink") === link)) || named;
      const own = keyedBy("ilvl", elements(definition, "lvl"));
      const overrides = keyedBy("ilvl", elements(instance, "lvlOverride"));
      const depths = Array.from({ length: LIST_LEVELS }, (_, depth) => String(depth));
      const levels = depths.map((depth) => child(overrides.get(depth), "lvl") ?? own.get(depth));
      const starts = depths.map((depth) => settingOf(overrides.get(depth), "startOverride"));
      return [
        instance.attributes.numId ?? "",
        {
          definition: definition?.attributes.abstractNumId ?? "",
          levels: levels.map(levelOf),
          restarts: starts.map((start) => (start === undefined ? start : Number(start))),
          styles: levels.map((level) => settingOf(level, "pStyle")),
        },
      ];
    }),
  );
}

export function stylesOf(document: Part): Styles {
  const sheet = document.relatedXml("styles") ?? document.at("styles.xml").xml();
  const all = elements(sheet, "style");
  const byId = keyedBy("styleId", all);
  const usualOf = (type: string): string | undefined =>
    all.find(({ attributes }) => attributes.type === type && isTrue(attributes.default))?.attributes.styleId;
  const usual = usualOf("paragraph");
  const lists = listsOf(document.relatedXml("numbering") ?? document.at("numbering.xml").xml());
  const nextItem = createNumbering(lists);
  const base = ownLook(child(sheet, "docDefaults", "rPrDefault", "rPr"));
  const resolved = new Map<string | undefined, { look: Look; style: Style }>();

  function resolve(id: string | undefined, depth = 0): { look: Look; style: Style } {
    const known = resolved.get(id);
    if (known) return known;
    if (id === undefined || depth > MAX_STYLE_DEPTH) return { look: {}, style: {} };
    const found = byId.get(id);
    const name = settingOf(found, "name") ?? id.replace(/(?=\d$)/, " ");
    const parent = resolve(settingOf(found, "basedOn"), depth + 1);
    const made = {
      look: layered(
        parent.look,
        ownLook(child(found, "rPr")),
        { code: isCodeStyle(name) },
        { isShaded: isShaded(child(found, "pPr")) },
      ),
      style: layered<Style>(parent.style, ownStyle(child(found, "pPr")), formatOfStyle(name)),
    };
    resolved.set(id, made);
    return made;
  }
  const idOf = (paragraph: Xml | undefined): string | undefined => settingOf(paragraph, "pStyle") ?? usual;

  function hasShading(id: string | undefined, depth = 0): boolean {
    const style = byId.get(id);
    if (!style || depth > MAX_STYLE_DEPTH) return false;
    const parts = [style, ...elements(style, "tblStylePr")].flatMap((part) => elements(part));
    return parts.some(isShaded) || hasShading(settingOf(style, "basedOn"), depth + 1);
  }

  return {
    shadesTable: (table) => isShaded(table) ?? hasShading(settingOf(table, "tblStyle") ?? usualOf("table")),
    lookOf: (paragraph, run) =>
      layered(base, resolve(idOf(paragraph)).look, resolve(settingOf(run, "rStyle")).look, ownLook(run), {
        isShaded: isShaded(paragraph),
      }),
    formatOf(paragraph): ParagraphFormat {
      const id = idOf(paragraph);
      const { heading, role, list = "", depth } = layered(resolve(id).style, ownStyle(paragraph));
      const ofStyle = id ? (lists.get(list)?.styles.indexOf(id) ?? 0) : 0;
      return { heading, role, item: nextItem(list, Number(depth ?? Math.max(0, ofStyle))) };
    },
  };
}
