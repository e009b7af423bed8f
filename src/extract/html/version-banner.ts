// A manual's own warning that the page is not for the current release. It stands outside the main text, and qualifies all of it.
import { type Element, find, shortTextOf } from "./dom/tree.js";

const MAX_BANNER_CHARS = 400;
const BANNER = /alert|banner|warning|admonition|notice|outdated|version|announce/i;
/** These names say it in any language. */
const VERSION_BANNER = /version[-_]?(?:banner|warning)|outdated[-_]?(?:banner|warning|version|docs?)/i;
const ABOUT_THE_PAGE =
  /\b(?:this (?:is(?: \w+){0,4} )?(?:doc\w*|page|version|release|manual)|this is not|these docs|you(?:['’]re| are)(?: \w+){0,2} (?:reading|viewing|browsing|looking))\b/i;
const NOT_CURRENT =
  /\bno longer (?:actively )?(?:maintained|supported)|\bunreleased\b|\bnot (?:\w+ ){0,3}(?:current|latest) (?:\w+ )?(?:version|release)|\b(?:old(?:er)?|outdated|previous|earlier|unsupported|unmaintained|archived|development|insecure) (?:version|release)\b/i;

/** The banner's text. */
export function versionBannerIn(root: Element): string | undefined {
  let text: string | undefined;
  const banner = find(root, (element) => {
    const marks = element.breaks ? `${element.attributes.role ?? ""} ${element.id} ${element.className}` : "";
    text = BANNER.test(marks) ? shortTextOf(element, MAX_BANNER_CHARS) : undefined;
    return !!text && (VERSION_BANNER.test(marks) || (ABOUT_THE_PAGE.test(text) && NOT_CURRENT.test(text)));
  });
  return banner && text;
}
