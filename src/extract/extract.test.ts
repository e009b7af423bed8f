import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withWords } from "../../fixtures/notes.js";
import { articleHtml, sitePage } from "../../fixtures/pages/html.js";
import { Failure } from "../contract/failure.js";
import { byteLimit, MAX_DOCUMENT_BYTES } from "./admission.js";
import { extractDocument } from "./extract.js";

const read = (body: string | Uint8Array, mediaType = "", path = "page", charset?: string) =>
  extractDocument(
    { url: `https://pages.example/${path}`, mediaType, charset, body: Buffer.from(body) },
    { extractor: "builtin" },
  ).then(withWords);

const around = (before: string, hex: string) => Buffer.concat([Buffer.from(before), Buffer.from(hex, "hex")]);

describe("charsets", () => {
  test.each([
    ["Shift_JIS in the header", around("<p>", "93fa967b8cea"), "shift_jis", "日本語"],
    ["GBK in a meta tag", around('<meta charset="gbk"><p>', "d6d0cec4"), undefined, "中文"],
    ["Latin-1 in the header", Buffer.from("<p>déjà vu", "latin1"), "iso-8859-1", "déjà vu"],
    ["a BOM that contradicts the header", Buffer.from("\uFEFF<p>déjà vu"), "iso-8859-1", "déjà vu"],
  ])("reads %s", async (_name, body, charset, text) => {
    expect((await read(body, "text/html", "page", charset)).markdown).toBe(text);
  });

  test.each([
    ["a BOM", `\uFEFF${articleHtml}`],
    ["UTF-16", Buffer.from(`\uFEFF${articleHtml}`, "utf16le")],
    ["CRLF", articleHtml.replaceAll("\n", "\r\n")],
    ["upper-case tags", articleHtml.replace(/<[/!]?\w+/g, (tag) => tag.toUpperCase())],
    ["a comment and an XML declaration first", `<?xml version="1.0"?>\n<!-- saved -->\n${articleHtml}`],
  ])("an untyped HTML file with %s gives the same page", async (_name, body) => {
    expect(await read(body)).toEqual(await read(articleHtml, "text/html"));
  });
});

test("one character that is lost in a long file has that note too", async () => {
  const body = Buffer.from(`Drug,Dose\n${"Saline,10 ml\n".repeat(500)}Fentanyl,50 µg\n`, "latin1");
  expect((await read(body, "text/csv")).notes).toEqual([expect.stringContaining("encoding")]);
});

test("text in an undeclared legacy encoding comes with a note that names the cause", async () => {
  expect((await read(Buffer.from("déjà vu", "latin1"), "text/plain")).notes).toEqual([
    expect.stringContaining("encoding"),
  ]);
});

test("a feed sent as plain text has its titles decoded, and keeps permalinks, files and odd dates", async () => {
  const item = `<title><![CDATA[It&#8217;s <b>]]></title><guid>https://a.example/1</guid>
    <pubDate>3 Jun 2025 23:39 CEST</pubDate><enclosure url="/1.mp3"/>`;
  expect(
    (await read(`<?xml version="1.0"?><rss><channel><item>${item}</item></channel></rss>`, "text/plain"))
      .markdown,
  ).toBe("## It’s \\<b>\n\n3 Jun 2025 23:39 CEST · <https://a.example/1> · <https://pages.example/1.mp3>");
  const atom = '<feed><title type="html">&lt;em>A&lt;/em> &amp;amp; B</title></feed>';
  expect((await read(atom, "application/atom+xml")).title).toBe("A & B");
});

describe("text", () => {
  test("a title has no marks or badges", async () => {
    expect((await read("# **Tides** [![CI](ci.svg)](/ci)", "text/markdown")).title).toBe("Tides");
  });

  test.each([
    ["#!/usr/bin/env bash\n# note", "text/plain", "bash"],
    ["# note\nport: 1", "application/yaml", "yaml"],
  ])("source code with no extension is fenced: %j", async (code, type, language) => {
    expect(await read(code, type)).toMatchObject({
      title: "",
      markdown: `\`\`\`${language}\n${code}\n\`\`\``,
    });
  });

  test("Markdown stays as written, and its first heading is the title", async () => {
    const markdown = "# Tides\n\n* one\n    * <b>two</b>";
    expect(await read(`${markdown}\r\n`, "text/markdown")).toMatchObject({ title: "Tides", markdown });
  });

  test("only text that is not Markdown is marked as plain", async () => {
    expect((await read("a  b\n  c", "text/plain", "rfc1.txt")).plain).toBe(true);
    expect((await read("a  b\n  c", "text/plain", "README.md")).plain).toBeUndefined();
  });

  test("front matter names the title, and a comment in code does not", async () => {
    expect((await read('---\ntitle: "Tides"\n---\n# Other', "text/markdown")).title).toBe("Tides");
    expect((await read("```sh\n# install\n```", "text/markdown")).title).toBe("");
  });

  test("plain text that looks like HTML, or mentions a PDF header, is still plain text", async () => {
    for (const text of ["<html><b>shown</b></html>", "A file opens with\n%PDF-1.7\nand so on."]) {
      expect((await read(text, "text/plain")).markdown).toBe(text);
    }
  });

  test("source code is fenced, with a fence that its own backticks cannot close", async () => {
    expect((await read("# note\ns = '```'\n", "text/plain", "a.py")).markdown).toBe(
      "````py\n# note\ns = '```'\n````",
    );
  });

  test("invisible characters leave the text and the title", async () => {
    const page = await read(
      "# Ti\u200Bdes\u{E0041}\n\nHigh\u202E \u001B[32mwater\u001B[0m at noon",
      "text/markdown",
    );
    expect(page).toMatchObject({ title: "Tides", markdown: "# Tides\n\nHigh water at noon" });
  });
});

