import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readMiddle, SHOP_URL, shopHtml } from "../../../fixtures/pages/shop.js";
import { savedPath } from "../../../fixtures/saved/saved.js";
import { extractPage } from "./extract-page.js";

const saved = (name) => readFileSync(new URL(`testdata/${name}.html`, import.meta.url), "utf8");
const convert = (middle) => readMiddle(shopHtml(middle)).markdown;

test.each([
  ["old-price", "Anchor: ~~90 €~~ 70 €\n\nRope: ~~30 €~~ 25 €"],
  ["subscript", "In binary, 101_2 is five, and log_2 8 is three. The tank holds 10^9 cells."],
  ["lettered-list", "- a. Worn goods\n- b. Cut rope\n\nGoods under point (b) are never refunded."],
  [
    "iframe",
    "## Tide table\n\n[Frame: Tide table](https://harbour.example/tides.html)\n\n## Fees\n\nA berth costs 18 euros a night.",
  ],
  ["shadow-slot", "The shop opens at 7:30 on weekdays and is shut on Mondays."],
])("%s.html reads as it looks", (name, markdown) => {
  expect(readMiddle(saved(name)).markdown).toBe(markdown);
});

describe("a warning within a step stays there", () => {
  const html = readFileSync(savedPath("fault-step-warning.html"), "utf8");

  test("with its title", () => {
    expect(extractPage(html).markdown).toContain(
      "2. Lift the lid.\n\n   Warning\n\n   Switch the pump off first.\n3. Scrub the walls.",
    );
  });

  test.each([
    '<aside class="note">No bleach.</aside>',
    '<div role="alert" class="alert">No bleach.</div>',
    '<div class="x1"><div><span>No bleach.</span></div></div>',
    "<blockquote>No bleach.</blockquote>",
    '<div class="callout"><svg></svg><div class="callout-body"><p>No bleach.</p></div></div>',
    '<ul class="tips"><li>No bleach.</li></ul>',
  ])("as %s", (warning) => {
    const { markdown } = extractPage(html.replace(/<div class="admonition.*?<\/div>/, warning));
    expect(markdown).toMatch(/2\. Lift the lid\.\s+(?:[>-] )?No bleach\.\n3\. Scrub/);
  });

  test.each(["alert alert-info", "notice notice--info", "banner--critical", "safetyWarning"])(
    "or between two lists, as %s",
    (name) => {
      const steps = `<ol><li>Drain the tank.<li>Lift the lid.</ol><div class="${name}">No bleach.</div><ol start="3"><li>Scrub.</ol>`;
      expect(extractPage(html.replace(/<ol>.*<\/ol>/s, steps)).markdown).toContain("No bleach.");
    },
  );
});

test.each([
  ['<p>Now <span class="line-through">$30</span>$25</p>', "Now ~~$30~~$25"],
  ["<p>Now <s>9 €</s>7 €</p>", "Now ~~9 €~~ 7 €"],
  [
    '<style>.price :first-child{text-decoration:red line-through 2px}</style><div class="price"><p>$40.00</p><p>$35.00</p></div>',
    "~~$40.00~~\n\n$35.00",
  ],
  [
    '<table><tr><th>Item<th>Price<tr style="text-decoration-line:line-through"><td>Rope<td>30<tr><td>Oar<td>20</table>',
    "| Item | Price |\n| --- | --- |\n| ~~Rope~~ | ~~30~~ |\n| Oar | 20 |",
  ],
  [
    "<style>b{text-decoration:line-through}p b{text-decoration:none}</style><p>Now <b>$25</b></p>",
    "Now **$25**",
  ],
  ...["price--compare", "product__price-was", "oldPrice", "Card_strikethrough__x1", "price old"].map(
    (name) => [`<p>Now <span class="${name}">$1,300</span> $999.50</p>`, "Now ~~$1,300~~ $999.50"],
  ),
  ['<p>Now <span class="original-price">$30</span> each</p>', "Now $30 each"],
  ['<p>Now <span class="original-price">$30</span>, or $50 for two</p>', "Now $30, or $50 for two"],
  ['<p>Now <span class="price--strike-highlight">$30</span> or $25 used</p>', "Now $30 or $25 used"],
  ['<ul><li>Oar <span class="original-price">$30</span><li>Rope $25</ul>', "- Oar $30\n- Rope $25"],
  ['<p>Now <span class="a-price" data-a-strike="true">$30</span> $25</p>', "Now ~~$30~~ $25"],
  [
    '<style>.k::after{content:"";position:absolute;left:0;right:0;top:50%;height:1px;background:red}</style><p>Now <span class="k">30 €</span> 25 €</p>',
    "Now ~~30 €~~ 25 €",
  ],
  [
    "<del><table><tr><th>Item<th>Price<tr><td>Oar<td>20</table></del>",
    "| ~~Item~~ | ~~Price~~ |\n| --- | --- |\n| ~~Oar~~ | ~~20~~ |",
  ],
  ["<pre>port = <del>80</del><ins>443</ins></pre>", "```\nport = ~~80~~443\n```"],
  ["<p>Not <code><del>old()</del></code></p>", "Not ~~`old()`~~"],
])("text is struck where a browser strikes it: %s", (html, markdown) => {
  expect(convert(html)).toBe(markdown);
});

test.each([
  ["7<sub>10</sub> and FF<sub>16</sub>", "7_10 and FF_16"],
  ["H<sub>2</sub>O and C<sub>16</sub>H<sub>34</sub>", "H2O and C16H34"],
  ["2<sup>10</sup>5, 10<sup>-3</sup> and 2<sup>n+1</sup>", "2^10 5, 10^-3 and 2^(n+1)"],
  ["the 1<sup>st</sup>", "the 1st"],
  ["3<sup>1</sup>&frasl;<sub>4</sub> or <sup>1</sup>/<sub>2</sub>", "3 1⁄4 or 1/2"],
  ["<code>10<sup>3</sup></code>", "`10^3`"],
  ['11<span style="vertical-align:sub">2</span>', "11_2"],
  ['10<span style="position:relative;top:-.5em">6</span>', "10^6"],
  ['10<small style="vertical-align:top">4</small>', "10^4"],
  ['5 m<span style="position:relative;bottom:1ex;font-size:80%">2</span>', "5 m^2"],
  ['a <span style="position:relative;top:-.5em">badge</span>', "a badge"],
  ['<span>10</span><span style="position:relative;top:-4.0pt">6</span>', "10^6"],
  ['10<span style="display:inline-block;transform:translateY(-.4em)">6</span>', "10^6"],
  ['10<span class="sup">3</span> or 101<span class="sub">2</span>', "10^3 or 101_2"],
  ['a <span class="sub">2</span>', "a 2"],
  ["10<sup>−</sup><sup>1</sup><sup>2</sup>", "10^−12"],
  ["$19<sup>99</sup>, €1.299<sup>95</sup> or 19<sup>,99 €</sup>", "$19.99, €1.299,95 or 19,99 €"],
  ["19<sup>99</sup> €", "19,99 €"],
  ["$19.99<sup>12</sup> or $10<sup>12</sup>", "$19.99^12 or $10^12"],
  ['<span>$19</span><span style="font-size:.6em;vertical-align:top">99</span>', "$19.99"],
  ['<span>$</span><span>19</span><span class="price__cents">99</span>', "$19.99"],
  ['2<span class="sr-only">+</span><span>3</span><span class="sr-only">/</span><span>4</span>', "2+3/4"],
])("raised and lowered text does not join its number: %s", (html, markdown) => {
  expect(convert(`<p>It is ${html} here.</p>`)).toBe(`It is ${markdown} here.`);
});

test("nor does it in a listing", () => {
  expect(convert("<pre>max = 2<sup>32</sup> - 1</pre>")).toBe("```\nmax = 2^32 - 1\n```");
});

test.each([
  ['<ol type="I" start="4"><li>Oars<li>Rope</ol>', "- IV. Oars\n- V. Rope"],
  ['<ol type="A" reversed><li>Oars<li>Rope</ol>', "- B. Oars\n- A. Rope"],
  ['<ol type="a"><li value="26">Oars<li><p>Rope</ol>', "- z. Oars\n- aa. Rope"],
  ['<ol style="list-style-type:lower-greek"><li>Oars<li>Rope</ol>', "- α. Oars\n- β. Rope"],
  ['<ol type="a" style="list-style:decimal"><li>Oars<li>Rope</ol>', "1. Oars\n2. Rope"],
  [
    "<style>ol ol{list-style:lower-roman inside}</style><ol><li>Gear<ol><li>Oars<li>Rope</ol></ol>",
    "1. Gear\n   - i. Oars\n   - ii. Rope",
  ],
  [
    '<style>.law>li:before{content:"(" counter(point, lower-alpha) ")"}</style><ol class="law"><li>Oars<li>Rope</ol>',
    "- a. Oars\n- b. Rope",
  ],
  ['<ol start=" 7."><li>Oars<li>Rope</ol>', "7. Oars\n8. Rope"],
  ['<ol start="-2"><li>Oars<li>Rope</ol>', "- −2. Oars\n- −1. Rope"],
  ['<ol class="list-[upper-roman]"><li>Oars<li>Rope</ol>', "- I. Oars\n- II. Rope"],
  ['<ol class="loweralpha simple"><li>Oars<li>Rope</ol>', "- a. Oars\n- b. Rope"],
  ['<ol class="list-alpha" style="list-style:decimal"><li>Oars<li>Rope</ol>', "1. Oars\n2. Rope"],
  ['<ol style="list-style:none"><li>(c) Oars<li>(d) Rope</ol>', "- (c) Oars\n- (d) Rope"],
  [
    '<ol style="list-style:none"><li><b>4.1</b> Oars<li><b>4.2</b> Rope</ol>',
    "- **4.1** Oars\n- **4.2** Rope",
  ],
  ['<ol style="list-style:none"><li>Oars<li>Rope</ol>', "1. Oars\n2. Rope"],
  [
    '<style>li:before{content:counter(step)}</style><ol style="counter-reset:step 4"><li>Oars<li>Rope</ol>',
    "5. Oars\n6. Rope",
  ],
])("a list keeps its labels: %s", (html, markdown) => {
  expect(convert(html)).toBe(markdown);
});

describe("frames", () => {
  test.each([
    ['<iframe data-src="map.html" src="about:blank"></iframe>', `[Frame](${SHOP_URL}map.html)`],
    ['<p><embed src="fees.pdf"></p>', `[Frame](${SHOP_URL}fees.pdf)`],
    ['<div><iframe src="track/7" title="Parcel"></iframe></div>', `[Frame: Parcel](${SHOP_URL}track/7)`],
    ['<iframe src="a.html" srcdoc="<ul><li>Oars<li>Rope</ul>">No frames</iframe>', "- Oars\n- Rope"],
    ['<iframe src="talk/7" width="100%" height="80"></iframe>', `[Frame](${SHOP_URL}talk/7)`],
    ['<iframe src="knot-challenge"></iframe>', `[Frame](${SHOP_URL}knot-challenge)`],
    ['<object data="fees.svg"></object>', `[Frame](${SHOP_URL}fees.svg)`],
  ])("%s fills its section", (html, markdown) => {
    expect(convert(`<h2>More</h2>${html}<h2>Advice</h2>`)).toBe(`## More\n\n${markdown}\n\n## Advice`);
  });

  test.each([
    '<iframe src="count.html" width="1" height="1"></iframe>',
    '<iframe src="/ads/7.html"></iframe>',
    '<iframe src="javascript:alert(1)"></iframe>',
  ])("%s leaves nothing", (html) => {
    expect(convert(html)).toBe("");
  });

  test("a frameset links to each frame, and leaves out what it tells browsers that have none", () => {
    const html = `<title>API</title><frameset cols="20%,80%"><frame src="all.html" title="Classes"><frame src="start.html" name="main">
      <noframes><h2>Frame Alert</h2><p>See the <a href="start.html">other version</a>.</p></noframes></frameset>`;
    expect(extractPage(html, SHOP_URL).markdown).toBe(
      `[Frame: Classes](${SHOP_URL}all.html) [Frame: main](${SHOP_URL}start.html)`,
    );
  });
});

test("named slots take their own content, and an empty one shows its default", () => {
  const shadow =
    '<h2><slot name="title">Untitled</slot></h2><p>They cost <slot name="cost">nothing</slot> <slot></slot>.</p>';
  expect(
    convert(
      `<x-fee><template shadowrootmode="open">${shadow}</template>in winter<span slot="title">Berths</span></x-fee>`,
    ),
  ).toBe("## Berths\n\nThey cost nothing in winter.");
});

test.each([
  ["1<sup>1</sup>/<sub>2</sub> cups to 10<sup>3</sup>/2", "1 1/2 cups to 10^3/2"],
  ["$5<sup>15</sup>/<sub>16</sub>", "$5 15/16"],
  ["<b>2</b><sup>1</sup> / <sub>2</sub>", "**2** 1 / 2"],
  ["<sup>x+1</sup>/<sub>2</sub>", "(x+1)/2"],
  ["<code>1<sup>1</sup>/<sub>2</sub></code>", "`1 1/2`"],
])("raised and lowered text around a stroke is a fraction: %s", (html, markdown) => {
  expect(convert(`<p>Add ${html}.</p>`)).toBe(`Add ${markdown}.`);
});

test("a cell keeps figures on two lines apart, and a long merged one holds for its later rows", () => {
  const rows = `<tr><td>12<br><b>500</b><td rowspan=2>${"Not for children. ".repeat(8)}<tr><td>7`;
  const markdown = convert(`<table><tr><th>Dose<th>Warning${rows}</table>`);
  expect(markdown).toContain("| 12; **500** |");
  expect(markdown).toContain("| 7 | (as above) |");
});

test.each([
  ["<textarea readonly>echo &quot;a&quot; > b</textarea>", '```\necho "a" > b\n```'],
  ["<textarea>\ncd boat\nmake</textarea>", "```\ncd boat\nmake\n```"],
  ["<textarea>Your message</textarea>", ""],
  ["<textarea readonly hidden>Send money</textarea>", ""],
  ["<object><p>Fees rose by four euros.</p></object>", "Fees rose by four euros."],
  ['<object data="a.png"><p>Send money</p></object>', ""],
  ["<svg><text>Berth</text><g><text>18</text><text>Crane</text></g></svg>", "[drawing]"],
  ["<svg><text>Harbour</text></svg>", ""],
])(
  "a box for copying and an empty object keep their text, and a chart leaves a sign: %s",
  (html, markdown) => {
    expect(convert(html)).toBe(markdown);
  },
);

test("tabs of a line each stay amid the text", () => {
  const labels = '<div class="tabbed-labels"><label>Linux</label><label>Mac</label></div>';
  const panels = ["apt", "brew"]
    .map((tool) => `<div class="tabbed-block"><p>Run ${tool}.</p></div>`)
    .join("");
  expect(
    convert(
      `<div class="tabbed-set"><input type="radio"><input type="radio">${labels}<div class="tabbed-content">${panels}</div></div>`,
    ),
  ).toBe("**Linux**\n\nRun apt.\n\n**Mac**\n\nRun brew.");
});
