/** What sites call the number of a page in its address. */
const PAGE_WORD =
  "(?:[a-z]{0,12}[-_]?)(?:page[ds]?|pagina|seite|strona|strana|sayfa|sida|side|sivu|oldal|halaman|trang)(?:[-_]?(?:n[or]?|num|number|index))?|pg|pn|pag|pagen_\\d|str";
const COUNTER_PARAMETER = new RegExp(
  `^(?:${PAGE_WORD}|p|cp|start(?:_?at|_?index)?|st|offset|skip|from|limitstart)$`,
  "i",
);
const CURSOR_PARAMETER = /^(?:cursor|after|next|page_?token|continue|pagefrom|updated-max)$/i;
const NAMED_IN_PATH = new RegExp(`[-/_,.](?:${PAGE_WORD}|p|s(?=\\d))[-/_=,]?(\\d{1,4})$`, "i");
const BARE_IN_PATH = /[-/_,.](\d{1,3})$/;
const PATH_ENDING = /(?:\/index)?(?:\.[a-z]{3,5})?\/*$/i;

/** How surely one address is a later page of another. Two posts are often numbered in a row, which is only `likely`. */
export type Sequel = "certain" | "likely" | "no";

interface SeriesPosition {
  /** The path without the page's number. */
  stem: string;
  counter: number | undefined;
}

export const sameSite = (a: URL, b: URL): boolean =>
  a.hostname.replace(/^www\./, "") === b.hostname.replace(/^www\./, "");

/** The page or the first item, if the address names it in so many words. */
export const counterOf = (url: URL): number | undefined => placeOf(url).counter;

export function sequelOf(here: URL, there: URL): Sequel {
  if (!sameSite(here, there)) return "no";
  const [from, to] = [placeOf(here), placeOf(there)];
  if (!keepsSubject(here, there)) return "no";
  if (from.stem === to.stem) {
    if ([...there.searchParams.keys()].some((name) => CURSOR_PARAMETER.test(name))) return "certain";
    if (to.counter === undefined) return here.search === there.search ? "no" : "likely";
    if (to.counter <= (from.counter ?? 0)) return "no";
    // WordPress numbers its posts with `p`.
    return here.searchParams.has("p") && there.searchParams.size === 1 ? "likely" : "certain";
  }
  const [before, after] = [BARE_IN_PATH.exec(from.stem), BARE_IN_PATH.exec(to.stem)];
  if (!after) return "no";
  const stem = to.stem.slice(0, after.index);
  // A slug that is used twice also gets a 2, but after a hyphen.
  if (stem === from.stem) return /^[/_,]2$/.test(after[0]) ? "certain" : "likely";
  return before && stem === from.stem.slice(0, before.index) && Number(after[1]) > Number(before[1])
    ? "likely"
    : "no";
}

function placeOf({ pathname, searchParams }: URL): SeriesPosition {
  const path = pathname.slice(-300).replace(PATH_ENDING, "");
  const named = NAMED_IN_PATH.exec(path);
  if (named) return { stem: path.slice(0, named.index).replace(PATH_ENDING, ""), counter: Number(named[1]) };
  const parameter = [...searchParams].find(([name, value]) => isCounter(name, value));
  return { stem: path, counter: parameter && Number(parameter[1]) };
}

const isCounter = (name: string, value: string): boolean =>
  /^\d{1,5}$/.test(value) && COUNTER_PARAMETER.test(name);

/** Another `id` or `topic` is another document, whatever its page. */
function keepsSubject(here: URL, there: URL): boolean {
  return [...here.searchParams].every(
    ([name, value]) =>
      isCounter(name, value) ||
      CURSOR_PARAMETER.test(name) ||
      /^(?:s|sid|phpsessid)$/i.test(name) ||
      (there.searchParams.get(name) ?? value) === value,
  );
}