describe("JSON", () => {
  test("keeps long numbers and the order of keys, and unescapes other scripts", async () => {
    const { markdown } = await read('{"b":12345678901234567890,"1":["\\u65e5",{}]}', "application/json");
    expect(markdown).toBe(
      '```json\n{\n  "b": 12345678901234567890,\n  "1": [\n    "日",\n    {}\n  ]\n}\n```',
    );
  });

  test("means the same after it is laid out", async () => {
    await fc.assert(
      fc.asyncProperty(fc.json({ maxDepth: 12 }), async (json) => {
        const { markdown } = await read(json, "application/json");
        expect(JSON.parse(markdown.split("\n").slice(1, -1).join("\n"))).toEqual(JSON.parse(json));
      }),
      { seed: 4 },
    );
  });

  test("deep nesting does not multiply its size", async () => {
    const json = `${"[".repeat(2000)}1${"]".repeat(2000)}`;
    expect((await read(json, "application/json")).markdown.length).toBeLessThan(json.length + 300);
  });

  test.each(["text/html", "text/plain", ""])("is known when it is sent as '%s'", async (type) => {
    expect((await read('{"a":"<b>"}', type)).markdown).toBe('```json\n{\n  "a": "<b>"\n}\n```');
  });

  test("broken JSON is returned as it came", async () => {
    expect((await read('{"a": 1,', "application/json")).markdown).toBe('```json\n{"a": 1,\n```');
  });
});

describe("feeds", () => {
  const rss = `<?xml version="1.0"?><rss version="2.0"><channel><title>Notices</title><item><title>[1] A &amp; B</title>
    <link>/a/b</link><pubDate>Sat, 14 Mar 2026 09:00:00 GMT</pubDate><description>Short</description>
    <content:encoded><![CDATA[<h1>Part</h1><p>See <a href="c">this</a>.</p>]]></content:encoded></item></channel></rss>`;

  test.each(["application/rss+xml", "text/xml", "text/html", ""])(
    "RSS sent as '%s' gives a section for each entry",
    async (type) => {
      expect(await read(rss, type)).toMatchObject({
        title: "Notices",
        markdown:
          "# Notices\n\n## [1] A & B\n\n2026-03-14 · <https://pages.example/a/b>\n\n### Part\n\nSee [this](https://pages.example/a/c).",
      });
    },
  );

  test("Atom gives the entry's own link, and reads text and XHTML", async () => {
    const atom = `<feed><title>Log</title><entry><title>One</title><link rel="replies" href="/replies"/><link href="/one"/>
      <author><name>Desk</name></author><summary>a &lt; b</summary></entry><entry><title>Two</title>
      <content type="xhtml"><div><p><b>Bold</b> &lt;i&gt; 日本</p></div></content></entry></feed>`;
    expect((await read(atom, "application/atom+xml")).markdown).toBe(
      "# Log\n\n## One\n\nDesk · <https://pages.example/one>\n\na < b\n\n## Two\n\n**Bold** \\<i> 日本",
    );
  });

  test("RSS 1.0 has its items beside the channel", async () => {
    const rdf = "<rdf:RDF><channel><title>Old</title></channel><item><title>One</title></item></rdf:RDF>";
    expect((await read(rdf, "application/rdf+xml")).markdown).toBe("# Old\n\n## One");
  });

  test("a feed nested without end is refused", async () => {
    await expect(read(`<rss>${"<a>".repeat(100_000)}`, "text/xml")).rejects.toMatchObject({
      code: "unparseable",
    });
  });

  test("other XML is fenced", async () => {
    expect((await read("<urlset><url/></urlset>", "application/xml")).markdown).toBe(
      "```xml\n<urlset><url/></urlset>\n```",
    );
  });
});

