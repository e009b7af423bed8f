import { describe, expect, test } from "vitest";
import { extractPage } from "../../extract-page.js";

// Constructed. What a reader needs holds "KEEP", and what should go holds "Chrome". The text is in a language that
// the lexicon does not know, so only structure can tell them apart.
const TEXT = [
  "Wer eine Regentonne im Garten stehen hat, sollte sie vor dem ersten Frost leeren. Wasser dehnt sich beim Gefrieren aus, und schon eine einzige kalte Nacht kann eine Naht sprengen.",
  "Am einfachsten ist es, den Hahn zu öffnen und den Zulauf am Fallrohr zu schließen. Der Rest lässt sich mit einem Eimer ausschöpfen, danach wird die Tonne umgedreht.",
  "Holzfässer sind die Ausnahme, denn sie dürfen nicht völlig austrocknen. Sie überwintern am besten in einem kühlen Keller, mit einer Handbreit Wasser am Boden.",
  "Im Frühjahr genügt eine Bürste, um Algen und Schlamm zu entfernen. Scharfe Reiniger sind unnötig und schaden später den Pflanzen, die man damit gießt.",
].map((text) => `<p>${text}</p>`);
const HEADLINE = "<h1>Frost sprengt Regentonnen</h1>";
const SENTENCE = "KEEP Jede dritte Tonne übersteht den Winter nicht, doch drei Handgriffe helfen.";
const DECLARED = '<meta property="article:published_time" content="2025-03-04">';

const times = (count, piece) => Array.from({ length: count }, (_, index) => piece(index + 1)).join("");
const links = (count) => `<ul>${times(count, (n) => `<li><a href="/s/${n}">Chrome ${n}</a></li>`)}</ul>`;
const figure = (caption) => `<figure><img src="a.png"><figcaption>${caption}</figcaption></figure>`;
const article = ({ top = "", marker = "", amid = "", end = "", below = "", beside = "" }) =>
  `<article><header>${HEADLINE}${top}</header><div class="article-body">${TEXT[0]}${TEXT[1].replace("</p>", `${marker}</p>`)}${amid}${TEXT[2]}${TEXT[3]}${end}</div>${below}</article>${beside}`;

/** In a small site with landmarks, and in a large one without. */
function expectOnlyKeep(content, head = "") {
  for (const [count, tag] of [
    [5, "main"],
    [150, "div"],
  ]) {
    const html = `<title>Frost sprengt Regentonnen</title>${head}<header><nav>${links(count)}</nav></header><${tag}>${content}</${tag}><footer>${links(count)}</footer>`;
    const { markdown } = extractPage(html, "https://site.example/a");
    expect(markdown).toContain("KEEP");
    expect(markdown).not.toContain("Chrome");
  }
}

const teasers = (card) => `<div class="x"><h3>Chrome</h3>${times(3, card)}</div>`;
const TEASER =
  "Chrome: Wer den Teich im Herbst mit einem Netz abdeckt, erspart sich im Frühjahr viel Arbeit.";
const SOURCE = '<a href="https://e.example/KEEP">Dächer und ihr Ablauf</a>';

