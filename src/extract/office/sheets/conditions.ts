// Gives cells the look that conditional formats give them, and leaves out what is then white on white.
import { note } from "../../../notes/notes.js";
import { layered, type Run, textOfRuns } from "../content/runs.js";
import { isWhiteBy, shownNumber, shownText } from "./numbers.js";
import { type Area, cellName } from "./places.js";
import { changesFacts, type Effect, formulaAt, type Rule, type Stored, testOf } from "./rules.js";
import { type Kept, runsIn, type Sheet, type Workbook } from "./workbook.js";

/** Copying and pasting can leave a sheet with thousands of rules. Past this many tests, none is worked out. */
const MAX_TESTS = 20_000_000;

type Change = "struck" | "hidden" | "format";
interface Doubt {
  sheet: string;
  cells: string;
  /** The text of the first cell. */
  first?: string;
  change: Change;
  formula?: string;
}

const changeOf = ({ strike, pattern }: Effect): Change =>
  strike ? "struck" : pattern === undefined || /^;+$/.test(pattern ?? "") ? "hidden" : "format";

const nameOf = ({ top, left, bottom, right }: Area): string =>
  [...new Set([cellName(top, left), cellName(bottom, right)])].join(":");

/** What the rules that hold do to a cell, and the rules that may hold. */
function outcomeOf(
  rules: Rule[],
  holds: (rule: Rule) => boolean | undefined,
): { effect?: Effect; unsure: Rule[] } {
  let effect: Effect | undefined;
  const unsure: Rule[] = [];
  const stopped: unknown[] = [];
  for (const rule of rules) {
    const result = !stopped.includes(rule.group) && holds(rule);
    if (result === false) continue;
    const isSure =
      result &&
      rule.effect.pattern !== null &&
      !unsure.some(({ stops, group }) => stops && group === rule.group);
    if (isSure) effect = layered(rule.effect, effect);
    else unsure.push(rule);
    if (result && rule.stops) stopped.push(rule.group);
  }
  return { effect, unsure };
}

/** A cell's runs as a person sees them, and those of the unsure rules that would change what it says. */
function restyled(
  runs: Run[],
  { content, style }: Kept,
  { effect = {}, unsure }: ReturnType<typeof outcomeOf>,
  { reading, is1904 }: Workbook,
): { seen: Run[]; doubted: Rule[] } {
  const pattern = effect.pattern ?? style.pattern;
  const own = runs.filter((run) => "text" in run);
  const shownAs = (format: string): string =>
    typeof content === "number" ? shownNumber(content, format, is1904) : shownText(content ?? "", format);
  const isRewritten =
    pattern !== style.pattern && content !== undefined && shownAs(pattern) !== textOfRuns(own);
  const texts = isRewritten ? [{ look: {}, ...own[0], text: shownAs(pattern) }] : own;
  if (isRewritten && !texts[0]?.text) reading.hasHiddenText = true;

  const isWhite = isWhiteBy(pattern, content) ?? effect.isWhite;
  const isShaded = effect.isShaded ?? style.isShaded;
  const isUnseen = !isShaded && (isWhite ?? texts.some(({ look }) => look.isWhite));
  const reveals = ({ effect: may }: Rule): boolean => Boolean(may.isShaded || may.isWhite === false);
  const doubted = unsure.filter((rule) => {
    const may = rule.effect;
    if (may.strike && !effect.strike) return true;
    if (
      may.pattern === null
        ? typeof content !== "string"
        : may.pattern !== undefined && (content === undefined || shownAs(may.pattern) !== textOfRuns(texts))
    )
      return true;
    return isUnseen ? reveals(rule) : may.isWhite && !(may.isShaded ?? isShaded);
  });
  const look = { strike: effect.strike, isWhite, isShaded: isShaded || unsure.some(reveals) };
  const seen = reading.withoutWhite(texts.map((run) => ({ ...run, look: layered(run.look, look) })));
  return {
    seen: [...(textOfRuns(seen).trim() ? seen : []), ...runs.filter((run) => !("text" in run))],
    doubted,
  };
}

function applyTo(sheet: Sheet, book: Workbook): Doubt[] {
  const { name, rules, kept, rows } = sheet;
  rules.sort((one, other) => (one.priority ?? 0) - (other.priority ?? 0));
  const all = [...rules, ...sheet.rulesOfStyles];
  if (!sheet.hasWhite && !all.some(({ effect }) => changesFacts(effect))) return [];
  const width = kept.reduce((most, cells) => Math.max(most, cells.length), 0);
  const tests = rules
    .flatMap(({ areas }) => areas)
    .reduce(
      (sum, { top, bottom }) =>
        sum + kept.length + width * Math.max(0, Math.min(bottom + 1, kept.length) - top),
      0,
    );
  if (tests > MAX_TESTS)
    return rules.flatMap(({ areas, effect, formula }) =>
      changesFacts(effect)
        ? { sheet: name, cells: areas.slice(0, 3).map(nameOf).join(" "), change: changeOf(effect), formula }
        : [],
    );

  const isKnown = sheet.keepsAll && book.uncalculated === 0;
  const storedAt = (row: number, column: number): Stored =>
    isKnown && row >= 0 && column >= 0 ? (kept[row]?.[column] ?? { content: null }).content : undefined;
  const testsByRule = new Map(all.map((rule) => [rule, testOf(rule, storedAt)]));
  const doubts = new Map<Rule, { area: Area; first: string; formula?: string }>();
  kept.forEach((cells, row) => {
    if (sheet.hiddenRows.has(row)) return;
    const isInRow = ({ top, bottom }: Area): boolean => top <= row && row <= bottom;
    const inRow = rules.filter(({ areas }) => areas.some(isInRow));
    cells.forEach((cell, column) => {
      if (sheet.hiddenColumns.has(column)) return;
      const over = inRow.filter(({ areas }) =>
        areas.some((area) => isInRow(area) && area.left <= column && column <= area.right),
      );
      const outcome = outcomeOf(over.concat(cell.style.rules ?? []), (rule) =>
        testsByRule.get(rule)?.(row, column),
      );
      const effects = [outcome.effect ?? {}, ...outcome.unsure.map(({ effect }) => effect)];
      if (!cell.mayBeWhite && !effects.some(changesFacts)) return;
      const { seen, doubted } = restyled(runsIn(rows[row]?.[column]), cell, outcome, book);
      sheet.replace(row, column, seen);
      for (const rule of doubted) {
        const { area } = doubts.get(rule) ?? {};
        if (area)
          Object.assign(area, {
            bottom: row,
            left: Math.min(area.left, column),
            right: Math.max(area.right, column),
          });
        else
          doubts.set(rule, {
            area: { top: row, bottom: row, left: column, right: column },
            first: textOfRuns(seen),
            formula: formulaAt(rule, row, column),
          });
      }
    });
  });
  return [...doubts].map(([{ effect }, { area, ...doubt }]) => ({
    ...doubt,
    sheet: name,
    cells: nameOf(area),
    change: changeOf(effect),
  }));
}

/** It comes after the charts are read, since they also draw the values that their cells hide. */
export function applyConditions(book: Workbook): void {
  const doubts = book.sheets.flatMap((sheet) => {
    const own = applyTo(sheet, book);
    sheet.kept.length = 0;
    return own;
  });
  if (doubts.length > 0) book.reading.notes.push(note("conditionalFormats", doubts));
}
