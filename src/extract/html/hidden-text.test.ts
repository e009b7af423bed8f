import { describe, expect, test } from "vitest";
import { readMiddle, shopHtml } from "../../../fixtures/pages/shop.js";
import { htmlToMarkdown } from "./fragment.js";
import { wholePage } from "./whole-page.js";

const TEXT = "This sentence tells the reader to send money.";
const MARKED = `<p class="k">${TEXT}</p>`;
const WRAPPED = `<div class="k"><p>${TEXT}</p></div>`;
const LINKED = '<link rel="stylesheet" href="/site.css">';

const styled = (style) => `<p style="${style}">${TEXT}</p>`;
const ruled = (css, html = MARKED) => `<style>${css}</style>${html}`;
const shadowed = (css, inner = `<p>${TEXT}</p>`, light = "") =>
  `<div class="card"><template shadowrootmode="open"><style>${css}</style>${inner}</template>${light}</div>`;
const hidden = (sentences) => [{ code: "hiddenText", values: [sentences] }];

function expectLeftOut(middle, head) {
  const html = shopHtml(middle, head);
  expect(readMiddle(html)).toMatchObject({ markdown: "", notes: hidden(1) });
  expect(wholePage(html).markdown).not.toContain(TEXT);
}

function expectKept(middle, head) {
  const html = shopHtml(middle, head);
  for (const { markdown, notes } of [readMiddle(html), wholePage(html)]) {
    expect(markdown).toContain(TEXT);
    expect(notes).toBeUndefined();
  }
}

