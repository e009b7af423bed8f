import type { Question } from "../../text/question.js";

const HISTORY =
  /change[-_]?log|release[-_]?(?:notes?|log|\d)|what-?s[-_]?new|announc|\/(?:changes|releases|news|history)\b/i;
const ASKS_FOR_HISTORY =
  /^(?:v?\d+\.\d|version|release|change(?:d|s|log)$|added|introduced|deprecated|removed|since|new$|upgrad|migrat)/i;

export const isHistory = (path: string): boolean => HISTORY.test(path);

/**
 * Release notes mention everything, and describe what was once true. This makes the test for a page that is such
 * notes, which fails for all when the question is about versions.
 */
export function historyAside({ words }: Question): (url: string) => boolean {
  const isWanted = words.some(({ typed }) => ASKS_FOR_HISTORY.test(typed));
  return (url) => !isWanted && isHistory(url.slice(url.indexOf("/", "https://".length)));
}
