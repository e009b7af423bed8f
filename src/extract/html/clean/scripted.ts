import type { Element } from "../dom/tree.js";

/** Longer scripts are libraries and data, which name no element of the page. */
const MAX_SCRIPT_CHARS = 10_000;
/** A call that finds elements by an id or a class. */
const FINDS = /\(\s*["'](?<name>[#.]?[\w-]+)["']\s*\)/.source;
const SHOWS =
  /\.(?:style\.(?:display|visibility|opacity)\s*=\s*(?!\s|["']?(?:none|hidden|0))|hidden\s*=\s*(?:false|!)|(?:remove|toggle)Attribute\(.hidden|classList\.(?:remove|toggle)\(|(?:show|fadeIn|slideDown|slideToggle|toggle)\()/
    .source;
const SOON_SHOWN = String.raw`(?=[^]{0,300}?\b\k<variable>${SHOWS})`;
/** What was found is shown at once, in a loop, or by the variable that it was put in. */
const SHOWINGS = [
  String.raw`${FINDS}\s*${SHOWS}`,
  String.raw`${FINDS}\.forEach\((?:function)?[\s(]{0,3}(?<variable>\w+)${SOON_SHOWN}`,
  String.raw`(?:const|let|var) (?<variable>\w+) ?= ?[\w$.]{1,40}${FINDS}${SOON_SHOWN}`,
].map((source) => new RegExp(source, "g"));
const ANY_SHOWING = new RegExp(SHOWS);
/** What a script shows to interrupt a visitor, or to answer a form. */
const MESSAGE_NAME =
  /modal|dialog|browser|pop|overlay|cookie|consent|error|success|message|msg|alert|load|thank/i;

/** Gives a test of whether one of the page's own scripts plainly shows an element. None is run. */
export function createScriptTest(scripts: string[]): (element: Element) => boolean {
  const names = new Set<string>();
  for (const script of scripts) {
    if (script.length > MAX_SCRIPT_CHARS || !ANY_SHOWING.test(script)) continue;
    for (const { groups } of SHOWINGS.flatMap((showing) => [...script.matchAll(showing)])) {
      const name = groups?.name;
      if (name && !MESSAGE_NAME.test(name)) names.add(/^[#.]/.test(name) ? name : `#${name}`);
    }
  }
  return ({ id, className }) =>
    names.size > 0 && (names.has(`#${id}`) || className.split(/\s+/).some((name) => names.has(`.${name}`)));
}
