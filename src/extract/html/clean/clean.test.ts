import { expect, test } from "vitest";
import { htmlToMarkdown } from "../fragment.js";

const LONG = "The ferry leaves at dawn and returns with the evening tide. ".repeat(5).trim();

test.each([
  "<p hidden>x</p>",
  '<p aria-hidden="true">x</p>',
  '<p style="DISPLAY : None !important">x</p>',
  '<p style="visibility:hidden">x</p>',
  '<p style="opacity:0">x</p>',
  '<p style="font-size:0">x</p>',
  '<p style="position:absolute;left:-9999px">x</p>',
  '<p style="height:0;overflow:hidden">x</p>',
  '<p style="color:white;background:#FFFFFF">x</p>',
  '<p class="sr-only">x</p>',
  '<style>.note{display:none}</style><p class="a note">x</p>',
  '<p class="faq" style="position:absolute;left:-9999px">x</p>',
  "<template><p>x</p></template>",
  "<script>'<p>x</p>'</script>",
  "<!-- <p>x</p> -->",
  "<svg><text>x</text></svg>",
  "<select><option>x</select>",
  "<noscript>Turn on JavaScript.</noscript>",
  `<div hidden>${LONG}</div>`,
])("text that a reader cannot see is dropped: %s", (html) => {
  expect(htmlToMarkdown(`<p>a</p>${html}<p>b</p>`)).toBe("a\n\nb");
});

test.each([
  '<div role="tabpanel" hidden>x</div>',
  '<div hidden="until-found">x</div>',
  '<button aria-controls="more"></button><div id="more" style="display:none">x</div>',
  '<div class="hidden md:block">x</div>',
  '<div style="opacity:0;transform:translateY(8px)">x</div>',
  '<div style="font-size:0.9em;opacity:0.8">x</div>',
  '<style>.a{display:none}.a.open{display:block}</style><p class="a open">x</p>',
  '<style>@media print{.a{display:none}}</style><p class="a">x</p>',
  '<template shadowrootmode="open"><p>x</p></template>',
  "<details><summary></summary>x</details>",
])("text that a reader can get to stays: %s", (html) => {
  expect(htmlToMarkdown(html)).toBe("x");
});

test.each([
  ["React", '<template id="B:0"></template>', '<div hidden id="S:0"><p>b</p></div>'],
  ["Marko", '<span id="afph0"></span>', '<div id="af0" style="display:none"><p>b</p></div>'],
])("content that %s streams late is put in its place", (_framework, placeholder, segment) => {
  expect(htmlToMarkdown(`<p>a</p>${placeholder}<p>c</p>${segment}`)).toBe("a\n\nb\n\nc");
});

test("React's loading notice gives way to the streamed content", () => {
  const html =
    '<main><!--$?--><template id="B:0"></template><p>Loading</p><!--/$--><p>b</p></main><div hidden id="S:0"><p>a</p></div>';
  expect(htmlToMarkdown(html)).toBe("a\n\nb");
});

test("a streamed segment that holds its own placeholder stays where it is", () => {
  expect(htmlToMarkdown('<div hidden id="S:0">a<template id="B:0"></template></div>')).toBe("a");
});

test("a page that is hidden until its script has loaded is read", () => {
  expect(htmlToMarkdown(`<div style="display:none"><h1>Ferries</h1><p>${LONG}</p></div>`)).toBe(
    `# Ferries\n\n${LONG}`,
  );
});

test("noscript is read when it holds the page", () => {
  expect(htmlToMarkdown(`<div id="app"></div><noscript><p>${LONG}</p></noscript>`)).toBe(LONG);
});

test("invisible characters go, also as entities and in code, and joiners stay", () => {
  const html = "<p>a\u200Bb&#x202E;c\u{E0041}&shy;d\u001B می\u200Cروم 👩\u200D💻</p><pre>e\u200Bf</pre>";
  expect(htmlToMarkdown(html)).toBe("abcd می\u200Cروم 👩\u200D💻\n\n```\nef\n```");
});

test("a hidden cell keeps its column's place", () => {
  expect(htmlToMarkdown("<table><tr><th>a<th>b<tr><td hidden>x<td>1</table>")).toContain("|  | 1 |");
});

test("a button is dropped unless it asks a question", () => {
  expect(htmlToMarkdown("<p><button>Share</button></p><p><button>Is it free?</button></p>")).toBe(
    "Is it free?",
  );
});
