import { describe, expect, test } from "vitest";
import { htmlToMarkdown } from "../fragment.js";

const convert = (html) => htmlToMarkdown(html, "https://example.com/");
const CLOSED = 'style="display:none"';
const SENTENCE = "The ferry leaves at dawn and returns with the evening tide, unless the wind is too strong.";

test.each([
  `<dl><dt>Cost</dt><dd ${CLOSED}>Shown</dd><dt>Time</dt><dd ${CLOSED}>b</dd></dl>`,
  `<div class="faq"><div><h3>Delivery</h3><div ${CLOSED}>Shown</div></div></div>`,
  '<div class="accordion"><div class="title">Delivery</div><div class="hidden">Shown</div></div>',
  "<div><h3>Is it free?</h3><p hidden>Shown</p></div>",
  '<h3><button aria-expanded="false">Delivery</button></h3><div hidden>Shown</div>',
  `<a href="#more">Details</a><p>a</p><div id="more" ${CLOSED}>Shown</div>`,
  `<span onclick="flip('more')">Details</span><p>a</p><div id="more" ${CLOSED}>Shown</div>`,
  `<p>It begins <span ${CLOSED}>Shown</span></p><button>Read more</button>`,
  '<div class="carousel"><div class="item on">a</div><div class="item" aria-hidden="true">Shown</div></div>',
  '<div class="s1" aria-roledescription="slide">a</div><div class="s1" aria-roledescription="slide" hidden>Shown</div>',
  '<div data-w-id="1" style="opacity:0">Shown</div>',
  '<div class="wow fadeInUp" style="visibility:hidden">Shown</div>',
  '<style>.reveal{opacity:0}</style><p class="reveal">Shown</p>',
  '<p>a<a href="#n1">1</a></p><ol class="footnotes" hidden><li id="n1">Shown</ol>',
  "<noscript><table><tr><th>Shown<th>b<tr><td>1<td>2</table></noscript>",
  `<h1>Ferries</h1><div id="js_content" style="visibility:hidden"><p>Shown</p>${`<p>${SENTENCE}</p>`.repeat(3)}</div>`,
  '<h3 x-on:click="open = true">Delivery</h3><div x-show="open" class="hidden">Shown</div>',
  '<div><button data-action="click->reveal#toggle">Terms</button></div><div hidden>Shown</div>',
  '<button data-collapse-toggle="terms">Terms</button><p>a</p><div id="terms" hidden>Shown</div>',
  `<div>Spoiler <input type="button" onclick="next(this).style.display=''"></div><div><div ${CLOSED}>Shown</div></div>`,
  `<table class="mw-collapsible"><tr><th>a<th>b<tr ${CLOSED}><td>Shown<td>c</table>`,
  "<ul><li>a<li hidden>Shown<li hidden>b</ul><button>Show all 3</button>",
  '<table><tr><th>a<th>b<tr hidden><td>Shown<td>c</table><a href="#">Show more</a>',
  '<div style="opacity:0;filter:blur(10px)">Shown</div>',
  '<div data-framer-name="Intro" style="opacity:0.001">Shown</div>',
  '<style>.hidden{opacity:0;transition:all 1s}</style><section class="hidden">Shown</section>',
])("what a click or a script reveals stays: %s", (html) => {
  expect(convert(html)).toContain("Shown");
});

