import { describe, expect, test } from "vitest";
import { htmlToMarkdown } from "../fragment.js";

const convert = (html) => htmlToMarkdown(html, "https://site.example/guide/page");
const converts = (cases) =>
  test.each(cases)("%s", (_promise, html, markdown) => expect(convert(html)).toBe(markdown));

describe("blocks", () =>
  converts([
    ["headings keep their level", "<h1>One</h1><h4>Four</h4>", "# One\n\n#### Four"],
    ["a headline given twice in a row is written once", "<h1>A</h1><div><h1><b>A</b></h1></div>", "# A"],
    ["headlines that differ by a sign both stay", "<h1>C</h1><h1>C++</h1>", "# C\n\n# C++"],
    ["a headline that returns after text stays", "<h1>A</h1><p>b</p><h1>A</h1>", "# A\n\nb\n\n# A"],
    ["a section may bear the headline's name", "<h1>A</h1><h2>A</h2>", "# A\n\n## A"],
    ["a heading is one line, without bold", "<h2><b>A</b><br>B</h2>", "## A B"],
    ["a heading's last # is not lost", "<h2>Press #</h2>", "## Press \\#"],
    ["a heading loses its permalink sign", '<h2>Use<a href="#use">¶</a></h2>', "## Use"],
    ["an ARIA heading is a heading", '<div role="heading" aria-level="3">A</div>', "### A"],
    ["one br breaks the line and two end the paragraph", "a<br>b<br><br>c", "a  \nb\n\nc"],
    ["quotes nest", "<blockquote><p>a</p><blockquote>b</blockquote></blockquote>", "> a\n>\n> > b"],
    ["a rule stays", "<p>a</p><hr><p>b</p>", "a\n\n***\n\nb"],
    [
      "a label shares a line with its value",
      "<dl><dt>Frist:<dd>30. Mai<dt>Ort:<dd>a<dd>b</dl>",
      "**Frist:** 30. Mai\n\n**Ort:**\n\na\n\nb",
    ],
    ["terms and definitions stay apart", "<dl><dt>a<dd>b<dt>c<dd>d</dl>", "**a**\n\nb\n\n**c**\n\nd"],
    [
      "a reference's entries are sections",
      '<h2>API</h2><dl><dt id="a">A(<em>x</em>)<dd><dl><dt id="b">b()<dd>c</dl></dl>',
      "## API\n\n### A(x)\n\n#### b()\n\nc",
    ],
    ["a note's label starts no section", '<div class="note"><h3>Note</h3><p>a</div>', "**Note**\n\na"],
    [
      "a frame becomes a link",
      '<frameset><frame name="main" src="a"></frameset>',
      "[Frame: main](https://site.example/guide/a)",
    ],
  ]));

describe("lists", () =>
  converts([
    ["nest under their item", "<ol><li>a<ul><li>b<li>c</ul><li>d</ol>", "1. a\n   - b\n   - c\n2. d"],
    ["honour start and value", '<ol start="9"><li>a<li>b<li value="20">c</ol>', "9. a\n10. b\n20. c"],
    ["count down when reversed", "<ol reversed><li>a<li>b</ol>", "2. a\n1. b"],
    ["nest when put directly in a list", "<ul><li>a</li><ul><li>b</li></ul></ul>", "- a\n  - b"],
    ["hold code", "<ol><li>Run<pre>a\n b</pre><li>c</ol>", "1. Run\n\n   ```\n   a\n    b\n   ```\n2. c"],
    [
      "set off an inner list that does not start at 1",
      '<ul><li>a<ol start="3"><li>b</ol></ul>',
      "- a\n\n  3. b",
    ],
    ["skip empty items", "<ul><li></li><li>a</li></ul><p>b", "- a\n\nb"],
    [
      "show ticked boxes",
      '<ul><li><input type="checkbox" checked>a<li><input type="checkbox">b</ul>',
      "- [x] a\n- [ ] b",
    ],
  ]));

