import { decodeHTML } from "entities";
import { Failure } from "../contract/failure.js";
import { oneLine } from "./clean.js";

/** A page with more text than this is content, whatever it says. The wordiest walls have about 900 characters. */
export const MAX_WALL_CHARS = 1500;
/** With this little text, a page is judged on one sign. */
export const MAX_BARE_CHARS = 200;

/** A whole part of a title, so that "How a CAPTCHA works" is none. */
const WALL_TITLE =
  /^(?:just a moment|one moment,? please|attention required|access (?:denied|to this page has been denied)|(?:request |you have been )?(?:blocked|rejected)|(?:re|h|(?:\w+ )?bot manager )?captcha(?: challenge| check)?|(?:robot|bot|security|browser) (?:check|checkpoint|verification)|human verification|(?:client )?challenge|(?:verifying|checking) your (?:browser|request|connection)|verif(?:y|ying) (?:that )?you(?: are|'re) (?:a )?human|are you a (?:robot|human)|robot or human|making sure you're not a bot|pardon our interruption|prove your humanity|please wait for verification|ddos-guard)[.!?…]*$/i;
const TITLE_SEPARATOR = / [|–—·-] /;

/** What a wall says to its visitor. */
const WALL_WORDS =
  /(?:verify|verifying|confirm|prove|sure|check) (?:that )?you(?: are|'re) (?:not )?(?:a )?(?:human|robot|bot)|(?:checking|verifying) (?:your (?:browser|request)|if the site connection is secure)|(?:complete|solve) (?:the|this) (?:following )?(?:challenge|captcha|security check)|(?:request|you|access|ip address) (?:has|have) been (?:blocked|denied)|unusual (?:traffic|activity) from your|enable javascript and cookies to continue|enable js and disable any ad blocker|made us think (?:that )?you (?:were|are) a bot|you don't have permission to access|requested url was rejected|incapsula incident id|press (?:&|and) hold|type the characters you see|if you can't pass the test/i;

/** Markup that only a challenge page has. Scripts that these vendors add to ordinary pages are left out. */
const CHALLENGE_MARKUP =
  /_cf_chl_opt|cf-browser-verification|captcha-delivery\.com|px-captcha|_Incapsula_Resource\?(?:CWUDNSAI|SWUDNSAI)|anubis_challenge|gokuProps|validateCaptcha|anomaly-modal|sgcaptcha|orchestrate\/(?:chl_page|managed|jsch)|sec-if-cpt-container|sucuri_cloudproxy_js|name="js_challenge"|id=["']?challenge-(?:form|running)|["' ]captcha-wrap/i;
/** A CAPTCHA's widget, form or script. Also found on contact forms and in comment boxes. */
const CAPTCHA_MARKUP =
  /["' ](?:g-recaptcha|h-captcha|cf-turnstile)|<(?:form|iframe|img|input|script)\s[^<>]{0,300}(?:captcha|turnstile|antibot)/i;
/** What a site's own short page has beside a CAPTCHA, and a wall has not. */
const SITE_MARKUP = /<(?:nav|header|textarea)[\s>]|type=["']?(?:password|email)/i;

export const EMPTY_MOUNT =
  /<(div|main)\s[^<>]{0,200}?\bid=["']?(?:root|app|__next|__nuxt|___gatsby|svelte|react-root)["']?(?:\s[^<>]{0,200})?>\s*<\/\1>|<app-root[^<>]{0,200}>\s*<\/app-root>/i;
export const ASKS_FOR_SCRIPT =
  /(?:enable|turn on|activate|requires?|needs?) javascript|(?:n't|not) (?:\w+ ){1,3}without javascript|javascript (?:is |must be |needs to be )?(?:required|disabled|enabled|not available|turned off)/i;

/** Each choice also ends at the end of the text, so that one left open is not searched for again and again. */
const NOT_TEXT = /<(script|style|title)\b.*?(?:<\/\1[^<>]*>|$)|<!--.*?(?:-->|$)|<[^<>]*>/gis;
const HEADINGS = [/<title\b[^<>]{0,200}>([^<]{0,300})/i, /<h1\b[^<>]{0,200}>(.{0,300}?)<\/h1/is];

const wordsIn = (html: string): string =>
  oneLine(decodeHTML(html.replace(NOT_TEXT, " "))).replaceAll("’", "'");

/** An article about walls quotes their words. */
export const withoutQuotations = (text: string): string => text.replace(/["“`][^"“”`]{1,200}["”`]/g, "");

const hasWallTitle = (html: string): boolean =>
  HEADINGS.flatMap((heading) => wordsIn(heading.exec(html)?.[1] ?? "").split(TITLE_SEPARATOR)).some((part) =>
    WALL_TITLE.test(part),
  );

/**
 * Whether a page is a bot wall. `words` is its main text, when that has been found, and else all of its text counts.
 * One sign is enough on a bare page. A fuller one needs two, of which one is the title or a vendor's markup.
 */
export function isWallPage(html: string, words: string = wordsIn(html)): boolean {
  if (words.length > MAX_WALL_CHARS) return false;
  const isBare = words.length <= MAX_BARE_CHARS;
  const isChallenge = CHALLENGE_MARKUP.test(html);
  if (isChallenge && isBare) return true;
  if (/<article[\s>]/i.test(html)) return false;

  // A CAPTCHA and little else, in any language. An app may load one too, before it has drawn anything.
  const isOwnPage = !words || ASKS_FOR_SCRIPT.test(words) || SITE_MARKUP.test(html) || EMPTY_MOUNT.test(html);
  if (isBare && CAPTCHA_MARKUP.test(html) && !isOwnPage) return true;

  const hasTitle = hasWallTitle(html);
  if (hasTitle && (isBare || isChallenge || CAPTCHA_MARKUP.test(html))) return true;
  if (!hasTitle && !isChallenge && !isBare) return false;
  // The extractor drops forms and dialogs, which is where a wall may keep its words.
  const everything = wordsIn(html);
  const said = everything.length <= MAX_WALL_CHARS ? `${words} ${everything}` : words;
  return WALL_WORDS.test(withoutQuotations(said));
}

/** For a reply that is not what was asked for. Cloudflare and AWS mark their challenges with a header. */
export function isWallReply({ headers }: { headers: Record<string, string> }, text: string): boolean {
  if (headers["cf-mitigated"] === "challenge" || "x-amzn-waf-action" in headers) return true;
  // An error page has no article that could merely quote a vendor's markup.
  return (
    text.trimStart().startsWith("<") &&
    (isWallPage(text) || (CHALLENGE_MARKUP.test(text) && wordsIn(text).length <= MAX_WALL_CHARS))
  );
}

/** `subject` begins the failure's sentence. */
export function botWall(subject = "The site"): Failure {
  return new Failure("blocked", `${subject} answered with a bot wall.`, { botWall: true });
}