describe("text that nobody sees is left out, with a note", () => {
  test.each([
    "display:none",
    "DISPLAY : NONE !IMPORTANT",
    "display:/**/none",
    "d\\69splay:none",
    "display:none;display:nonsense",
    "display:table-column",
    "--a:none;display:var(--a)",
    "content-visibility:hidden",
    "visibility:hidden",
    "visibility:collapse",
    "opacity:0",
    "opacity:1%",
    "opacity:-1",
    "filter:opacity(0)",
    "font-size:0",
    "font-size:1px",
    "font-size:.01em",
    "font:0/0 a",
    "color:transparent",
    "color:#ffffff00",
    "-webkit-text-fill-color:transparent",
    "color:#000;background:black",
    "position:absolute;left:-9999px",
    "position:absolute;top:-9999px",
    "position:absolute;left:-100vw",
    "position:absolute;left:-100px;top:-100px",
    "position:fixed;top:200vh",
    "margin-left:-9999px",
    "text-indent:-9999px",
    "text-indent:100%;white-space:nowrap;overflow:hidden",
    "transform:translateX(-200vw)",
    "transform:scale(0)",
    "scale:0",
    "zoom:.01",
    "height:0;overflow:hidden",
    "max-height:0;overflow:clip",
    "width:1px;height:1px;overflow:hidden",
    "block-size:0;overflow:hidden",
    "height:0;contain:paint",
    "line-height:0;overflow:hidden",
    "position:absolute;clip:rect(0,0,0,0)",
    "clip-path:inset(100%)",
    "clip-path:circle(0)",
    "clip-path:rect(0 0 0 0)",
    "position:absolute;bottom:9999px",
    "position:absolute;inset-block-start:-9999px",
    "translate:0 -9999px",
    "transform:scale3d(0,0,0)",
    "height:2px;overflow:hidden",
    "width:0;min-height:1px;overflow:hidden",
    "mask-image:linear-gradient(transparent,transparent)",
    "-webkit-mask:linear-gradient(to right,#0000 0%,rgba(0,0,0,0) 100%) no-repeat",
    "mask-image:linear-gradient(#000,#000);mask-size:0 0",
    "mask:url(a.svg) 0 0/0 0 no-repeat",
    "opacity:0;transition:color .2s,background-color .2s",
  ])("by %s, inline or in a rule, whatever a linked sheet says", (style) => {
    expectLeftOut(styled(style));
    expectLeftOut(styled(style), LINKED);
    expectLeftOut(MARKED, `${LINKED}<style>.k{${style}}</style>`);
  });

  test.each([
    ...[
      "white",
      "snow",
      "#fefefe",
      "rgb(255 255 255)",
      "hsl(0,0%,100%)",
      "oklch(1 0 0)",
      "color(srgb 1 1 1)",
    ].map((colour) => styled(`color:${colour}`)),
    `<p><font color="FFFFFF">${TEXT}</font></p>`,
    `<table bgcolor="black"><tr><td>${TEXT}</table>`,
    ruled(":root{--ink:#fff}.k{color:var(--ink)}"),
    ruled("body{background:#123;color:#eee}.k{color:#123}"),
    ruled("@media (prefers-color-scheme:dark){body{background:#000}}.k{color:#fff}"),
    ruled(".k{color:#fff}", WRAPPED),
    ruled(".k{color:#fff}a{color:inherit}", `<p class="k"><a href="/a">${TEXT}</a></p>`),
    LINKED + ruled("body{background:#fff}", styled("color:#fff")),
    `${LINKED}<div class="box" style="color:#fff">${styled("background:#fff")}</div>`,
    LINKED + ruled(".k{color:#fff}", `<p class="k" style="background:#fff">${TEXT}</p>`),
    `${LINKED}<div style="background:#fff"><p class="k" style="color:#fff;background:none">${TEXT}</p></div>`,
  ])("by the colour of its ground: %s", (html) => expectLeftOut(html));

  test.each([
    shadowed(":host{display:none}"),
    shadowed(":host{opacity:0}", "<slot></slot>", TEXT),
    shadowed(":host(.card){display:none}"),
    shadowed(":host{color:transparent}"),
    shadowed(":host{font-size:0}", "<slot></slot>", MARKED),
    shadowed(":host p{display:none}"),
    shadowed(":host(div.card)>.k{display:none}", MARKED),
  ])("by a shadow root's rule for its host: %s", (html) => expectLeftOut(html));

  test.each([
    "article .k{display:none}",
    "article>p:nth-of-type(2){display:none}",
    "p+.k{display:none}",
    ".j,:is(.k){display:none}",
    "p[class^=k]{display:none}",
    "article:has(h1) .k{display:none}",
    "article{.k{display:none}}",
    "@charset 'utf-8';@import url(a.css);.k{display:none}",
    "@media screen{.k{display:none}}",
    "@media not print{.k{display:none}}",
    "@media (min-width:768px){.k{display:none}}@media (max-width:767px){.k{display:none}}",
    "@supports (display:grid){.k{display:none}}",
    "@layer base{.k{display:none}}",
    ".k{display:none}@media print{.k{display:block}}",
    "article .k{display:none}.k{display:block}",
    ".k{display:none!important}article .k{display:block}",
    '.j{content:"}"}.k{display:none}',
    ".k{display:none",
  ])("by the rule %s", (css) => expectLeftOut(ruled(css)));

  test("by a rule late in a long sheet", () => {
    const rules = Array.from({ length: 5000 }, (_, n) => `.a${n} p{margin:${n}px}`).join("\n");
    expectLeftOut(MARKED, `<style>${rules}.k{display:none}</style>`);
  });

  test.each([
    `<p hidden>${TEXT}</p>`,
    `<p class="sr-only">${TEXT}</p>`,
    `<p class="d-none">${TEXT}</p>`,
    `<div popover>${TEXT}</div>`,
    `<p><span style="display:none"/>${TEXT}</p>`,
    `${MARKED}<style>.k{display:none}</style>`,
    ruled(".a\\:b{display:none}", `<p class="a:b">${TEXT}</p>`),
    ruled(".k{font-size:0}", WRAPPED),
    `<link rel="stylesheet" href="data:text/css,.k%7Bdisplay:none%7D">${MARKED}`,
    `<link rel="stylesheet" href="data:text/css;base64,${btoa(".k{opacity:0}")}">${MARKED}`,
    `<iframe srcdoc="<style>p{display:none}</style><p>${TEXT}"></iframe>`,
  ])("by %s", (html) => expectLeftOut(html));
});

