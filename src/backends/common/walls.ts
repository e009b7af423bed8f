import { parseMarkup, selectOne, textOf } from "./markup.js";

const WALL_ELEMENTS = `#challenge-form, #challenge-running, #anubis_challenge, [class*="anomaly-modal"], .captcha-wrap,
  .g-recaptcha, .h-captcha, .cf-turnstile, form[action*="captcha"], form[action*="challenge"]`;

const WALL_TITLES =
  /^(blocked|captcha|access denied|ddos-guard)$|^(just a moment|attention required)|(verifying|checking) your (browser|request|connection)|not a (ro)?bot|(you are|you're|are you) (a )?(human|robot)|prove your humanity|please wait for verification/i;

/** Whether a reply that held no hits is a challenge or block page. */
export function isBotWall(text: string): boolean {
  if (!text.trimStart().startsWith("<")) return false;
  const page = parseMarkup(text);
  return (
    selectOne(WALL_ELEMENTS, page) !== null ||
    ["title", "h1"].some((heading) => WALL_TITLES.test(textOf(selectOne(heading, page))))
  );
}
