// Adds what LiteParse knows to the text that pdf.js gives.
import { oneLine } from "../../../text/clean.js";
import { createLinkResolver } from "../../html/markdown/links.js";
import { isRightToLeft } from "../characters.js";
import { heightOf, holdsCentreOf, middleOf, overlapAcross, overlapDown, widthOf } from "../geometry.js";
import { commonest, groupBy, sortedBy, stretches } from "../lists.js";
import { ASCENT, cutRun, type Run, WIDE_CHARACTER } from "../runs.js";
import type { Labelled, Survey } from "../survey.js";

const BOLD_FONT = /bold|black|heavy|demi|-medi|(?:cm|sf|ec)(?:ss)?bx|[-,]bd?$/i;
const MONOSPACE_FONT =
  /mono(?!type)|courier|consol|menlo|typewriter|nimbusmon|(?:cm|sf|ec|tx)(?:sl|i)?tt|code/i;
/** How many of a font's runs are tried in the search for its name. */
const FONT_SAMPLES = 12;
/** In font sizes. */
const USUAL_CHARACTER_WIDTH = 0.5;

/** pdf.js does not tell a font's name, so it is that of LiteParse's text which starts at the same place. */
function withFonts(runs: Run[], fonts: Labelled[]): Run[] {
  const starting = groupBy(fonts, ({ left }) => Math.round(left));
  const nameAt = (run: Run): string | undefined =>
    starting
      .get(Math.round(run.left))
      ?.find((item) => Math.abs(middleOf(item) - middleOf(run)) < run.size / 2)?.text;
  const names = new Map<string, string | undefined>();
  for (const [font, own] of groupBy(runs, ({ font }) => font)) {
    const samples = sortedBy(own, ({ text }) => -text.length).slice(0, FONT_SAMPLES);
    names.set(font, samples.map(nameAt).find(Boolean));
  }
  return runs.map((run) => {
    const name = names.get(run.font) ?? "";
    const isMonospace = run.isMonospace || (MONOSPACE_FONT.test(name) && !WIDE_CHARACTER.test(run.text));
    return { ...run, isBold: BOLD_FONT.test(name), isMonospace };
  });
}

/** Cuts the words that a link covers out of their run. */
function linked(run: Run, links: Labelled[]): Run[] {
  const near = links.filter((link) => overlapDown(link, run) > run.size / 2 && overlapAcross(link, run) > 0);
  if (near.length === 0) return [run];
  if (isRightToLeft(run.text)) return [{ ...run, link: near[0]?.text }];
  const step = widthOf(run) / run.text.length;
  const words = [...run.text.matchAll(/[\u3000-\u9FFF]|[^\s\u3000-\u9FFF]+/g)].map(({ 0: word, index }) => {
    const box = { ...run, left: run.left + index * step, right: run.left + (index + word.length) * step };
    return {
      index,
      link: near.find((link) => overlapAcross(link, box) > Math.min(widthOf(link), widthOf(box)) / 2)?.text,
    };
  });
  const starts = stretches(words, ({ link }, [first]) => link === first.link).map(([first]) => first);
  return cutRun(
    run,
    starts.slice(1).map(({ index }) => index),
  ).map((part, at) => ({ ...part, link: starts[at]?.link }));
}

/** An entry is drawn after the page, but is read after the text that stands before it or above it. */
function entryRun(entry: Labelled, runs: Run[], size: number, angle: number): Run {
  const text = oneLine(entry.text);
  const level = sortedBy(
    runs.filter((run) => overlapDown(run, entry) > Math.min(run.size, heightOf(entry)) / 2),
    (run) => -overlapAcross(run, entry),
  );
  const above = runs.filter((run) => run.top < entry.top);
  const beside = level.find((run) => run.left < entry.left) ?? level[0];
  const [label] = beside
    ? [beside]
    : sortedBy(above, (run) => entry.top - run.top - Math.min(0, overlapAcross(run, entry)));
  const baseline = beside?.baseline ?? entry.top + size;
  const top = baseline - size * ASCENT;
  const left = entry.left + size / 4;
  const right = Math.min(entry.right - size / 4, left + text.length * size * USUAL_CHARACTER_WIDTH);
  const order = (label?.order ?? -1) + 0.5;
  return {
    text,
    left,
    right,
    top,
    bottom: top + size,
    baseline,
    size,
    angle,
    order,
    font: "",
    isMonospace: false,
  };
}

/** The runs with their fonts' kinds and their links, and among them what was filled in. */
export function annotated(runs: Run[], { fonts, links, entries }: Survey, angle: number): Run[] {
  const resolve = createLinkResolver(undefined, undefined);
  const addresses = links
    .map((link) => ({ ...link, text: resolve(link.text) ?? "" }))
    .filter(({ text }) => text);
  const size = commonest(runs, (run) => run.size) || 10;
  // Some programs both keep a field and print its value on the page.
  const unprinted = entries.filter(
    (entry) => !runs.some((run) => run.text === entry.text && holdsCentreOf(entry, run)),
  );
  const all = [
    ...withFonts(runs, fonts).flatMap((run) => linked(run, addresses)),
    ...unprinted.map((entry) => entryRun(entry, runs, size, angle)),
  ];
  return sortedBy(all, ({ order }) => order);
}