describe("inline text", () =>
  converts([
    ["keeps emphasis", "<b>a</b> <em>b</em> <del>c</del> <b><i>d</i></b>", "**a** *b* ~~c~~ ***d***"],
    ["keeps spaces outside the marks", "a<b> b </b>c", "a **b** c"],
    ["joins neighbours of one style", "<b>a</b><strong>b</strong>", "**ab**"],
    ["keeps bold beside CJK punctuation", "<b>注意：</b>不要", "**注意**：不要"],
    ["fences backticks in code", "<code>a`b</code> <code>`</code>", "``a`b`` `` ` ``"],
    ["marks powers", "10<sup>3</sup> H<sub>2</sub>O", "10^3 H2O"],
    ["gives ruby in brackets", "<ruby>漢<rp>(</rp><rt>かん</rt><rp>)</rp></ruby>", "漢(かん)"],
    ["decodes entities once", "&amp;lt; &copy; &#x1F600; a&nbsp;b", "\\&lt; © 😀 a b"],
    ["keeps a qualified name whole", "<span>os.</span><span>PathLike</span>", "os.PathLike"],
    ["parts labels that a style sheet sets apart", "<span>Price</span><span>$40</span>", "Price $40"],
  ]));

describe("escaping", () => {
  test.each([
    "snake_case_name",
    "a < b > c",
    "see [1] and (2)",
    "C:\\Users\\me",
    "R&D at AT&T",
    "2 * 3 * 4",
    "C# and #1",
    "~5 km",
    "-5 to 3.5",
    "a | b",
    "list[str]: names",
    "$5 or $6",
  ])("leaves %s as it is", (text) => expect(convert(text.replaceAll("<", "&lt;"))).toBe(text));
  converts([
    ["text cannot become a heading", "<p># a", "\\# a"],
    ["text cannot become a list", "<p>1. a<p>- b<p>* c", "1\\. a\n\n\\- b\n\n\\* c"],
    ["text cannot become HTML", "&lt;script&gt;", "\\<script>"],
    ["text cannot become a link", "[a](javascript:b)", "[a\\](javascript:b)"],
    ["text cannot turn a link into an image", 'Go!<a href="/a">b</a>', "Go\\![b](https://site.example/a)"],
  ]);
});

describe("links and images", () => {
  converts([
    ["become absolute", '<a href="../a?b=1&amp;c=2">x</a>', "[x](https://site.example/a?b=1&c=2)"],
    ["honour base", '<base href="//cdn.example/v2/"><a href="a">x</a>', "[x](https://cdn.example/v2/a)"],
    [
      "ignore a base that is no web address",
      '<base href="javascript:a//"><a href="a">x</a>',
      "[x](https://site.example/guide/a)",
    ],
    ["may be mail", '<a href="mailto:a@site.example">x</a>', "[x](mailto:a@site.example)"],
    ["lose tracking parameters", '<a href="/a?utm_source=b&id=1">x</a>', "[x](https://site.example/a?id=1)"],
    ["cannot be ended by their address", '<a href="/a)b c">x</a>', "[x](https://site.example/a%29b%20c)"],
    ["to the same page are text", '<a href="#a">x</a> <a href="page#b">y</a>', "x y"],
    [
      "around a card go on its heading",
      '<a href="/a"><p>New</p><h3>x</h3></a>',
      "New\n\n### [x](https://site.example/a)",
    ],
    [
      "keep a described picture",
      '<img src="a.png" alt="A [b]">',
      "![A \\[b\\]](https://site.example/guide/a.png)",
    ],
    [
      "drop pixels and inline data",
      '<img src="a.gif" alt="a" width="1"><img src="data:image/png,x" alt="b">',
      "",
    ],
  ]);
  test.each([
    "javascript:a()",
    " JAVA\nSCRIPT:a()",
    "data:text/html,a",
    "file:///a",
    "vbscript:a",
    "tel:1",
    "http://[",
  ])("%j is left as text", (href) => expect(convert(`<a href="${href}">x</a>`)).toBe("x"));
});

