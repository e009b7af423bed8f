import { expect, test } from "vitest";
import { headingsOf, outlineOf } from "./headings.js";

const titles = (markdown) => headingsOf(markdown).map(({ title }) => title);

test.each(["\n", "\r\n"])(
  "hashed and underlined headings have their level and offset, with line ends %j",
  (end) => {
    const markdown = ["Top", "===", "", "text", "", "Next", "---", "text", "### Last ###"].join(end);
    expect(headingsOf(markdown)).toEqual([
      { level: 1, title: "Top", offset: 0 },
      { level: 2, title: "Next", offset: markdown.indexOf("Next") },
      { level: 3, title: "Last", offset: markdown.indexOf("###") },
    ]);
  },
);

test.each([
  ["a backtick fence", "```sh\n# no\n```"],
  ["a tilde fence", "~~~\n# no\n```\n# no\n~~~"],
  ["a longer fence", "````\n```\n# no\n```\n````"],
  ["a fence that holds an opening line", "```\n```js\n# no\n```"],
  ["a fence in a list item", "1. ```sh\n   # no\n   ```"],
  ["an unclosed fence in a list item", "- ```\n  # no"],
  ["indented code", "    # no"],
  ["front matter", "---\ntitle: no\n# no\n---"],
  ["a rule", "text\n\n---"],
  ["a rule below a list", "- item\n---"],
  ["a hashtag or an escaped hash", "#no\n\\# no"],
  ["inline code at a line's start", "```a``` text"],
  ["an empty heading", "##"],
])("%s holds no heading and hides none", (_, markdown) => {
  expect(titles(`${markdown}\n\n# Yes`)).toEqual(["Yes"]);
});

test.each([
  ["**Bold** and _slanted_", "Bold and slanted"],
  ["`__init__` and snake_case", "__init__ and snake_case"],
  ["[Go](https://example.com/Go_(game)) rules", "Go rules"],
  ["Vec\\<T> \\*", "Vec<T> *"],
  ["C#", "C#"],
  ["Usage {#use}", "Usage"],
  ["Usage[¶](#usage)", "Usage"],
  ['<a id="x"></a>Usage', "Usage"],
])("the heading %s reads as %s", (source, title) => {
  expect(titles(`## ${source}`)).toEqual([title]);
});

test("an outline drops the deepest level first", () => {
  const outline = outlineOf(headingsOf(`## Part\n${"### Detail\n".repeat(5)}`.repeat(10)));
  expect(outline.map(({ title }) => title)).toEqual(Array(10).fill("Part"));
});

test("an outline of one crowded level is bounded and spans the page", () => {
  const markdown = `## ${"long ".repeat(50)}\n`.repeat(500);
  const outline = outlineOf(headingsOf(markdown));
  expect(outline).toHaveLength(40);
  expect(outline[0].title.length).toBeLessThanOrEqual(80);
  expect(outline.at(-1).offset).toBeGreaterThan(markdown.length * 0.9);
});
