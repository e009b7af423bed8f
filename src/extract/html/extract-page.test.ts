import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analysePage, extractPage } from "./extract-page.js";
import { htmlToMarkdown } from "./fragment.js";

// Every page here is constructed. Whatever should be left out holds the word "Chrome".
const URL = "https://site.example/a/b";
const SENTENCES = {
  English:
    "The council voted on Tuesday to rebuild the harbour wall, which the winter storms had broken in two places.",
  German:
    "Der Stadtrat beschloss am Dienstag, die Hafenmauer neu zu bauen, die im Winter an zwei Stellen gebrochen war.",
  Russian: "Во вторник совет решил восстановить стену гавани, которую зимние штормы разрушили в двух местах.",
  Arabic: "صوت المجلس يوم الثلاثاء على إعادة بناء جدار الميناء، الذي حطمته عواصف الشتاء في موضعين.",
  Chinese: "市议会周二投票决定重建港口的防波堤，冬季的风暴已经把它冲开了两处缺口。",
  Japanese: "市議会は火曜日、冬の嵐で二か所が壊れた港の防波堤を再建することを決めた。",
  Thai: "สภาเมืองลงมติเมื่อวันอังคารให้สร้างกำแพงท่าเรือขึ้นใหม่ หลังจากพายุฤดูหนาวทำให้พังลงสองแห่ง",
};
const times = (count, piece) => Array.from({ length: count }, (_, index) => piece(index + 1)).join("");
const paragraphs = (count, sentence = SENTENCES.English) =>
  times(count, (n) => `<p>${sentence} ${n} ${sentence}</p>`);
const links = (count) => `<ul>${times(count, (n) => `<li><a href="/${n}">Chrome ${n}</a></li>`)}</ul>`;
const ARTICLE = '<meta property="article:published_time" content="2024-03-05">';
const inSite = (content, head = "") => `<html><head><title>Harbour wall</title>${head}</head><body>
<header><a href="/">Chrome</a><nav>${links(8)}</nav></header>
<div class="cookie-banner"><p>Chrome uses cookies to improve your experience. By going on, you accept them.</p><button>OK</button></div>
<main>${content}</main>
<aside><h3>Chrome picks</h3>${links(5)}</aside>
<footer><p>© 2024 Chrome. All rights reserved.</p>${links(4)}</footer></body></html>`;
const markdownOf = (html) => extractPage(html, URL).markdown;
const whole = (html) => htmlToMarkdown(html, URL);

const STRUCTURES = `<h2>Steps</h2><ol><li>Mix</li><li>Pour<ul><li>Slowly</li></ul></li><li><a href="/set">Set</a></li></ol>
<h3>Sizes</h3><table><tr><th>Bag</th><th>kg</th></tr><tr><td>S</td><td>5</td></tr></table>
<pre><code class="language-sh">mix --bags 2\n  pour</code></pre><blockquote><p>Mind the tide.</p></blockquote>`;

describe("a page with nothing around its content comes back whole", () => {
  test.each([
    ["one word", "Hello"],
    ["one heading", "<h1>It works</h1>"],
    [
      "three short paragraphs, lists, a table and code",
      `<h1>Wall</h1><p>It is old.</p><p>It leaks.</p>${STRUCTURES}<p>Done.</p>`,
    ],
    [
      "the same in an article",
      `<article class="post"><h1>Wall</h1><p class="lead">It is old.</p>${STRUCTURES}<p>Done.</p></article>`,
    ],
    [
      "a list of links",
      `<h1>Index</h1><ul>${times(12, (n) => `<li><a href="/${n}">File ${n}</a></li>`)}</ul>`,
    ],
    [
      "a long list of links",
      `<h1>Index</h1><ul>${times(600, (n) => `<li><a href="/${n}">File ${n}</a></li>`)}</ul>`,
    ],
    ["a table of figures", `<table><tr><th>n<th>n²${times(300, (n) => `<tr><td>${n}<td>${n * n}`)}</table>`],
    ["a poem", `<h1>Tide</h1>${times(6, (n) => `<p>Wave ${n}<br>comes in<br>goes out</p>`)}`],
    ["symbols alone", "<p>:-)</p><pre>{}</pre>"],
    ["many short lines", times(900, (n) => `<div>Line ${n}</div>`)],
    ["one paragraph many times", `<p>${SENTENCES.English}</p>`.repeat(5000)],
  ])("%s", (_name, html) => expect(markdownOf(html)).toBe(whole(html)));
});