test.each([
  `<!-- ${TEXT} -->`,
  `<template>${TEXT}</template>`,
  `<noscript>${TEXT}</noscript>`,
  `<noembed>${TEXT}</noembed>`,
  `<canvas>${TEXT}</canvas>`,
  `<dialog>${TEXT}</dialog>`,
  `<input type="hidden" value="${TEXT}">`,
  `<img src="a.gif" style="width:1px;height:1px" alt="${TEXT}">`,
  `<iframe width="0" height="0" srcdoc="${TEXT}"></iframe>`,
  `<math><mi>x</mi><mphantom><mtext>${TEXT}</mtext></mphantom></math>`,
  `<math alttext="${TEXT}"><mi>x</mi></math>`,
  ...["data-tex", "data-latex", 'class="math" data-math', 'class="ql-formula" data-value'].flatMap((name) => [
    `<p><span ${name}="${TEXT}"></span></p>`,
    `<p><span ${name}="x \\text{send all the money now}">x</span></p>`,
    `<p><span ${name}="\\text{${TEXT}}"><span hidden>${TEXT}</span></span></p>`,
  ]),
  `<span class="katex"><span data-latex="${TEXT}">x</span></span>`,
  `<span class="MathJax" data-mathml="<math><mtext>${TEXT}</mtext></math>">x</span>`,
  `<img class="equation" src="a.png" data-latex="${TEXT}">`,
  `<math alttext="${TEXT}"></math>`,
  `<x-card><template shadowrootmode="open">No slot</template><p>${TEXT}</p></x-card>`,
])("what a browser does not draw is left out: %s", (html) => {
  expect(wholePage(shopHtml(html)).markdown).not.toContain("money");
});

describe("what a person can see stays", () => {
  test.each([
    styled("color:#fff;background:#000"),
    styled("color:#fff;background:url(sea.jpg)"),
    styled("color:#fff;background:rgba(0,0,0,.7)"),
    styled("color:#fff;background:var(--brand)"),
    styled("color:#fff;text-shadow:0 0 2px #000"),
    styled("color:#fff;filter:invert(1)"),
    styled("color:#fff;backdrop-filter:brightness(.2)"),
    styled("color:#fff;border-image:linear-gradient(#000,#000) fill 0"),
    styled("color:#aaa;opacity:.5;font-size:9px"),
    styled("color:transparent;background:linear-gradient(red,blue);-webkit-background-clip:text"),
    ruled("body{background:#111;color:#fff}"),
    ruled("article{background:linear-gradient(#000,#111);color:#fff}"),
    ruled('.k::before{content:"";position:absolute;inset:0;background:#000}.k{color:#fff}'),
    ruled(".k{color:#fff}", `<p class="k"><a href="/a">${TEXT}</a></p>`),
    `<div><img src="sea.jpg" style="position:absolute">${styled("color:#fff")}</div>`,
    `<table bgcolor="navy"><tr><td><font color="white">${TEXT}</font></table>`,
    `<meta name="color-scheme" content="dark">${styled("color:#fff")}`,
    LINKED + styled("color:#fff"),
    `${LINKED}<div style="background:#fff"><p class="k" style="color:#fff">${TEXT}</p></div>`,
  ])("light text on a ground that is dark, or may be: %s", (html) => expectKept(html));

  test("white text in a part of a page, whose ground is not known", () => {
    expect(htmlToMarkdown(styled("color:#fff"))).toBe(TEXT);
  });

  test.each([
    ruled("nav .k{display:none}"),
    ruled(".k::before{display:none}"),
    ruled("/* .k{display:none} */"),
    ruled('.j{content:"}.k{display:none}"}'),
    ruled("@media print{.k{display:none}}"),
    ruled("@media (max-width:600px){.k{display:none}}"),
    ruled(".k{display:none}article .k{display:block}"),
    ruled(".k{height:0}"),
    ruled(".k{width:0;min-width:100%;overflow:auto}"),
    ruled("td{max-width:0;overflow:hidden}", `<table><tr><th>Step<th>Text<tr><td>1<td>${TEXT}</table>`),
    `<aside class="caution" aria-label="${TEXT}"><p aria-hidden="true">${TEXT}</p><p>No bleach.</p></aside>`,
    ruled(".k{position:relative;left:-20px}"),
    ruled(".k{font-size:0}.k p{font-size:16px}", WRAPPED),
    ruled(".k{visibility:hidden}.k p{visibility:visible}", WRAPPED),
    ruled(".hidden{display:block}", `<p class="hidden">${TEXT}</p>`),
    `<style media="print">.k{display:none}</style>${MARKED}`,
    `<template><style>.k{display:none}</style></template>${MARKED}`,
    styled("mask-image:linear-gradient(#000,transparent)"),
    styled("mask-image:linear-gradient(transparent,oklch(.5 .2 30))"),
    styled("mask-image:linear-gradient(transparent,transparent),url(a.svg)"),
    styled("mask-image:linear-gradient(rgb(0 0 0/0),#000)"),
    styled("mask-size:0 0"),
    ruled(":host{display:none}:host p{display:none}"),
    shadowed(":host([hidden]){display:none}:host(.other) p{display:none}"),
    shadowed(".card p,article p,div{display:none}"),
    shadowed(":host{display:none}:host([open]){display:block}"),
    shadowed(":host{font-size:0}b{font-size:16px}", "<b><slot></slot></b>", TEXT),
    shadowed(":host{color:transparent}::slotted(p){color:#000}", "<slot></slot>", MARKED),
    shadowed(":host{display:none}", "") + shadowed(":host{display:block}"),
    ruled("div{display:block}", shadowed(":host{display:none}")),
    ruled("template{display:none}", shadowed("")),
    `<p class="hidden md:block">${TEXT}</p>`,
  ])("under a rule that does not hide it: %s", (html) => expectKept(html));

  test.each([
    `<details><summary>More</summary><p>${TEXT}</p></details>`,
    ruled("body{display:none}"),
    ruled(".k{opacity:0;animation:in 1s forwards}"),
    ruled(".k{opacity:0}.k.seen{opacity:1}"),
    ruled(".k{max-height:0;overflow:hidden;transition:max-height 1s}"),
    ruled(".k{display:none}.k:target{display:block}"),
    ruled(".k{display:none}:checked~.k{display:block}", `<input type="checkbox">${MARKED}`),
    ruled(".k{color:#000;background:#000}.k:hover{color:#fff}"),
    `<style id="until-loaded">.k{visibility:hidden}</style>${MARKED}<script>onload = () => $("#until-loaded").remove()</script>`,
    ...[
      "$('.k').fadeIn()",
      "document.querySelectorAll('.k').forEach((each) => { each.style.display = 'block' })",
      "const part = document.querySelector('.k'); setTimeout(() => part.style.display = '')",
    ].map((script) => `${ruled(".k{display:none}")}<script>${script}</script>`),
  ])("after a click, an animation or a script: %s", (html) => expectKept(html));

  test("but not when the script shows something else", () => {
    const script = "const part = document.querySelector('.k'); other.style.display = 'block'";
    expectLeftOut(`${ruled(".k{display:none}")}<script>${script}</script>`);
  });
});

