import { type Element, headingLevel, isElement, textOf } from "../dom/tree.js";
import { hashText } from "./hash.js";

/** What an element says it is, by the words in its class, id, role and itemprop, or by its `<tag>`. */
const HINT_WORDS = {
  navigation:
    "<nav> nav navbar navigation menu menubar submenu megamenu mainmenu topnav subnav sidenav dropdown skip",
  footer: "<footer> footer contentinfo copyright colophon foot",
  header: "<header> header masthead topbar banner",
  aside: "<aside> aside sidebar complementary rail side widget widgets",
  consent: "cookie cookies consent gdpr onetrust cmp cky ccpa cookiebot privacy",
  overlay:
    "modal popup dialog alertdialog overlay drawer offcanvas lightbox tooltip popover toast flyout infotip bubble",
  related:
    "related recommended recommendations recommendation similar popular trending recent latest upsell outbrain taboola recirc relatedposts readnext",
  comments: "comment comments commentlist disqus respond",
  social: "share sharing social sharedaddy follow addtoany",
  signup: "newsletter subscribe subscription signup login register optin paywall",
  advert: "ad ads advert advertisement advertising sponsor sponsored promo adsbygoogle",
  breadcrumb: "breadcrumb breadcrumbs crumbs pagination pager paging prev previous next",
  contents: "toc ez lwptoc",
  byline: "author byline bio date dateline timestamp meta metadata published posted updated",
  taxonomy: "tags tag categories category topics labels badge",
  caption: "<figcaption> caption credit credits",
  media: "<figure> gallery video player carousel slider slide swiper slick",
  form: "<form> <label> <fieldset> form search filter filters facet facets sort cart",
  action: "<button> btn button cta actions toolbar controls",
  legal: "disclaimer disclosure legal notice footnote footnotes references",
  review: "review reviews testimonial testimonials rating",
  member: "signature sig user username userinfo profile avatar reactions stats",
  hidden: "mobile hide noprint print",
  main: "<main> main",
  article: "<article> article entry story blog",
  body: "articlebody body prose markdown rich richtext rte wysiwyg cooked description",
  content: "content",
  post: "post message reply answer question thread topic postbody forum",
  product: "product products price sku",
  card: "card item tile teaser grid excerpt",
  hero: "hero intro lead standfirst subtitle dek",
  questions: "<details> faq faqs accordion",
  quote: "<blockquote> quote",
} as const;

type Hint = keyof typeof HINT_WORDS;
const HINTS = Object.keys(HINT_WORDS);
export const HINT_COUNT = HINTS.length;

const HINT_BY_WORD = new Map(
  Object.values(HINT_WORDS).flatMap((words, hint) => words.split(" ").map((word) => [word, hint] as const)),
);

/** Words past this point of a class list are utility classes, and would only cost time. */
const MAX_NAME_CHARS = 200;

export function hintIndex(hint: Hint): number {
  return HINTS.indexOf(hint);
}

export function hintSet(...hints: Hint[]): ReadonlySet<number> {
  return new Set(hints.map(hintIndex));
}

export function hasHint(naming: Naming | undefined, among: ReadonlySet<number>): boolean {
  return naming?.hints.some((hint) => among.has(hint)) ?? false;
}

export interface Naming {
  /** Indices of the hints that apply. */
  hints: number[];
  /** A hash of each word, for the learned lexicon. */
  hashes: number[];
}

/** Reads an element's names. Most class lists recur, so `cache` holds those seen on this page. */
export function namingOf(element: Element, cache: Map<string, Naming>): Naming {
  const { tag, className, attributes } = element;
  const id = isNamedAfterHeading(element) ? "" : element.id;
  // A post's own classes list its tags and categories, which say nothing about its role.
  const names = `<${tag}> ${attributes.role ?? ""} ${attributes.itemprop ?? ""} ${id} ${className}`.slice(
    0,
    MAX_NAME_CHARS,
  );
  let naming = cache.get(names);
  if (!naming) {
    const telling = names.replace(/ (?:tag|category|has|no|with)-\S*| \S{1,30}[:[]\S*/g, "");
    const words = new Set(
      telling.match(/<[\w-]+>|[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)?.map((word) => word.toLowerCase()),
    );
    naming = { hints: [], hashes: [] };
    for (const word of words) {
      const hint = HINT_BY_WORD.get(word);
      if (hint !== undefined && !naming.hints.includes(hint)) naming.hints.push(hint);
      naming.hashes.push(hashText(word));
    }
    cache.set(names, naming);
  }
  return naming;
}

/** Generators make ids from headings, so a manual's section on "Cookies" or "Navigation" is no banner or menu. */
function isNamedAfterHeading(element: Element): boolean {
  if (!element.id || headingLevel(element)) return Boolean(element.id);
  const first = element.children.find((child) => isElement(child) && child.breaks);
  if (!/^(?:section|sect\d)?$/.test(element.className) || !isElement(first) || !headingLevel(first))
    return false;
  const letters = (text: string): string => text.replace(/[^a-z]/gi, "").toLowerCase();
  return (
    letters(textOf(first)) === letters(element.id) &&
    (element.tag === "section" || element.className !== "") &&
    element.id !== "comments"
  );
}
