// What was left out of a web page, or may have got in.
import { counted } from "../text/clean.js";

export const PAGE_NOTES = {
  hiddenText: (sentences: number) =>
    `Text that the page hides from its visitors was left out (${counted(sentences, "sentence")}).`,
  costlyStyles: () =>
    "The page's styles were too complex to apply in full, so text that it hides may be included.",
};