const IN_ARTICLES = {
  "a standfirst named as a teaser": { top: `<p class="article-teaser">${SENTENCE}</p>` },
  "a standfirst of a few words": { top: '<p class="x">KEEP Drei Handgriffe helfen</p>' },
  "a standfirst after the byline": {
    top: `<div class="byline">Von Chrome</div><div class="x">${SENTENCE}</div>`,
  },
  "a standfirst among the metadata": { top: `<div class="meta"><p class="dek">${SENTENCE}</p>Chrome</div>` },
  "facts in an aside": {
    amid: '<aside class="sidebar-box"><dl><dt>Preis<dd>KEEP 40 Euro<dt>Inhalt<dd>200 l</dl></aside>',
  },
  "facts as labels and values": {
    top: `<div class="x">${times(3, (n) => `<div class="y"><span>Stufe</span> <span>KEEP ${n}</span></div>`)}</div>`,
  },
  "facts named as metadata": { top: '<ul class="meta"><li><b>Dauer:</b> KEEP<li><b>Portionen:</b> 4</ul>' },
  "facts beside the text": {
    beside: "<aside><dl><dt>Frist<dd>KEEP 1. Mai<dt>Betrag<dd>400 Euro</dl></aside>",
  },
  "a caption at the end": { end: figure("KEEP Liter pro Monat.") },
  "a caption that begins like a credit": { amid: figure(`Foto: ${SENTENCE}`) },
  "a caption, without its credit": {
    amid: figure('<p>KEEP Riss an der Naht</p><p class="credit">Chrome</p>'),
  },
  "a caption in an aside": { amid: `<aside>${figure("KEEP Der Riss misst 40 cm.")}</aside>` },
  "a drawing's caption": { amid: '<div><svg></svg><div class="chart-caption">KEEP Spitze 910</div></div>' },
  "an embedded post": { end: `<div class="social-embed"><blockquote>${SOURCE}</blockquote></div>` },
  "a link's preview": { amid: `<aside class="onebox"><header>e.example</header><h3>${SOURCE}</h3></aside>` },
  "a note in the footer": {
    marker: '<a href="#fn:1"><sup>1</sup></a>',
    below: '<footer><ol><li id="fn:1"><p>KEEP</p></li></ol></footer>',
  },
  "a note at a named anchor": { marker: '<a href="#n">[1]</a>', beside: '<p><a name="n">[1]</a> KEEP</p>' },
  "a note linked by a full address": {
    marker: '<sup><a href="https://site.example/a#n">1</a></sup>',
    beside: '<aside class="sidebar"><p id="n">KEEP</p></aside>',
  },
  "a note with an unlinked sign": { marker: "†", below: '<p class="small">† KEEP</p>' },
  "a note with a raised digit": { marker: "¹", below: '<p class="small">¹ KEEP</p>' },
  "numbered sources": {
    marker: " [1]",
    below: `<div class="x"><h2>Quellen</h2><ol><li>${SOURCE}</ol></div>`,
  },
  "sources cited by year": { marker: " (Meier 2019)", below: `<ul class="references"><li>${SOURCE}</ul>` },
  "a linked term": {
    end: '<dl class="x"><dt><a href="/k">KEEP</a><dd>Ein Rohr, das den Überschuss vom Haus weg in den Garten leitet.</dl>',
  },
  "nothing of teasers that are links": {
    marker: "KEEP",
    below: teasers((n) => `<a href="/m/${n}"><h4>Laub im Teich ${n}</h4><p>${TEASER} ${n}</p></a>`),
  },
  "nothing of teasers within the body": {
    marker: "KEEP",
    end: teasers((n) => `<div><h4><a href="/m/${n}">Laub im Teich ${n}</a></h4><p>${TEASER} ${n}</p></div>`),
  },
};

describe.each([
  ["declared", DECLARED],
  ["undeclared", ""],
])("an article, %s, keeps", (_kind, head) => {
  test.each(Object.entries(IN_ARTICLES))("%s", (_name, parts) => expectOnlyKeep(article(parts), head));
});

const DOWNLOADS =
  '<ul class="downloads"><li><a href="/get/1">KEEP Windows</a><li><a href="/get/2">macOS</a></ul>';
const DESCRIPTION = `<div class="description">${TEXT[0]}${TEXT[1]}</div>`;

test.each([
  ["a short page keeps its downloads", `${HEADLINE}<p>Version 2 ist da.</p>${DOWNLOADS}`],
  ["a long page keeps its downloads", `${HEADLINE}${DESCRIPTION}${DOWNLOADS}`],
  [
    "a price below the name",
    `<div>${HEADLINE}<b>KEEP 49,90 €</b><button>Kaufen</button></div>${DESCRIPTION}`,
  ],
  [
    "a price in letters, in a form",
    `${HEADLINE}${DESCRIPTION}<form class="cart"><p>KEEP CHF 49.–</p></form>`,
  ],
  ["a price in an aside", `<div>${HEADLINE}${DESCRIPTION}</div><aside><p>KEEP 4,980円</p></aside>`],
])("%s", (_name, content) => expectOnlyKeep(content));