describe("the site around the content is left out, and the content is whole", () => {
  test.each(Object.entries(SENTENCES))("an article in %s", (_language, sentence) => {
    const content = `<article><h1>Harbour wall</h1>${paragraphs(3, sentence)}${STRUCTURES}<p>${sentence}</p></article>`;
    expect(markdownOf(inSite(content))).toBe(whole(content));
  });

  test("a short notice", () => {
    const content = "<h1>Harbour wall</h1><p>Closed today.</p><ul><li>Gate A</li><li>Gate B</li></ul>";
    expect(markdownOf(inSite(content))).toBe(whole(content));
  });

  test("a page whose markup names nothing", () => {
    const content = `<h1>Harbour wall</h1>${paragraphs(6)}`;
    expect(markdownOf(`<div>${links(9)}</div><div>${content}</div><div>${links(6)}</div>`)).toBe(
      whole(content),
    );
  });

  test("a manual whose sections are named like parts of a site", () => {
    const section = (name) =>
      `<section id="${name.toLowerCase()}"><h2>${name}</h2>${paragraphs(1)}<div class="highlight"><pre>set ${name}</pre></div><div class="table-wrap"><table><tr><th>Key<th>Default<tr><td>${name}<td>0</table></div><ul><li><a href="/${name}">${name} API</a></ul></section>`;
    const content = `<h1>Harbour wall</h1>${paragraphs(9)}${["Cookies", "Navigation", "Sidebar", "Comments", "Footer"].map(section).join("")}${paragraphs(2)}`;
    expect(markdownOf(inSite(content))).toBe(whole(content));
  });

  test("a manual with tabs, labels and footnotes", () => {
    const content = `<article class="text"><h1>Harbour wall</h1>${paragraphs(3)}<div class="listing"><div class="name">run.sh</div><pre>mix --bags 2</pre></div>
<div class="tabbed"><div class="block"><p>Use apt.</p></div><div class="block"><p>Use winget.</p></div></div>
<div class="admonition"><div class="kind">warning</div><p>Never as root.</p></div>${paragraphs(1)}<div class="footnote"><ol><li>A note.</li></ol></div></article>`;
    expect(markdownOf(inSite(content))).toBe(whole(content));
  });

  test("a reference keeps every entry, whatever its name, and its footnotes", () => {
    const entries = ["get_copyright", "add_related", "CommentHandler", "set_cookie", "next"].map(
      (name) =>
        `<dl class="py function"><dt class="sig sig-object py" id="wall.${name}"><span class="sig-name">${name}</span>(stone)</dt><dd>${paragraphs(1)}</dd></dl>`,
    );
    const content = `<div class="body"><h1>Harbour wall</h1>${paragraphs(2)}${entries.join("")}
<aside class="footnote-list"><aside class="footnote" role="note"><p>Only at low tide.</p></aside></aside></div>`;
    expect(markdownOf(inSite(content))).toBe(whole(content));
  });

  test.each([
    ["declared", ARTICLE],
    ["undeclared", ""],
  ])("%s news loses its byline, photo credits, boxes and comments", (_kind, head) => {
    const [opening, ending] = [paragraphs(4), paragraphs(4, SENTENCES.English.replace("Tuesday", "Friday"))];
    const content = `<article><h1>Harbour wall</h1><div class="byline">By Chrome Desk, 5 March 2024</div><div class="article-body">${opening}
<figure><img src="a.jpg"><figcaption>Photo: Chrome</figcaption></figure>
<div class="newsletter"><h3>Chrome daily</h3><p>Sign up for Chrome and get the news in your inbox every morning.</p></div>
${ending}</div><div class="related"><h2>More Chrome</h2>${links(4)}</div></article>
<section id="comments"><h2>Chrome comments</h2>${times(12, (n) => `<div class="comment"><b>Chrome ${n}</b><p>Chrome says that the wall should have been mended ${n} years ago, and that nobody listened at the time.</p></div>`)}</section>`;
    expect(markdownOf(inSite(content, head))).toBe(whole(`<h1>Harbour wall</h1>${opening}${ending}`));
  });

  test.each([
    [
      "a thread keeps every post",
      (n) =>
        `<div class="post"><div class="user"><a href="/u${n}">user${n}</a></div><div class="post-body"><p>Entry ${n}: I tried this last year, and it held up well through the winter.</p></div></div>`,
    ],
    [
      "a listing keeps every card",
      (n) =>
        `<div class="card"><h2><a href="/${n}">Entry ${n}: mending walls</a></h2><p>How the town mended wall ${n}, and what it cost in the end.</p></div>`,
    ],
    [
      "a shop keeps every product",
      (n) =>
        `<div class="product"><img src="${n}.jpg"><h3><a href="/${n}">Entry ${n}: steel trowel</a></h3><span class="price">$${n}.00</span></div>`,
    ],
  ])("%s", (_promise, item) => {
    const markdown = markdownOf(inSite(`<h1>Harbour wall</h1><div class="list">${times(12, item)}</div>`));
    expect(markdown.match(/Entry \d+:/g)).toHaveLength(12);
    expect(markdown).not.toContain("Chrome");
  });

  test("a discussion names who wrote each post", () => {
    const post = (n) =>
      `<div class="post"><div class="post-meta"><a href="/u${n}">user${n}</a></div><div class="post-body">${paragraphs(1, `Entry ${n} held up well through the winter.`)}</div></div>`;
    const content = `<h1>Harbour wall</h1><div>${times(4, post)}</div>`;
    expect(markdownOf(inSite(content, '<meta name="generator" content="Discourse">'))).toBe(whole(content));
  });

  test("a product keeps its description and specifications, once", () => {
    const description = `<p>${SENTENCES.English}</p>`;
    const specifications = "<table><tr><th>Weight<td>2 kg<tr><th>Steel<td>Forged</table>";
    const markdown = markdownOf(
      inSite(
        `<div class="product"><h1>Harbour wall</h1><div class="description">${description}${specifications}</div><div class="description-narrow">${description}</div></div>`,
      ),
    );
    expect(markdown).toBe(whole(`<h1>Harbour wall</h1>${description}${specifications}`));
  });
});

