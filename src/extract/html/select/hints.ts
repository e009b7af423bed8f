import { hashText } from "./hash.js";

/**
 * What an element says it is, by the words in its class, id, role and itemprop, or by its `<tag>`.
 * Most sites name things in English whatever their language. The other words give the rest the same evidence.
 */
const HINT_WORDS = {
  navigation:
    "<nav> nav navbar navigation menu menubar submenu megamenu mainmenu topnav subnav sidenav dropdown skip navi hauptnavigation hauptmenu menue",
  footer: "<footer> footer contentinfo copyright colophon foot fusszeile impressum stopka rodape",
  header: "<header> header masthead topbar banner",
  aside: "<aside> aside sidebar complementary rail side widget widgets seitenleiste marginal marginalspalte",
  consent: "cookie cookies consent gdpr onetrust cky ccpa cookiebot privacy",
  overlay:
    "modal popup dialog alertdialog overlay drawer offcanvas lightbox tooltip popover toast flyout infotip bubble",
  related:
    "related recommended recommendations recommendation similar popular trending recent latest upsell outbrain taboola recirc relatedposts readnext yarpp weitere verwandte aehnliche empfehlungen lesetipp relacionadas relacionados similaires correlati gerelateerd powiazane",
  comments:
    "comment comments commentlist disqus respond kommentar kommentare commentaire commentaires comentario comentarios commenti komentarz komentarze reacties",
  social:
    "share sharing social sharedaddy follow addtoany addthis shariff sociable teilen partage partager compartir condividi",
  signup: "newsletter subscribe subscription signup login register optin paywall",
  advert:
    "ad ads advert advertisement advertising sponsor sponsored promo adsbygoogle anzeige werbung publicite publicidad reklama",
  breadcrumb: "breadcrumb breadcrumbs crumbs pagination pager paging prev previous next",
  contents: "toc lwptoc",
  byline:
    "author byline bio date dateline timestamp published posted updated postmetadata autor autore auteur datum fecha",
  meta: "meta metadata",
  taxonomy: "tags tag categories category topics badge schlagworte kategorie",
  caption: "<figcaption> caption bildunterschrift bildtext legende didascalia",
  credit: "credit credits bildnachweis bildquelle",
  media: "<figure> gallery video player carousel slider slide swiper slick",
  form: "<form> <label> <fieldset> form search filter filters facet facets sort cart",
  action: "<button> btn button cta actions toolbar controls",
  legal: "disclaimer disclosure legal notice",
  notes: "footnote footnotes endnote endnotes references reflist bibliography fussnoten",
  review: "review reviews testimonial testimonials rating",
  member: "signature user username userinfo profile avatar reactions stats",
  hidden: "mobile hide noprint print",
  main: "<main> main",
  article: "<article> article entry story blog artikel beitrag articulo articolo",
  body: "articlebody body prose markdown rich richtext rte wysiwyg cooked description",
  content: "content inhalt contenu contenido",
  post: "post message reply answer question thread topic postbody forum",
  product: "product products sku produkt",
  price: "price prices preis prix precio prezzo prijs cena",
  card: "card item tile teaser grid excerpt",
  hero: "hero jumbotron",
  lead: "intro lead standfirst subtitle subhead subheadline dek deck summary abstract lede vorspann einleitung anreisser chapo chapeau entradilla bajada sommario perex ingress lid",
  facts:
    "facts factbox infobox keyfacts takeaways highlights glance specs specifications infokasten fakten steckbrief",
  questions: "<details> faq faqs accordion",
  quote: "<blockquote> quote",
  embed: "embed embedded oembed onebox",
  download: "download downloads attachments",
} as const;

export type Hint = keyof typeof HINT_WORDS;
export const HINTS = Object.keys(HINT_WORDS) as Hint[];

/** The hint that a word's hash stands for. */
export const HINT_BY_HASH: ReadonlyMap<number, Hint> = new Map(
  HINTS.flatMap((hint) => HINT_WORDS[hint].split(" ").map((word) => [hashText(word), hint] as const)),
);

export function hintSet(...hints: Hint[]): ReadonlySet<Hint> {
  return new Set(hints);
}

export function hasHint(naming: { hints: Hint[] } | undefined, among: ReadonlySet<Hint>): boolean {
  return naming?.hints.some((hint) => among.has(hint)) ?? false;
}