describe("code", () =>
  converts([
    [
      "keeps its white space and marks",
      "<pre>\n  a *b*\n\n\t&lt;c&gt;\n</pre>",
      "```\n  a *b*\n\n\t<c>\n```",
    ],
    ["names Prism's language", '<pre><code class="language-c++">a</code></pre>', "```c++\na\n```"],
    [
      "names Sphinx's language",
      '<div class="highlight-python"><div><pre>a</pre></div></div>',
      "```python\na\n```",
    ],
    ["names a language in an attribute", '<pre data-language="TS">a</pre>', "```ts\na\n```"],
    ["cannot close its own fence", "<pre>```\na</pre>", "````\n```\na\n````"],
    [
      "has a line for each line element",
      "<pre><div>a</div><div></div><div> b</div></pre>",
      "```\na\n\n b\n```",
    ],
    [
      "loses inline line numbers",
      '<pre><span class="lineno">1 </span>a\n<span class="lineno">2 </span>b</pre>',
      "```\na\nb\n```",
    ],
    [
      "loses a gutter column",
      '<table><tr><td class="linenos"><pre>1\n2</pre><td><pre>a\nb</pre></table>',
      "```\na\nb\n```",
    ],
    [
      "is read from a table with a row for each line",
      '<table><tr><td class="blob-num">1</td> <td>a</td></tr> <tr><td class="blob-num">2</td> <td>  b</td></tr></table>',
      "```\na\n  b\n```",
    ],
    ["loses its copy button", "<pre><button>Copy</button><code>a</code></pre>", "```\na\n```"],
  ]));

describe("tables", () =>
  converts([
    [
      "escape pipes, in code too",
      "<table><tr><th>a|b<th>c<tr><td><code>d|e</code><td>f</table>",
      "| a\\|b | c |\n| --- | --- |\n| `d\\|e` | f |",
    ],
    [
      "keep columns in line under spans",
      '<table><tr><th>a<th>b<th>c<tr><td rowspan="2">d<td colspan="2">e<tr><td>f<td>g</table>',
      "| a | b | c |\n| --- | --- | --- |\n| d | e |  |\n| d | f | g |",
    ],
    [
      "merge stacked headers",
      '<table><tr><th rowspan="2">a<th colspan="2">b<tr><th>c<th>d<tr><td>1<td>2<td>3</table>',
      "| a | b / c | b / d |\n| --- | --- | --- |\n| 1 | 2 | 3 |",
    ],
    [
      "of names and values get an empty header",
      "<table><tr><th>a<td>1<tr><th>b<td>2</table>",
      "|  |  |\n| --- | --- |\n| a | 1 |\n| b | 2 |",
    ],
    [
      "keep their caption, and a cell on one line",
      "<table><caption>T</caption><tr><th>a<th>b<tr><td><p>c<p>d<td>e<br>f</table>",
      "T\n\n| a | b |\n| --- | --- |\n| c d | e f |",
    ],
    [
      "of one column with a header stay tables",
      "<table><tr><th>a<tr><td>1<tr><td>2</table>",
      "| a |\n| --- |\n| 1 |\n| 2 |",
    ],
    [
      "give a tick by its label",
      '<table><tr><th>a<th>b<tr><td><img alt="No" src="n.svg"><td><svg aria-label="Yes"></svg></table>',
      "| a | b |\n| --- | --- |\n| No | Yes |",
    ],
    ["that lay out a page become paragraphs", "<table><tr><td><h1>a</h1><td><p>b</table>", "# a\n\nb"],
  ]));

describe("maths", () =>
  converts([
    [
      "from KaTeX appears once",
      '<span class="katex"><span class="katex-mathml"><math><mi>x</mi><annotation encoding="application/x-tex">x_1</annotation></math></span><span aria-hidden="true">x1</span></span>',
      "$x_1$",
    ],
    ["from MathJax scripts keeps its mode", '<script type="math/tex; mode=display">a*b</script>', "$$a*b$$"],
    [
      "from MediaWiki loses its wrapper",
      '<math alttext="{\\displaystyle E=mc^{2}}"><mi>E</mi></math>',
      "$E=mc^{2}$",
    ],
    ["in bare MathML becomes TeX", "<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "$\\frac{1}{2}$"],
    ["not yet typeset is left unescaped", "So \\(a_1 * b_1\\) holds", "So $a_1 * b_1$ holds"],
    [
      "between dollars is left unescaped",
      "So $\\alpha_{i} + x_{j}$ and $$y_{k}$$",
      "So $\\alpha_{i} + x_{j}$ and $$y_{k}$$",
    ],
    ["cannot carry a tag or a link", "\\(&lt;img&gt; [a](b)\\)", "$< img> [a] (b)$"],
  ]));
