import type { Span } from "./blocks.js";
import type { Companions } from "./companions.js";
import { closingFenceOf, headOf } from "./heads.js";
import { type Passage, type Topic, trailOf } from "./passages.js";
import type { View } from "./unlinked.js";

const GAP = "[…]";
const BREAK = "\n\n";
/** Choosing stops after this many passages have not fitted. */
const MAX_MISSES = 12;
/** Each try renders the whole choice, so a page of tiny sections must not get thousands. */
const MAX_TRIES = 400;
/** More white space than this is left out, like any other gap. */
const MAX_BLANK_CHARS = 100;
/** The best passage keeps the addresses of its links if they take no more of the budget than this. */
const MAX_ADDRESS_SHARE = 0.15;

/** What passages are taken from. Spans and passages count in the view. */
export interface Canvas {
  view: View;
  range: Span;
  /** The page's Markdown, if links may be shown with their addresses. */
  linked?: string;
  companionsOf?(passage: Passage): Companions;
}

export interface Composition {
  content: string;
  /** The passages in it, the best first. */
  chosen: Passage[];
  /** Where each starts in the content, or the header or fence that is repeated above it. */
  indexes: Map<Passage, number>;
  /** Whether some link lost its address for want of room. */
  lacksAddresses: boolean;
}

interface Style {
  headings: boolean;
  tableHeaders: boolean;
  linked: Set<Passage>;
}

/** A heading, or else a passage. */
type Piece = Topic | Passage;

const isPassage = (piece: Piece | undefined): piece is Passage => !!piece && "first" in piece;

/** The passages in page order, below their headings, with a mark wherever something is left out. */
function render(
  { view, range, linked = "" }: Canvas,
  passages: Passage[],
  style: Style,
): Pick<Composition, "content" | "indexes"> {
  const { text } = view;
  const topics = new Set<Topic>(style.headings ? passages.flatMap(({ topic }) => trailOf(topic)) : []);
  const pieces: Piece[] = [...topics, ...passages].sort((one, other) => one.start - other.start);
  const isBlank = (start: number, end: number): boolean =>
    end - start <= MAX_BLANK_CHARS && !text.slice(start, end).trim();
  const headAbove = ({ first, start, header }: Passage): string => {
    const head = header
      ? style.tableHeaders
        ? header
        : ""
      : first.kind === "code"
        ? headOf(text, first)
        : "";
    return start >= first.start + head.length ? head : "";
  };
  // Only the piece itself is trimmed: trimming all that has been written would copy it each time.
  let [written, open] = ["", ""];
  const close = (piece: Piece | undefined): string => {
    const isInCode = isPassage(piece) && piece.last.kind === "code" && piece.end < piece.last.end;
    return open.trimEnd() + (isInCode ? `\n${closingFenceOf(text, piece.last)}` : "");
  };

  const indexes = new Map<Passage, number>();
  pieces.forEach((piece, at) => {
    const before = pieces[at - 1];
    const passage = isPassage(piece) ? piece : undefined;
    const inSameBlock = isPassage(before) && before.last === passage?.first;
    const head =
      passage && !(inSameBlock && (passage.header || before.end === piece.start)) ? headAbove(passage) : "";
    // A head that is just above the passage is the page's own text, and no gap.
    const start =
      passage?.first.start === piece.start - head.length ? piece.start - head.length : piece.start;
    const from = before?.end ?? range.start;
    if (isBlank(from, start)) written += before ? open + text.slice(from, start) : "";
    else if (inSameBlock && passage?.header) written += `${open.trimEnd()}\n| ${GAP} |\n`;
    else written += (before ? close(before) + BREAK : "") + GAP + BREAK;

    if (passage) indexes.set(passage, written.length);
    const isLinked = passage && style.linked.has(passage);
    open =
      head +
      (isLinked
        ? linked.slice(view.toSource(piece.start), view.toSource(piece.end))
        : text.slice(piece.start, piece.end));
  });
  const last = pieces.at(-1);
  return {
    content: written + close(last) + (!last || isBlank(last.end, range.end) ? "" : BREAK + GAP),
    indexes,
  };
}

/** Takes passages, the best first, while they fit. Addresses get the room that the text leaves. */
export function compose(canvas: Canvas, ranked: Passage[], maxChars: number): Composition {
  const { view, linked } = canvas;
  const addressChars = ({ start, end }: Passage): number =>
    linked === undefined ? 0 : view.toSource(end) - view.toSource(start) - (end - start);
  const companionsOf = canvas.companionsOf ?? ((): Companions => ({ needed: [], wanted: [] }));
  const best = ranked
    .slice(0, 1)
    .flatMap((passage) => [...new Set([passage, ...companionsOf(passage).needed])]);
  const style: Style = { headings: true, tableHeaders: true, linked: new Set() };
  const fits = (passages: Passage[]): boolean => render(canvas, passages, style).content.length <= maxChars;
  const link = (passage: Passage, among: Passage[]): void => {
    style.linked.add(passage);
    if (!fits(among)) style.linked.delete(passage);
  };
  // Long headings and headers must not crowd out the answer.
  style.headings = fits(best);
  style.tableHeaders = fits(best);
  for (const passage of best.slice(0, 1)) {
    if (linked !== undefined && addressChars(passage) <= maxChars * MAX_ADDRESS_SHARE) link(passage, best);
  }

  const chosen: Passage[] = [];
  let misses = 0;
  for (const passage of ranked.slice(0, MAX_TRIES)) {
    const { needed, wanted } = companionsOf(passage);
    const groups = [
      wanted.length > 0 ? [[passage, ...needed, ...wanted]] : [],
      [[passage, ...needed]],
    ].flat();
    const more = groups
      .map((group) => [...new Set(group)].filter((each) => !chosen.includes(each)))
      .find((group) => fits([...chosen, ...group]));
    if (more) chosen.push(...more);
    else if (++misses >= MAX_MISSES) break;
  }
  const withLinks = chosen.filter((passage) => addressChars(passage) > 0);
  for (const passage of withLinks) if (!style.linked.has(passage)) link(passage, chosen);
  return {
    ...render(canvas, chosen, style),
    chosen,
    lacksAddresses: withLinks.some((passage) => !style.linked.has(passage)),
  };
}