describe("what has no text", () => {
  test.each([
    ["image/tiff", "a"],
    ["image/svg+xml", "a"],
    ["application/zip", "a"],
    ["application/x-tar", "a"],
    ["application/vnd.ms-fontobject", "a"],
    ["application/octet-stream", "release.TAR.GZ"],
  ])("%s at /%s is refused before it is downloaded", (type, path) => {
    expect(() => byteLimit(type, `https://pages.example/${path}`)).toThrow(
      expect.objectContaining({ code: "unsupported_type" }),
    );
  });

  test("only what may be a PDF or an Office file gets their limit", () => {
    expect(byteLimit("application/zip", "https://pages.example/Report.DOCX")).toBe(MAX_DOCUMENT_BYTES);
    expect(byteLimit("application/octet-stream", "https://pages.example/get?id=1")).toBe(MAX_DOCUMENT_BYTES);
    expect(byteLimit("text/html", "https://pages.example/File:Tide.png")).toBeLessThan(MAX_DOCUMENT_BYTES);
  });

  test.each(["", "text/html", "text/plain"])("an archive sent as '%s' is unsupported", async (type) => {
    await expect(read(gzipSync(articleHtml), type)).rejects.toMatchObject({ code: "unsupported_type" });
  });

  test.each(["text/html", "application/json", "text/plain"])(
    "an empty %s body has no content",
    async (type) => {
      await expect(read(" \n", type)).rejects.toMatchObject({ code: "no_content" });
    },
  );

  test("text past the limit is refused, though a PDF of that size is not", async () => {
    await expect(read(Buffer.alloc(16 * 2 ** 20, "a"))).rejects.toMatchObject({ code: "too_large" });
  });

  test("any bytes of any type give text or a Failure", async () => {
    const types = fc.constantFrom("", "text/html", "text/xml", "application/json", "text/plain");
    const pieces = fc.constantFrom(
      "<rss>",
      "<feed><entry>",
      "<!--",
      "{",
      '"',
      "<title>",
      "<?",
      "\0",
      "x",
      "<link href=",
    );
    await fc.assert(
      fc.asyncProperty(
        fc.oneof(
          fc.uint8Array(),
          fc.array(pieces).map((all) => all.join("")),
        ),
        types,
        async (body, type) => {
          const outcome = await read(body, type).catch((error) => error);
          expect(outcome instanceof Failure || outcome.markdown.length > 0).toBe(true);
        },
      ),
      { seed: 4, numRuns: 300 },
    );
  });
});

describe("meta refresh", () => {
  const meta = (content: string) => `<META HTTP-EQUIV="Refresh" CONTENT="${content}">`;
  const full = (head: string) =>
    sitePage("Full", `<p>${"A sentence of real content, long enough to count. ".repeat(60)}</p>`, head);

  test.each(["0;url=/next", "3; URL='/next'", "0, /next", " 0.5 ; url = next#part"])(
    "'%s' leads on",
    async (content) => {
      expect((await read(meta(content), "text/html")).refresh).toBe("https://pages.example/next");
    },
  );

  test("a full page that has moved leads on", async () => {
    expect((await read(full(meta("0;url=/next")), "text/html")).refresh).toBe("https://pages.example/next");
  });

  test.each([
    ["reloads itself", `${meta("30")}<p>Scores`],
    ["names itself", `${meta("0;url=/page")}<p>Scores`],
    ["times a session out", `${meta("900;url=/logout")}<p>Account`],
    ["moves on after a while", full(meta("10;url=/next"))],
    ["sends only visitors without scripts away", full(`<noscript>${meta("0;url=/no-js")}</noscript>`)],
    ["has it in a comment", `<!-- ${meta("0;url=/next")} --><p>Text`],
  ])("a page that %s is read", async (_name, html) => {
    expect((await read(html, "text/html")).refresh).toBeUndefined();
  });
});

describe("Readability", () => {
  const withReadability = (html: string) =>
    extractDocument(
      { url: "https://pages.example/a/", mediaType: "text/html", body: Buffer.from(html) },
      { extractor: "readability" },
    );

  test("selects the text, with absolute links that honour the base", async () => {
    const page = await withReadability(
      articleHtml.replace("<head>", '<head><base href="https://cdn.example/">'),
    );
    expect(page.markdown).toContain("[tide tables](https://cdn.example/tables)");
    // Unlike the built-in extractor, it drops a heading that repeats the title.
    expect(page.markdown).toMatch(/^Tides are/);
    expect(page.notes).toBeUndefined();
  });

  test("reads a page with no html or body tag", async () => {
    expect((await withReadability("<p>High water is at noon.</p>")).markdown).toBe("High water is at noon.");
  });
});
