// The formatting that RTF's control words set, which lasts until the end of their group.
import { formatOfStyle, isCodeStyle, type ParagraphFormat } from "../content/blocks.js";
import { type Look, scriptOf } from "../content/runs.js";
import { MIN_SHIFT } from "./docx-styles.js";
import type { Definitions } from "./rtf-definitions.js";
import type { Word } from "./rtf-groups.js";

export interface State {
  look: Look;
  font: number;
  defaultFont: number;
  /** How many characters follow a Unicode one, for readers that do not know it. */
  standIns: number;
  paragraph: Omit<ParagraphFormat, "item"> & {
    tables?: number;
    list?: number;
    depth?: number;
    isShaded?: boolean;
  };
}

const SWITCHES = new Map<string, keyof Look>(
  Object.entries({
    b: "bold",
    i: "italic",
    strike: "strike",
    striked: "strike",
    ul: "underline",
    v: "hidden",
    mvf: "deleted",
    deleted: "deleted",
  } as const),
);
const SCRIPTS = new Map<string, Look["script"]>(
  Object.entries({ super: "sup", sub: "sub", nosupersub: "level" } as const),
);

/** Whether a word puts a colour or a pattern behind what its prefix names: characters, a cell, a row or else a paragraph. */
export function shades(
  prefix: "ch" | "cl" | "tr" | "",
  { word, value }: Word,
  { areWhite }: Definitions,
): boolean {
  if (!word.startsWith(prefix) || value === 0) return false;
  const kind = word.slice(prefix.length);
  return kind.startsWith("cbpat") ? !areWhite[value ?? 0] : /^(?:shading|shdng|bg)/.test(kind);
}

export function applied(state: State, { word, value }: Word, definitions: Definitions): State {
  const look = (change: Look): State => ({ ...state, look: { ...state.look, ...change } });
  const paragraph = (change: State["paragraph"]): State => ({
    ...state,
    paragraph: { ...state.paragraph, ...change },
  });
  const key = SWITCHES.get(word);
  if (key) return look({ [key]: value !== 0 });
  if (SCRIPTS.has(word)) return look({ script: value === 0 ? "level" : SCRIPTS.get(word) });
  if (shades("ch", { word, value }, definitions)) return look({ isShaded: true });
  if (shades("", { word, value }, definitions)) return paragraph({ isShaded: true });
  switch (word) {
    case "up":
    case "dn": {
      const script = scriptOf((value ?? 6) * (word === "up" ? 1 : -1), MIN_SHIFT);
      return script === "level" && value !== 0 ? state : look({ script });
    }
    case "cf":
      return look({ isWhite: definitions.areWhite[value ?? 0] });
    case "outl":
    case "shad":
    case "highlight":
    case "cb":
      return value !== 0 ? look({ isShaded: true }) : state;
    case "ulnone":
      return look({ underline: false });
    case "plain":
      return { ...state, look: {}, font: state.defaultFont };
    case "f":
      return { ...state, font: value ?? 0 };
    case "uc":
      return { ...state, standIns: value ?? 1 };
    case "pard":
      return { ...state, paragraph: {} };
    case "intbl":
      return paragraph({ tables: state.paragraph.tables || 1 });
    case "itap":
      return paragraph({ tables: Math.max(0, value ?? 1) });
    case "ls":
      return paragraph({ list: value });
    case "ilvl":
      return paragraph({ depth: value });
    case "outlinelevel":
      return paragraph({ heading: ((value ?? 0) + 1) % 10 });
    case "s": {
      const { name = "", words = [] } = definitions.styles.get(`s${value}`) ?? {};
      const isShaded = state.paragraph.isShaded || words.some((each) => shades("", each, definitions));
      return paragraph({ ...formatOfStyle(name), isShaded });
    }
    case "cs": {
      const { name = "", words = [] } = definitions.styles.get(`cs${value}`) ?? {};
      return words
        .filter(
          (each) => SCRIPTS.has(each.word) || SWITCHES.has(each.word) || shades("ch", each, definitions),
        )
        .reduce((styled, each) => applied(styled, each, definitions), look({ code: isCodeStyle(name) }));
    }
    default:
      return state;
  }
}
