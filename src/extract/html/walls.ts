import { Failure } from "../../contract/failure.js";
import { oneLine } from "../../text/clean.js";
import type { ExtractedDocument } from "../document.js";
import { htmlToMarkdown } from "./fragment.js";

/** A page with more text than this is content, whatever it says. The wordiest walls have about 900 characters. */
const MAX_WALL_CHARS = 1500;
/** With this little text, a page is judged on one sign. */
const MAX_BARE_CHARS = 200;

/** A whole part of a title, so that "How a CAPTCHA works" is none. */
const WALL_TITLE =
  /^(?:just a moment|one moment,? please|attention required|access (?:denied|to this page has been denied)|(?:request |you have been )?(?:blocked|rejected)|(?:re|h|(?:\w+ )?bot manager )?captcha(?: challenge| check)?|(?:robot|bot|security|browser) (?:check|checkpoint|verification)|human verification|(?:client )?challenge|(?:verifying|checking) your (?:browser|request|connection)|verif(?:y|ying) (?:that )?you(?: are|'re) (?:a )?human|are you a (?:robot|human)|robot or human|making sure you're not a bot|pardon our interruption|prove your humanity|please wait for verification|ddos-guard)[.!?…]*$/i;
const TITLE_SEPARATOR = / [|–—·-] /;

/** What a wall says to its visitor. */
const WALL_WORDS =
  /(?:verify|verifying|confirm|prove|sure|check) (?:that )?you(?: are|'re) (?:not )?(?:a )?(?:human|robot|bot)|(?:checking|verifying) (?:your (?:browser|request)|if the site connection is secure)|(?:complete|solve) (?:the|this) (?:following )?(?:challenge|captcha|security check)|(?:request|you|access|ip address) (?:has|have) been (?:blocked|denied)|unusual (?:traffic|activity) from your|enable javascript and cookies to continue|enable js and disable any ad blocker|made us think (?:that )?you (?:were|are) a bot|you don't have permission to access|requested url was rejected|incapsula incident id|press (?:&|and) hold|type the characters you see|if you can't pass the test/i;

/** Markup that only a challenge page has. Scripts that these vendors add to ordinary pages are left out. */
const CHALLENGE_MARKUP =
  /_cf_chl_opt|cf-browser-verification|captcha-delivery\.com|px-captcha|_Incapsula_Resource\?(?:CWUDNSAI|SWUDNSAI)|anubis_challenge|gokuProps|validateCaptcha|anomaly-modal|sgcaptcha|orchestrate\/(?:chl_page|managed|jsch)|sec-if-cpt-container|sucuri_cloudproxy_js|name="js_challenge"/i;
/** A CAPTCHA's widget, form or script. Also found on contact forms and in comment boxes. */
const CAPTCHA_MARKUP =
  /["' ](?:g-recaptcha|h-captcha|cf-turnstile)|<(?:form|iframe|img|input|script)\s[^<>]{0,300}(?:captcha|turnstile|antibot)/i;
/** What a site's own short page has beside a CAPTCHA, and a wall has not. */
const SITE_MARKUP = /<(?:nav|header|textarea)[\s>]|type=["']?(?:password|email)/i;

const SCRIPT = /<script(?![^<>]{0,200}json)[\s>]/i;
const EMPTY_MOUNT =
  /<(div|main)\s[^<>]{0,200}?\bid=["']?(?:root|app|__next|__nuxt|___gatsby|svelte|react-root)["']?(?:\s[^<>]{0,200})?>\s*<\/\1>|<app-root[^<>]{0,200}>\s*<\/app-root>/i;
const ASKS_FOR_SCRIPT =
  /(?:enable|turn on|activate|requires?|needs?) javascript|(?:n't|not) (?:\w+ ){1,3}without javascript|javascript (?:is |must be |needs to be )?(?:required|disabled|enabled|not available|turned off)/i;
const PLACEHOLDER =
  /^(?:(?:loading|please wait)(?:.{0,30}(?:…|\.\.\.|please wait))?\W*|(?:copyright )?©.{0,100})?$/i;
const MAX_NOTICE_CHARS = 500;
/** What may stand beside a request for JavaScript in a shell: the site's name and a footer. */
const MAX_CHARS_BESIDE_NOTICE = 120;

/** The words alone, without link targets or marks. */
const bareText = (markdown: string): string =>
  oneLine(markdown.replace(/\]\([^()\s]*\)|[#*_[\]\\]/g, "")).replaceAll("’", "'");

/** An article about walls quotes their words. */
const withoutQuotations = (text: string): string => text.replace(/["“`][^"“”`]{1,200}["”`]/g, "");

/** One sign is enough on a bare page. A fuller one needs two, of which one is the title or a vendor's markup. */
function isWall(html: string, title: string, words: string): boolean {
  const isBare = words.length <= MAX_BARE_CHARS;
  const isChallenge = hasChallenge(html);
  if (isChallenge && isBare) return true;
  if (/<article[\s>]/i.test(html)) return false;

  // A CAPTCHA and little else, in any language. An app may load one too, before it has drawn anything.
  const isOwnPage = !words || ASKS_FOR_SCRIPT.test(words) || SITE_MARKUP.test(html) || EMPTY_MOUNT.test(html);
  if (isBare && CAPTCHA_MARKUP.test(html) && !isOwnPage) return true;

  const hasTitle = bareText(title)
    .split(TITLE_SEPARATOR)
    .some((part) => WALL_TITLE.test(part));
  if (hasTitle && (isBare || isChallenge || CAPTCHA_MARKUP.test(html))) return true;
  if (!hasTitle && !isChallenge && !isBare) return false;
  // The extractor drops forms and dialogs, which is where a wall may keep its words.
  const everything = bareText(htmlToMarkdown(html));
  const said = everything.length <= MAX_WALL_CHARS ? `${words} ${everything}` : words;
  return WALL_WORDS.test(withoutQuotations(said));
}

function isScriptNotice(words: string): boolean {
  const otherSentences = words
    .split(/(?<=[.!?]) /)
    .filter((sentence) => !/javascript|browser/i.test(sentence));
  const asks = ASKS_FOR_SCRIPT.test(withoutQuotations(words));
  return (
    asks && words.length <= MAX_NOTICE_CHARS && otherSentences.join(" ").length <= MAX_CHARS_BESIDE_NOTICE
  );
}

export const hasChallenge = (html: string): boolean => CHALLENGE_MARKUP.test(html);

export function botWall(): Failure {
  return new Failure("blocked", "The site sent a bot check in place of the page.", { botWall: true });
}

/** Whether the page has so little text that it may only stand in front of the real one. */
export const isThin = ({ markdown }: ExtractedDocument): boolean =>
  markdown.length <= MAX_WALL_CHARS * 3 && bareText(markdown).length <= MAX_WALL_CHARS;

export function refuseWall(html: string, page: ExtractedDocument): void {
  if (isThin(page) && isWall(html, page.title, bareText(page.markdown))) throw botWall();
}

export function refuseShell(html: string, page: ExtractedDocument): void {
  if (!isThin(page) || !SCRIPT.test(html)) return;
  const words = bareText(page.markdown);
  const isMount = words.length <= MAX_BARE_CHARS && EMPTY_MOUNT.test(html);
  if (isMount || PLACEHOLDER.test(words) || isScriptNotice(words)) {
    throw new Failure("needs_javascript", "The page has no text until its scripts run, and Delve runs none.");
  }
}
