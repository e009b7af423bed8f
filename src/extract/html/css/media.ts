import { pixelsOf } from "./lengths.js";

export const MAIN_SIZE = { width: 1280, height: 800 };
/** The screens on which a page is taken to be read. The first is the one whose colours and marks count. */
const SCREENS = [
  MAIN_SIZE,
  { width: 390, height: 844 },
  { width: 820, height: 1180 },
  { width: 1920, height: 1080 },
];

/** Sets of screens are bits. */
export const EACH_SCREEN: number[] = SCREENS.map((_, at) => 1 << at);
export const MAIN_SCREEN = 1;
export const ALL_SCREENS: number = (1 << SCREENS.length) - 1;

const USUAL_SETTING =
  /^(?:prefers-color-scheme: ?light|prefers-[\w-]+: ?no-preference|color|forced-colors: ?none)$/;
const MAX_QUERY_CHARS = 500;

type Screen = (typeof SCREENS)[number];

/** The screens on which a media query holds. Nothing if that depends on more than the screen's size. */
export function screensOf(written: string): number | undefined {
  const list = written.trim().toLowerCase().replace(/\s+/g, " ");
  if (!list) return ALL_SCREENS;
  if (list.length > MAX_QUERY_CHARS) return undefined;
  const queries = list.split(",").map((query) => query.trim());
  let screens = 0;
  for (const [at, screen] of SCREENS.entries()) {
    const answers = queries.map((query) => holds(query, screen));
    if (answers.includes(true)) screens |= 1 << at;
    else if (answers.includes(undefined)) return undefined;
  }
  return screens;
}

function holds(query: string, screen: Screen): boolean | undefined {
  const answers = query
    .replace(/^(?:only|not) /, "")
    .split(/ ?\band\b ?/)
    .map((term) =>
      term[0] === "(" ? hasFeature(term.slice(1, -1).trim(), screen) : /^(?:all|screen)$/.test(term),
    );
  if (!answers.includes(false) && answers.includes(undefined)) return undefined;
  return answers.includes(false) === query.startsWith("not ");
}

function hasFeature(feature: string, screen: Screen): boolean | undefined {
  if (USUAL_SETTING.test(feature)) return true;
  if (feature.startsWith("orientation"))
    return feature.endsWith("landscape") === screen.width > screen.height;
  // `min-width: 40em` is `width >= 40em`, and a range may have two ends.
  const terms = feature
    .replace("device-", "")
    .replace(/^(min|max)-(\w+) ?:/, (_, end, side) => `${side}${end === "min" ? ">=" : "<="}`)
    .split(/ ?([<>]=?) ?/);
  const sizes = terms.map((term) => (term === "width" || term === "height" ? screen[term] : pixelsOf(term)));
  let isMet: boolean | undefined;
  for (let at = 1; at < terms.length; at += 2) {
    const [left, sign = "", right] = [sizes[at - 1], terms[at], sizes[at + 1]];
    if (left === undefined || right === undefined) return undefined;
    isMet = isMet !== false && (left === right ? sign.endsWith("=") : left < right === sign.startsWith("<"));
  }
  return isMet;
}