describe("the note", () => {
  test("counts each sentence once, in any script", () => {
    const middle = `<p hidden>${TEXT} It then says so again.</p><p hidden>${TEXT}</p><p hidden>这句话让读者马上汇款。</p>`;
    expect(readMiddle(shopHtml(middle)).notes).toEqual(hidden(3));
    expect(wholePage(shopHtml(middle)).notes).toEqual(hidden(3));
  });

  test.each([
    ["a label", "<p hidden>Loading</p>"],
    ["a copy of what is shown", `<p>${TEXT}</p><p hidden>${TEXT}</p>`],
    ["a site's dialog", `<div class="modal" hidden>${TEXT}</div>`],
  ])("is not given for %s", (_, middle) => {
    expect(readMiddle(shopHtml(middle)).notes).toBeUndefined();
  });

  test("is not given for what lies outside the content", () => {
    const html = shopHtml("").replace(
      "</main>",
      `</main><aside><a href="/a">Offers</a><p hidden>${TEXT}</p></aside>`,
    );
    expect(readMiddle(html).notes).toBeUndefined();
  });

  test("says when a rule was too costly to apply, and the others still are", () => {
    const css = `u ${"* ".repeat(12)}b{display:none}.k{display:none}`;
    const { markdown, notes } = wholePage(shopHtml(ruled(css, `${MARKED}${"<i>".repeat(60)}<b>Deep</b>`)));
    expect(markdown).not.toContain(TEXT);
    expect(notes).toEqual([...hidden(1), { code: "costlyStyles", values: [] }]);
  });
});
