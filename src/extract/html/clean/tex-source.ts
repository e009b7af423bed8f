// Nobody sees a formula's source, so it is a place to plant text.

/** A source with more words than this that the formula lacks is not its source. */
const MAX_UNSHOWN_WORDS = 3;
const MAX_COMPARED_CHARS = 2000;
const COMMAND = /\\(?:begin|end|label|(?:text)?color)\{[^{}]*\}|\\[a-z]+/gi;
const WORD = /\p{sc=Han}{2}|\p{L}{3,}/gu;
/** Words that TeX draws as words: those in `\text`, those with its own spaces between them, and Chinese ones. */
const LABEL = /\\(?:text[a-z]{0,6}|mbox)\{[^{}]*\}|\\[ ,:;]|~|\p{sc=Han}/gu;
const RUN_OF_WORDS = /(?:\p{sc=Han}{2}|\p{L}{2,40}[\s~,.:;!?'\\]{1,9}|[aI] )+/gu;
/** TeX runs bare words together, so nobody writes a row of them. As a label, a formula may have a few. */
const [MAX_BARE_WORDS, MAX_LABEL_WORDS] = [3, 6];

/** Whether a source has words that are no part of the formula. `shown` is empty if a script or a picture draws it. */
export function isPlanted(source: string, shown: () => string): boolean {
  const words = source.replace(COMMAND, " ").match(WORD) ?? [];
  if (words.length <= MAX_UNSHOWN_WORDS) return false;
  const letters = shown()
    .normalize("NFKC")
    .replace(/\\[a-z]+|\P{L}/giu, "")
    .slice(0, MAX_COMPARED_CHARS);
  if (letters) return words.filter((word) => !letters.includes(word)).length > MAX_UNSHOWN_WORDS;
  return hasRun(source, MAX_LABEL_WORDS) || hasRun(source.replace(LABEL, "+"), MAX_BARE_WORDS);
}

function hasRun(source: string, mostWords: number): boolean {
  const runs = `${source.replace(COMMAND, "+").replaceAll("}", " }")} `.match(RUN_OF_WORDS) ?? [];
  return runs.some((run) => (run.match(WORD)?.length ?? 0) > mostWords);
}
