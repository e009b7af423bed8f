import { expect, test } from "vitest";
import { htmlToMarkdown } from "../fragment.js";

test.each([
  ['<span role="img" aria-label="No"></span>', "No"],
  ['<i class="fa fa-check" title="Included"></i>', "Included"],
  ['<svg aria-hidden="true"></svg><span class="sr-only">Yes</span>', "Yes"],
  ["<svg><title>Ja</title></svg>", "Ja"],
  ['<div><img src="a.png" alt="Yes"></div>', "Yes"],
  ['<i class="fa-solid fa-circle-check" aria-hidden="true"></i>', "✓"],
  ['<svg class="lucide lucide-x"></svg>', "✗"],
  ['<svg><use href="/icons.svg#cross"/></svg>', "✗"],
  ['<span class="material-icons">close</span>', "✗"],
  ['<img src="/i/tick.png">', "✓"],
  ['<span aria-hidden="true">●</span>', "●"],
  ['<input type="checkbox" checked disabled>', "[x]"],
  ['<a href="https://example.com/"><img alt="Acme"></a>', "[Acme](https://example.com/)"],
  ['5 <i class="icon-check" title="Checked"></i>', "5"],
  ['<button aria-label="Delete"><i class="fa-times"></i></button>', ""],
])("a cell with %s says %j", (cell, text) => {
  expect(htmlToMarkdown(`<table><tr><th>a<th>b<tr><td>c<td>${cell}</table>`)).toContain(`| c | ${text} |`);
});

test("a list of features keeps its crosses, and then its ticks", () => {
  const item = (icon, text) => `<li><i class="fa fa-${icon}"></i> ${text}`;
  expect(htmlToMarkdown(`<ul>${item("check", "Mail")}${item("times", "Phone")}</ul>`)).toBe(
    "- ✓ Mail\n- ✗ Phone",
  );
  expect(htmlToMarkdown(`<ul>${item("check", "Mail")}</ul>`)).toBe("- Mail");
});

test("a table that is made of roles is a table", () => {
  const row = (role, ...cells) =>
    `<div role="row">${cells.map((cell) => `<span role="${role}">${cell}</span>`).join("")}</div>`;
  expect(htmlToMarkdown(`<div role="table">${row("columnheader", "a", "b")}${row("cell", 1, 2)}</div>`)).toBe(
    "| a | b |\n| --- | --- |\n| 1 | 2 |",
  );
});