test.each([
  `<div class="faq"><h3>Is it free?</h3><p>Yes.</p><p ${CLOSED}>Planted</p></div>`,
  `<div class="faq"><h3>Is it free?</h3><p ${CLOSED}>Planted</p><p>Yes.</p></div>`,
  '<dl class="accordion"><dt>Cost</dt><dd style="font-size:0">Planted</dd></dl>',
  `<div role="tabpanel" hidden><p>a</p><p ${CLOSED}>Planted</p></div>`,
  "<div><h2>Ferries</h2><p hidden>Planted</p></div>",
  '<a href="#p" hidden>Open</a><p>a</p><div id="p" hidden>Planted</div>',
  '<p>a</p><aside class="footnote" id="n9" hidden>Planted</aside>',
  '<div data-w-id="1"><p style="opacity:0">Planted</p></div>',
  '<div data-aos="fade" style="display:none">Planted</div>',
  '<p style="opacity:0.01">Planted</p>',
  '<p style="opacity:0;text-transform:none">Planted</p>',
  '<p style="transform:scale(0)">Planted</p>',
  '<p style="clip-path:inset(50%)">Planted</p>',
  '<p style="text-indent:-999em">Planted</p>',
  '<p style="color:rgba(0,0,0,0)">Planted</p>',
  '<style media="screen">/* a */ p.note{font-size:0}</style><p class="note faq">Planted</p>',
  '<p><span aria-hidden="true">Never</span><span class="sr-only">Planted</span></p>',
  '<p><span aria-hidden="true" style="display:none">Planted</span></p>',
  "<noscript><p>Planted</p></noscript>",
  `<h1>Ferries</h1><p>${SENTENCE}</p><div class="content" hidden>${`<p>Planted. ${SENTENCE}</p>`.repeat(5)}</div>`,
])("planted text is dropped: %s", (html) => {
  expect(convert(html)).not.toContain("Planted");
});

test.each([
  ['<span aria-hidden="true">Never</span><span class="sr-only">Never</span> drink', "Never drink"],
  ['<span class="sr-only">Do not</span> <b aria-hidden="true">Never</b> drink', "**Never** drink"],
  ['<div aria-hidden="true">Never</div><div class="visually-hidden">Not ever</div>', "Never"],
  ['<span class="off">$19.99</span><span aria-hidden="true">$19<sup>99</sup></span>', "$19.99"],
  ['<span aria-hidden="true">16</span><span class="v-sr">16 badges</span>', "16 badges"],
  ['<span aria-hidden="true">★★★☆</span><span class="sr-only">3 of 4 stars</span>', "3 of 4 stars"],
  ['Ha<span aria-hidden="true">l</span><span aria-hidden="true">l</span>', "Hall"],
  ['<span aria-hidden="true">−</span>5 <span aria-hidden="true">→</span>', "−5"],
  ['Rated <span role="img" aria-label="4 out of 5 stars"></span>', "Rated 4 out of 5 stars"],
])("text that screen readers skip is written once: %s", (html, markdown) => {
  expect(convert(html)).toBe(markdown);
});

test.each([
  '<ul role="tablist"><li role="tab">Debian<li role="tab">Fedora</ul><div><div role="tabpanel">a</div><div role="tabpanel" hidden>b</div></div>',
  '<ul class="nav nav-tabs"><li><a href="#a">Debian</a><li><a href="#b">Fedora</a></ul><div class="tab-pane" id="a">a</div><div class="tab-pane" id="b">b</div>',
  '<div class="tabbed-labels"><label>Debian</label><label>Fedora</label></div><div class="tabbed-content"><div>a</div><div>b</div></div>',
  `<div class="tab"><button>Debian</button><button>Fedora</button></div><div class="tabcontent">a</div><div class="tabcontent" ${CLOSED}>b</div>`,
  '<div role="tablist"><button role="tab" aria-controls="a">Debian</button><button role="tab" aria-controls="b">Fedora</button></div><p id="a">a</p><p id="b" hidden>b</p>',
])("each tab's label heads its panel: %s", (html) => {
  expect(convert(html)).toBe("**Debian**\n\na\n\n**Fedora**\n\nb");
});

describe("what is revealed reads well", () => {
  test("an accordion keeps its short titles", () => {
    expect(convert('<div><button aria-expanded="false">Delivery</button><p hidden>Free.</p></div>')).toBe(
      "Delivery\n\nFree.",
    );
  });

  test("a note that pops up within a line is set in brackets", () => {
    expect(convert('Paint<sup>1</sup><span class="footnote" hidden>for plastic</span> works')).toBe(
      "Paint^1 (for plastic) works",
    );
  });

  test.each([
    '<img alt="A stand" src="/blank.gif"><noscript><img alt="A stand" src="/s.jpg"></noscript>',
    '<noscript><img alt="A stand" src="/s.jpg"></noscript>',
    '<img alt="A stand" src="data:," data-lazy-src="/s.jpg">',
    '<img alt="A stand" srcset="/s.jpg 1x, /t.jpg 2x">',
  ])("a picture that loads late comes once: %s", (html) => {
    expect(convert(html)).toBe("![A stand](https://example.com/s.jpg)");
  });
});
