import { Failure } from "../../contract/failure.js";
import {
  ASKS_FOR_SCRIPT,
  botWall,
  EMPTY_MOUNT,
  isWallPage,
  MAX_BARE_CHARS,
  MAX_WALL_CHARS,
  withoutQuotations,
} from "../../net/walls.js";
import { oneLine } from "../../text/clean.js";
import type { ExtractedDocument } from "../document.js";

const SCRIPT = /<script(?![^<>]{0,200}json)[\s>]/i;
const PLACEHOLDER =
  /^(?:(?:loading|please wait)(?:.{0,30}(?:…|\.\.\.|please wait))?\W*|(?:copyright )?©.{0,100})?$/i;
const MAX_NOTICE_CHARS = 500;
/** What may stand beside a request for JavaScript in a shell: the site's name and a footer. */
const MAX_CHARS_BESIDE_NOTICE = 120;

/** The words alone, without link targets or marks. */
const bareText = (markdown: string): string =>
  oneLine(markdown.replace(/\]\([^()\s]*\)|[#*_[\]\\]/g, "")).replaceAll("’", "'");

function isScriptNotice(words: string): boolean {
  const otherSentences = words
    .split(/(?<=[.!?]) /)
    .filter((sentence) => !/javascript|browser/i.test(sentence));
  const asks = ASKS_FOR_SCRIPT.test(withoutQuotations(words));
  return (
    asks && words.length <= MAX_NOTICE_CHARS && otherSentences.join(" ").length <= MAX_CHARS_BESIDE_NOTICE
  );
}

/** Whether the page has so little text that it may only stand in front of the real one. */
export const isThin = ({ markdown }: ExtractedDocument): boolean =>
  markdown.length <= MAX_WALL_CHARS * 3 && bareText(markdown).length <= MAX_WALL_CHARS;

export function refuseWall(html: string, page: ExtractedDocument): void {
  if (isThin(page) && isWallPage(html, bareText(page.markdown))) throw botWall();
}

export function refuseShell(html: string, page: ExtractedDocument): void {
  if (!isThin(page) || !SCRIPT.test(html)) return;
  const words = bareText(page.markdown);
  const isMount = words.length <= MAX_BARE_CHARS && EMPTY_MOUNT.test(html);
  if (isMount || PLACEHOLDER.test(words) || isScriptNotice(words)) {
    throw new Failure("needs_javascript", "The page has no text until its scripts run, and Delve runs none.");
  }
}
