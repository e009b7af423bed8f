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
  taxonomy: "tags tag categories category topics badge",
  caption: "<figcaption> caption credit credits",
  media: "<figure> gallery video player carousel slider slide swiper slick",
  form: "<form> <label> <fieldset> form search filter filters facet facets sort cart",
  action: "<button> btn button cta actions toolbar controls",
  legal: "disclaimer disclosure legal notice footnote footnotes references",
  review: "review reviews testimonial testimonials rating",
  member: "signature user username userinfo profile avatar reactions stats",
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

/** The index of the hint that a word's hash stands for. */
export const HINT_BY_HASH: ReadonlyMap<number, number> = new Map(
  Object.values(HINT_WORDS).flatMap((words, hint) =>
    words.split(" ").map((word) => [hashText(word), hint] as const),
  ),
);

export function hintIndex(hint: Hint): number {
  return HINTS.indexOf(hint);
}

export function hintSet(...hints: Hint[]): ReadonlySet<number> {
  return new Set(hints.map(hintIndex));
}

export function hasHint(naming: { hints: number[] } | undefined, among: ReadonlySet<number>): boolean {
  return naming?.hints.some((hint) => among.has(hint)) ?? false;
}
