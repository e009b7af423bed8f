// Pages that only ask something of their visitor. `words` is a page's main text, without marks.
import { withoutQuotations } from "../../text/walls.js";

/** Past this, a page with a consent form in it is content. */
export const MAX_CONSENT_CHARS = 4000;
const MAX_BANNER_CHARS = 1500;
const MAX_OUTDATED_CHARS = 700;
/** What may stand beside a notice: the site's name, a heading and a footer. */
const MAX_OTHER_SHARE = 0.3;

const COOKIES = /cookie|eväste|ciastecz|куки|쿠키/i;
/** The form of a service that keeps a host for asking, as Google and Yahoo do. */
const CONSENT_FORM =
  /<form\s[^<>]{0,300}(?:action=["']?https:\/\/(?:consent|guce)\.|class=["']consent-form["'])/i;
const ACCEPT_CONTROL =
  /(?:<(?:button|a)\b[^<>]{0,500}>\s{0,100}(?:<[^<>]{0,200}>\s{0,100}){0,2}|<input\b[^<>]{0,300}value=["'])(?:(?:i|yes,? i|alle|tout|ich) |j')?(?:accept|agree|allow|akzeptier|zustimm|stimme zu|einverstanden|acept|accett|aceit|akkoord|godkänn|akceptuj|got it)/i;
const OF_CONSENT =
  /cookie|consent|privacy|personal|partners|tracking|advertis|\bads\b|accept|agree|reject|preferences|settings|choices|before you continue|datenschutz|einwillig|zustimm|werbung|akzeptier|einstellung|confidentialit|publicit|privacidad|toestemming/i;
/** A page whose subject they are. */
const POLICY_TITLE = /policy|notice|statement|richtlinie|erklärung|politique|política|informativa|beleid/i;

const OUTDATED =
  /\b(?:your|this|the) (?:\w+ ){0,2}browser(?: version)?(?: you(?: are|'re) using)? (?:is|isn't|appears to be|seems to be) (?:\w+ )?(?:outdated|out[ -]of[ -]date|unsupported|(?:not|no longer) supported|too old|deprecated)|\bbrowser isn't supported|\b(?:using|^) ?(?:an? )?(?:outdated|unsupported|out-of-date|old) (?:web )?browser|\bbrowser (?:is )?(?:not supported|outdated)|\b(?:update|upgrade) your (?:web )?browser|browser (?:ist veraltet|wird nicht (?:mehr )?unterstützt)|navigateur (?:est obsolète|n'est (?:pas|plus) (?:pris en charge|compatible))|navegador (?:está desactualizado|no es compatible)/i;
const OF_BROWSERS =
  /browser|navigateur|navegador|chrome|firefox|safari|edge|explorer|up(?:date|grade)|version|support|experience/i;

/** Whether nearly all of the text is in sentences on this subject. */
function isAllAbout(subject: RegExp, words: string): boolean {
  const others = words.split(/(?<=[.!?]) /).filter((sentence) => !subject.test(sentence));
  return others.join(" ").length <= words.length * MAX_OTHER_SHARE;
}

export function isConsentPage(html: string, title: string, words: string): boolean {
  if (words.length > MAX_CONSENT_CHARS || !COOKIES.test(words)) return false;
  if (CONSENT_FORM.test(html)) return true;
  if (words.length > MAX_BANNER_CHARS || POLICY_TITLE.test(title) || /<(?:article|pre)[\s>]/i.test(html))
    return false;
  return (
    /\b(?:we|our|us|wir|nous|wij|utiliz\w+|usamos|this (?:web)?site)\b/i.test(words) &&
    isAllAbout(OF_CONSENT, words) &&
    ACCEPT_CONTROL.test(html)
  );
}

export const isOutdatedNotice = (html: string, words: string): boolean =>
  words.length <= MAX_OUTDATED_CHARS &&
  OUTDATED.test(withoutQuotations(words)) &&
  isAllAbout(OF_BROWSERS, words) &&
  !/<article[\s>]/i.test(html);
