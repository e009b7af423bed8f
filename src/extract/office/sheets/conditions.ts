// Gives cells the look that conditional formats give them, and leaves out what is then white on white.
import { note } from "../../../notes/notes.js";
import { layered, type Run, textOfRuns } from "../content/runs.js";
import { isWhiteBy, shownNumber, shownText } from "./numbers.js";
import { type Area, cellName } from "./places.js";
import { changesFacts, type Effect, formulaAt, type Rule, type Stored, testOf } from "./rules.js";
import { type Kept, runsIn, type Sheet, type Workbook } from "./workbook.js";

/** Copying and pasting can leave a sheet with thousands of rules. Past this many tests, none is worked out. */
const MAX_TESTS = 10_000_000;

/** Cells that a rule may change. */
interface Doubt {
  rule: Rule;
  area: Area;
  /** The text of the first of them, and the rule as it reads there. */
  first?: string;
  formula?: string;
}

/** What the rules that hold do to a cell, and the rules that may hold. */
interface Outcome {
  effect?: Effect;
  unsure: Rule[];
}

function outcomeOf(rules: Rule[], holds: (rule: Rule) => boolean | undefined): Outcome {
  const outcome: Outcome = { unsure: [] };
  const stopped: unknown[] = [];
  for (const rule of rules) {
    const result = !stopped.includes(rule.group) && holds(rule);
    if (result === false) continue;
    const isSure =
      result &&
      rule.effect.pattern !== null &&
      !outcome.unsure.some(({ stops, group }) => stops && group === rule.group);
    if (isSure) outcome.effect = layered(rule.effect, outcome.effect);
    else outcome.unsure.push(rule);
    if (result && rule.stops) stopped.push(rule.group);
  }
  return outcome;
}

const reveals = ({ effect }: Rule): boolean => Boolean(effect.isShaded || effect.isWhite === false);

const shownAs = (pattern: string, content: string | number, { is1904 }: Workbook): string =>
  typeof content === "number" ? shownNumber(content, pattern, is1904) : shownText(content, pattern);

/** A cell's runs as a person sees them. */
function restyled(
  runs: Run[],
  { content, style }: Kept,
  { effect = {}, unsure }: Outcome,
  book: Workbook,
): Run[] {
  const pattern = effect.pattern ?? style.pattern;
  let texts = runs.filter((run) => "text" in run);
  const text =
    pattern !== style.pattern && content !== undefined ? shownAs(pattern, content, book) : undefined;
  if (text !== undefined && text !== textOfRuns(texts)) {
    texts = [{ look: {}, ...texts[0], text }];
    book.reading.hasHiddenText ||= !text;
  }
  const look = {
    strike: effect.strike,
    isWhite: isWhiteBy(pattern, content) ?? effect.isWhite,
    isShaded: (effect.isShaded ?? style.isShaded) || unsure.some(reveals),
  };
  const seen = book.reading.withoutWhite(texts.map((run) => ({ ...run, look: layered(run.look, look) })));
  return [...(textOfRuns(seen).trim() ? seen : []), ...runs.filter((run) => !("text" in run))];
}

/** Whether it matters to what a cell says that this rule may or may not hold. */
function matters(
  rule: Rule,
  { content, style, mayBeWhite }: Kept,
  effect: Effect | undefined,
  book: Workbook,
): boolean {
  const { strike, pattern, isWhite, isShaded } = rule.effect;
  if (strike && !effect?.strike) return true;
  if (pattern === null ? typeof content !== "string" : pattern !== undefined && content === undefined)
    return true;
  if (
    pattern &&
    content !== undefined &&
    shownAs(pattern, content, book) !== shownAs(effect?.pattern ?? style.pattern, content, book)
  )
    return true;
  const isOnColour = effect?.isShaded ?? style.isShaded;
  return (effect?.isWhite ?? mayBeWhite) && !isOnColour
    ? reveals(rule)
    : Boolean(isWhite && !(isShaded ?? isOnColour));
}

