import type { Element } from "../dom/tree.js";

/** Longer scripts are libraries and data, which name no element of the page. */
const MAX_SCRIPT_CHARS = 10_000;
/** A call that finds an element by its id or class, and one straight after it that shows it. */
const SHOWING =
  /\(\s*["']([#.]?[\w-]+)["']\s*\)\s*\.(?:style\.(?:display|visibility|opacity)\s*=\s*(?!\s|["']?(?:none|hidden|0))|hidden\s*=\s*(?:false|!)|(?:remove|toggle)Attribute\(.hidden|classList\.(?:remove|toggle)\(|(?:show|fadeIn|slideDown|slideToggle|toggle)\()/g;
/** What a script shows to interrupt a visitor, or to answer a form. */
const MESSAGE_NAME = /modal|dialog|pop|overlay|cookie|consent|error|success|message|msg|alert|load|thank/i;

/** Gives a test of whether one of the page's own scripts plainly shows an element. None is run. */
export function createScriptTest(scripts: string[]): (element: Element) => boolean {
  const names = new Set<string>();
  for (const script of scripts) {
    if (script.length > MAX_SCRIPT_CHARS) continue;
    for (const [, name = ""] of script.matchAll(SHOWING))
      if (!MESSAGE_NAME.test(name)) names.add(/^[#.]/.test(name) ? name : `#${name}`);
  }
  return ({ id, className }) =>
    names.size > 0 && (names.has(`#${id}`) || className.split(/\s+/).some((name) => names.has(`.${name}`)));
}
