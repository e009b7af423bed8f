import { Failure } from "../../contract/failure.js";
import { oneLine } from "../../text/clean.js";
import {
  ASKS_FOR_SCRIPT,
  botWall,
  EMPTY_MOUNT,
  isWallPage,
  MAX_BARE_CHARS,
  MAX_WALL_CHARS,
  withoutQuotations,
} from "../../text/walls.js";
import type { ExtractedDocument } from "../document.js";
import { isConsentPage, isOutdatedNotice, MAX_CONSENT_CHARS } from "./notices.js";

const SCRIPT = /<script(?![^<>]{0,200}json)[\s>]/i;
const PLACEHOLDER =
  /^(?:(?:loading|please wait)(?:.{0,30}(?:…|\.\.\.|please wait))?\W*|(?:copyright )?©.{0,100})?$/i;
/** Where the viewers of OpenAPI draw. */
const VIEWER_MOUNT =
  /\bid=["']?(?:swagger-ui|redoc[\w-]{0,20})["']?[^<>]{0,200}>\s*<\/div>|<(?:redoc|rapi-doc)\b[^<>]{0,2000}>\s*<\//i;
const DOCSIFY = /\$docsify\s*=/;
/** Its place holds a word such as "Loading", in any language. */
const MAX_DOCSIFY_CHARS = 20;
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

const needsScripts = (): Failure =>
  new Failure("needs_javascript", "The page has no text until its scripts run.");

/** Refuses what stands between a visitor and the page: a bot wall, or a request for consent or for a newer browser. */
export function refuseWall(html: string, page: ExtractedDocument): void {
  if (page.markdown.length > MAX_CONSENT_CHARS * 2) return;
  const words = bareText(page.markdown);
  if (isThin(page) && isWallPage(html, words)) throw botWall();
  // Either notice may be all that an app shows before it starts.
  if (isConsentPage(html, page.title, words)) {
    if (EMPTY_MOUNT.test(html)) throw needsScripts();
    throw new Failure("blocked", "The site asks for consent to cookies before it shows the page.");
  }
  if (!isOutdatedNotice(html, words)) return;
  throw SCRIPT.test(html)
    ? needsScripts()
    : new Failure("blocked", "The site says only that this browser is not supported.");
}

export function refuseShell(html: string, page: ExtractedDocument): void {
  if (!isThin(page) || !SCRIPT.test(html)) return;
  const words = bareText(page.markdown);
  const isMount = words.length <= MAX_BARE_CHARS && EMPTY_MOUNT.test(html);
  const isDocsify =
    words.length <= MAX_DOCSIFY_CHARS && DOCSIFY.test(html) && !html.includes("markdown-section");
  // Beside an empty viewer, a little text is only the site's frame.
  const isViewer = isDocsify || VIEWER_MOUNT.test(html);
  if (isMount || isViewer || PLACEHOLDER.test(words) || isScriptNotice(words)) throw needsScripts();
}