describe("JSON-LD", () => {
  const declaring = (articleBody) =>
    `<script type="application/ld+json">${JSON.stringify({ "@type": "NewsArticle", articleBody })}</script>`;

  test.each([
    ["plain text", `${SENTENCES.English}\n\nSo 1 <2 holds.`],
    ["HTML", `<p>${SENTENCES.English}</p><p>So 1 &lt;2 holds.</p><p hidden>Chrome</p>`],
  ])("fills a thin body from %s", (_kind, body) => {
    expect(markdownOf(inSite("<h1>Harbour wall</h1><p>Loading…</p>", declaring(body)))).toBe(
      `# Harbour wall\n\n${SENTENCES.English}\n\nSo 1 \\<2 holds.`,
    );
  });

  test("never replaces a body that stands by itself", () => {
    expect(markdownOf(inSite(paragraphs(5), declaring("Chrome is long. ".repeat(500))))).toBe(
      whole(paragraphs(5)),
    );
  });
});

describe("input", () => {
  const page = inSite(
    `<h1>Harbour wall</h1>\n${paragraphs(3)}\n${STRUCTURES}<ul><li><input type="checkbox" checked>Tick</li></ul><p aria-hidden="true">Chrome</p>`,
  );

  test.each([
    ["a byte order mark", `\uFEFF${page}`],
    ["CRLF", page.replaceAll("\n", "\r\n")],
    ["CR", page.replaceAll("\n", "\r")],
    [
      "upper-case tags",
      page.replace(/<\/?\w+| [\w-]+(?==")|"(?:checkbox|true)"/g, (name) => name.toUpperCase()),
    ],
    ["indentation", page.replace(/<(?:p|li|h\d|div|tr|td)\b/g, "\n    $&")],
  ])("with %s gives the same page", (_variant, html) => {
    expect(extractPage(html, URL)).toEqual(extractPage(page, URL));
  });

  test.each([[undefined], [null], [7], [{}], [new Uint8Array(1)]])("%j is refused as invalid", (html) => {
    expect(() => extractPage(html)).toThrow(expect.objectContaining({ code: "invalid_input" }));
  });

  test.each([[undefined], [null], [""], ["not a URL"], ["file:///a"], [7]])(
    "with %j for a URL keeps only absolute links",
    (url) => {
      const { markdown } = extractPage(
        '<p>Read <a href="/a">this</a> and <a href="https://b.example/">that</a> first.</p>',
        url,
      );
      expect(markdown).toBe("Read this and [that](https://b.example/) first.");
    },
  );

  test.each(["", " \n", "<html></html>", "<script>a()</script>"])("%j gives an empty page", (html) => {
    expect(extractPage(html)).toEqual({ title: "", markdown: "" });
  });

  test("cut and spliced anywhere never throws or lets a control character through", () => {
    const place = fc.nat(page.length);
    fc.assert(
      fc.property(place, place, fc.string({ unit: "binary" }), (from, to, noise) => {
        expect(markdownOf(page.slice(0, from) + noise + page.slice(to))).not.toMatch(/[^\P{Cc}\n\t]/u);
      }),
      { seed: 4, numRuns: 200 },
    );
  });

  test("20,000 levels deep keeps its text", () => {
    expect(markdownOf(`${"<div>".repeat(20_000)}<h1>Wall</h1><p>It is old.</p>`)).toBe(
      "# Wall\n\nIt is old.",
    );
  });

  test.each([
    ["spans", `<table><tr><th>a<th>b${"<tr><td colspan=99999 rowspan=99999>c<td>d".repeat(500)}</table>`],
    ["lists", "<ul><li>a".repeat(2000)],
    ["quotes", "<blockquote>a".repeat(2000)],
  ])("with hostile %s cannot blow up the output", (_shape, html) => {
    expect(whole(html).length).toBeLessThan(html.length * 6);
  });
});

test("an anchor is known by the text that begins there", () => {
  const html = `<section id="a"><h2>One</h2>${paragraphs(1)}</section><a name="b"></a><h2 id="c">Two</h2><p id="d">Text.</p><h2>Three</h2><p>End.</p>`;
  expect({ ...analysePage(html).anchors }).toEqual({
    a: expect.stringMatching(/^One .{90}/),
    b: "Two Text. Three End.",
    c: "Two Text. Three End.",
    d: "Text. Three End.",
  });
});