function isTooMuch({ rules, kept }: Sheet): boolean {
  const width = kept.reduce((most, cells) => Math.max(most, cells.length), 0);
  const testsIn = ({ top, bottom }: Area): number =>
    kept.length + width * Math.max(0, Math.min(bottom + 1, kept.length) - top);
  return rules.flatMap(({ areas }) => areas).reduce((sum, area) => sum + testsIn(area), 0) > MAX_TESTS;
}

function applyTo(sheet: Sheet, book: Workbook): Doubt[] {
  const { kept, rows } = sheet;
  const rules = sheet.rules.toSorted((one, other) => (one.priority ?? 0) - (other.priority ?? 0));
  const all = [...rules, ...sheet.rulesOfStyles];
  const telling = all.filter(({ effect }) => changesFacts(effect));
  if (!sheet.hasWhite && telling.length === 0) return [];
  if (isTooMuch(sheet)) return telling.flatMap((rule) => rule.areas.map((area) => ({ rule, area })));

  const isKnown = sheet.keepsAll && book.uncalculated === 0;
  const storedAt = (row: number, column: number): Stored =>
    isKnown && row >= 0 && column >= 0 ? (kept[row]?.[column] ?? { content: null }).content : undefined;
  const tests = new Map(all.map((rule) => [rule, testOf(rule, storedAt)]));
  const doubts = new Map<Rule, Doubt>();

  function doubt(rule: Rule, row: number, column: number): void {
    const { area } = doubts.get(rule) ?? {};
    if (area)
      [area.bottom, area.left, area.right] = [row, Math.min(area.left, column), Math.max(area.right, column)];
    else
      doubts.set(rule, {
        rule,
        area: { top: row, bottom: row, left: column, right: column },
        first: textOfRuns(runsIn(rows[row]?.[column])),
        formula: formulaAt(rule, row, column),
      });
  }

  kept.forEach((cells, row) => {
    if (sheet.hiddenRows.has(row)) return;
    const isInRow = ({ top, bottom }: Area): boolean => top <= row && row <= bottom;
    const inRow = rules.filter(({ areas }) => areas.some(isInRow));
    cells.forEach((cell, column) => {
      if (sheet.hiddenColumns.has(column)) return;
      const covers = (area: Area): boolean => area.left <= column && column <= area.right && isInRow(area);
      const holds = (rule: Rule): boolean | undefined =>
        (rule.areas.length === 0 || rule.areas.some(covers)) && tests.get(rule)?.(row, column);
      const over = cell.style.rules ? inRow.concat(cell.style.rules) : inRow;
      if (!cell.mayBeWhite && !over.some((rule) => changesFacts(rule.effect) && holds(rule) !== false))
        return;
      const outcome = outcomeOf(over, holds);
      if (outcome.effect || cell.mayBeWhite)
        sheet.replace(row, column, restyled(runsIn(rows[row]?.[column]), cell, outcome, book));
      for (const rule of outcome.unsure)
        if (matters(rule, cell, outcome.effect, book)) doubt(rule, row, column);
    });
  });
  return [...doubts.values()];
}

/** It comes after the charts are read, since they also draw the values that their cells hide. */
export function applyConditions(book: Workbook): void {
  const doubts = book.sheets.flatMap((sheet) => {
    const own = applyTo(sheet, book);
    sheet.kept.length = 0;
    return own.map(({ rule: { effect }, area: { top, left, bottom, right }, ...doubt }) => ({
      ...doubt,
      sheet: sheet.name,
      cells: [...new Set([cellName(top, left), cellName(bottom, right)])].join(":"),
      change: changeOf(effect),
    }));
  });
  if (doubts.length > 0) book.reading.notes.push(note("conditionalFormats", doubts));
}

const changeOf = ({ strike, pattern }: Effect): "struck" | "hidden" | "format" =>
  strike ? "struck" : pattern === undefined || /^;+$/.test(pattern ?? "") ? "hidden" : "format";
