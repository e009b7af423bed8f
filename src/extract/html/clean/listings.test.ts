import { expect, test } from "vitest";
import { htmlToMarkdown } from "../fragment.js";

const numbered = (attributes) => `<pre><span ${attributes}>1</span>a:\n<span ${attributes}>2</span>  b</pre>`;

test.each([
  numbered('style="-webkit-user-select: none"'),
  numbered('class="select-none"'),
  numbered('aria-hidden="true"'),
  "<table><tr><td><pre>1\n2</pre><td><pre>a:\n  b</pre></table>",
  '<table><tr><td data-line-number="1"><td>a:<tr><td data-line-number="2"><td>  b</table>',
  '<div class="code-block">a:\n  b\n</div>',
  '<div style="white-space: pre">a:\n  b</div>',
  '<div class="code">\n  a:<br>\n  &nbsp;&nbsp;b\n</div>',
  '<div class="cm-content"><div>a:</div><div>  b</div></div>',
  '<p style="font-family: Courier New">a:<br>&nbsp;&nbsp;b</p>',
  '<p><code style="display:block">a:\n  b</code></p>',
])("a listing keeps its lines and loses their numbers: %s", (html) => {
  expect(htmlToMarkdown(html)).toBe("```\na:\n  b\n```");
});

test.each([
  ['<pre><span class="mi">1</span> a\n<span class="mi">2</span> b</pre>', "```\n1 a\n2 b\n```"],
  ['<div class="code">SAVE10</div>', "SAVE10"],
  ['<div class="language-en">a\nb</div>', "a b"],
  ['<p style="white-space:pre-line">a\nb</p>', "a  \nb"],
])("%s is taken for what it is", (html, markdown) => {
  expect(htmlToMarkdown(html)).toBe(markdown);
});
