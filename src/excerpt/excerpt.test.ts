import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withWords } from "../../fixtures/notes.js";
import { excerpt } from "./excerpt.js";

function readAll(markdown, request) {
  const parts = [];
  for (let offset = 0; offset !== undefined; ) {
    const { content, nextOffset, truncated } = excerpt(markdown, { ...request, offset });
    expect(truncated).toBe(nextOffset !== undefined);
    expect(nextOffset ?? Infinity).toBeGreaterThan(offset);
    parts.push(content);
    offset = nextOffset;
  }
  return parts;
}

const PIECES = [
  "\n",
  "\n\n",
  "\r\n",
  " ",
  "# ",
  "## Cats\n",
  "```\n",
  "~~~",
  "---\n",
  "- ",
  "| a | b |\n",
  "| - | - |\n",
  "Cats purr. ",
  "word ",
  "😀😀😀",
  "東京。",
  "x".repeat(90),
];
const anyMarkdown = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 150, size: "max" })
  .map((pieces) => pieces.join(""));
const anyBudget = fc.integer({ min: 2, max: 600 });

describe("reading in parts", () => {
  test("the parts fit, hold whole characters and add up to the page", () => {
    fc.assert(
      fc.property(anyMarkdown, anyBudget, (markdown, maxChars) => {
        const parts = readAll(markdown, { maxChars });
        expect(parts.join("")).toBe(markdown);
        expect(parts.filter((part) => part.length > maxChars || !part.isWellFormed())).toEqual([]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("no part ends in mid-sentence when each sentence could fit", () => {
    const sentence = fc.integer({ min: 1, max: 18 }).map((words) => `Some${" word".repeat(words)}.`);
    const paragraph = fc.array(sentence, { minLength: 1 }).map((sentences) => sentences.join(" "));
    fc.assert(
      fc.property(fc.array(fc.oneof(paragraph, fc.constant("## A heading.")), { minLength: 1 }), (blocks) => {
        for (const part of readAll(blocks.join("\n\n"), { maxChars: 100 }))
          expect(part).toMatch(/(?:^|\.)\s*$/);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test.each([
    ["a block", "First block here.\n\nSecond. It goes on for a while.", "First block here.\n\n"],
    ["the text above a heading", "Some text.\n\n## Title\n\nThe text that is below.", "Some text.\n\n"],
    ["the text above code that fits alone", "Run:\n\n```\none\n\ntwo\n\nthree four five\n```", "Run:\n\n"],
    [
      "a line of long code",
      "```\nfirst(); // One. Two\nsecond(); // Three. Four\n```",
      "```\nfirst(); // One. Two\n",
    ],
    ["a row of a long table", "| a | b |\n| - | - |\n| One. Two | 2 |\n| 3 | 4 |", "| a | b |\n| - | - |\n"],
    ["a sentence of wrapped prose", "It is short. The next one is\nwrapped over two lines.", "It is short. "],
    ["a sentence, not an abbreviation", "We met. Then came Dr. J. Smith with the others.", "We met. "],
    ["a Japanese sentence", `${"あ".repeat(20)}。${"い".repeat(20)}。`, `${"あ".repeat(20)}。`],
    ["a word, when no sentence ends", "word ".repeat(20), "word ".repeat(7)],
  ])("a part ends with %s", (_, markdown, first) => {
    expect(excerpt(markdown, { maxChars: 36 }).content).toBe(first);
  });

  test("a page that fits, even an empty one, is returned whole and bare", () => {
    for (const content of ["", "# Cats\n\nThey purr."]) {
      expect(excerpt(content, { maxChars: 18, offset: 0 })).toEqual({
        content,
        truncated: false,
        pageChars: content.length,
        offset: 0,
        notes: [],
      });
    }
  });

  test("an offset past the end is refused with the page's length", () => {
    expect(() => excerpt("Short.", { maxChars: 500, offset: 6 })).toThrow(/has 6 characters/);
  });

  test("an offset inside a character moves to its start", () => {
    expect(excerpt("a😀b", { maxChars: 500, offset: 2 }).content).toBe("😀b");
  });
});

describe("sections", () => {
  const headings = [
    "C",
    "C++",
    "Usage",
    "What's `new` in **2.0**?",
    "Usage",
    "3. Installation notes",
    "Café",
    "使い方の例",
    "Topics",
  ];
  const page = headings.map((heading, at) => `## ${heading}\n\nText ${at}.\n\n`).join("");

  test.each([
    ["c", 0],
    ["C++", 1],
    ["  ## USAGE ", 2],
    ["#whats-new-in-20", 3],
    ["What's `new` in **2.0**?", 3],
    ["usage-1", 4],
    ["install", 5],
    ["#Caf%C3%A9", 6],
    ["cafe", 6],
    ["使い方", 7],
  ])("%j selects its section alone", (section, at) => {
    expect(excerpt(page, { maxChars: 500, section }).content).toBe(`## ${headings[at]}\n\nText ${at}.\n\n`);
  });

  test("a partial name gets a note that gives the heading", () => {
    expect(withWords(excerpt(page, { maxChars: 500, section: "install" })).notes.join()).toContain(
      "3. Installation notes",
    );
  });

  test.each(["top", "100%", "#"])("the unknown section %j is refused with the headings", (section) => {
    const refusal = { code: "invalid_input", message: expect.stringContaining('"C++", "Usage"') };
    expect(() => excerpt(page, { maxChars: 500, section })).toThrow(expect.objectContaining(refusal));
  });

  test("a long section is read in parts, with its subsections, up to its end", () => {
    const section = `## Long\n\n${"A sentence.\n\n".repeat(20)}### Inner\n\nMore.\n\n`;
    expect(readAll(`Lead.\n\n${section}## Next\n\nOther.`, { maxChars: 60, section: "long" }).join("")).toBe(
      section,
    );
  });

  test("each offset in the outline leads to its heading, whatever the section or query", () => {
    const { outline } = excerpt(page + "Text. ".repeat(600), { maxChars: 3000 });
    expect(outline).toHaveLength(headings.length);
    for (const [at, { offset }] of [...outline.entries()].slice(1)) {
      const { content } = excerpt(page, { maxChars: 60, offset, section: "C", query: "topics" });
      expect(content.split("\n")[0]).toBe(`## ${headings[at]}`);
    }
  });
});

describe("reading by query", () => {
  const filler = (count) =>
    `${"The otter is seen along rivers and is liked by walkers. ".repeat(6).trim()}\n\n`.repeat(count);
  const page =
    `# Otter\n\nThe otter is a mammal that lives in water.\n\n## Range\n\n${filler(12)}## Life\n\n${filler(3)}` +
    `### Diet\n\nMostly fish and crabs.\n\n### Young\n\n${filler(3)}Pups are weaned at 14 weeks.\n\n## Culture\n\n${filler(9)}`;
  const ask = (query, markdown = page, more = {}) =>
    withWords(excerpt(markdown, { maxChars: 500, query, ...more }));

  test("passages come in page order, under their headings, with gaps marked", () => {
    const { content, ...rest } = ask("when are pups weaned");
    expect(content).toMatch(
      /^# Otter\n.*\[…\]\n\n## Life\n.*### Young\n\n\[…\]\n\n.*Pups are weaned at 14 weeks\.\n\n\[…\]$/s,
    );
    expect(rest).toMatchObject({ truncated: true, outline: expect.any(Array), notes: [] });
  });

  test("a heading's words find the text below it", () => {
    expect(ask("otter diet").content).toContain("### Diet\n\nMostly fish and crabs.");
  });

  test("a query that only names the subject gets the lead", () => {
    expect(ask("what is an otter").content).toContain("is a mammal");
  });

  test("a section limits where passages come from", () => {
    const { content } = ask("otter diet", page, { section: "Culture" });
    expect(content).toMatch(/^## Culture/);
    expect(content).not.toContain("fish");
  });

  test("with no match, the page is read from its start, with a note", () => {
    expect(ask("zeppelin").notes.slice(0, 1)).toEqual([
      "No passage matches the query, so this is the start of the page.",
    ]);
    expect(readAll(page, { maxChars: 500, query: "zeppelin" }).join("")).toBe(page);
  });

  test("words in a link's address are no match", () => {
    expect(ask("zeppelin", `${page}[More](https://example.com/zeppelin)`).missingTerms).toEqual(["zeppelin"]);
  });

  test.each([
    ["富士山の高さは？", "この地域には多くの観光客が訪れる。", "富士山の標高は3776メートルである。"],
    ["长城有多长", "这个地区每年都有很多游客。", "长城全长两万一千公里。"],
    ["서울 인구", "이 지역에는 관광객이 많다. ", "서울의 인구는 940만 명이다."],
  ])("%s finds its sentence", (query, other, answer) => {
    expect(ask(query, other.repeat(200) + answer + other.repeat(200)).content).toContain(answer);
  });

  test("a passage brings the code that it introduces", () => {
    const intro = `${"Some care is needed here. ".repeat(7)}To rotate the keys, run:`;
    expect(ask("rotate keys", `${filler(20)}${intro}\n\n~~~\nkm -r\n~~~\n\n${filler(5)}`).content).toContain(
      "km -r",
    );
  });

  test("part of a long table keeps its header, and part of long code its fences", () => {
    const around = (line, middle) => line.repeat(100) + middle + line.repeat(100);
    const table = `| Town | People |\n| --- | --- |\n${around("| Other | 1 |\n", "| Ulm | 2 |\n")}`;
    expect(ask("ulm", table).content).toMatch(
      /\| Town \| People \|\n\| --- \| --- \|\n(\| Other \| 1 \|\n)*\| \[…\] \|\n\| Ulm/,
    );
    const code = `~~~py\n${around("other()\n", "ulm()\n")}~~~`;
    expect(ask("ulm", code).content).toMatch(/~~~py\n(other\(\)\n)*ulm\(\)\n(other\(\)\n)*~~~\n/);
  });

  test("headings too long for the budget give way to the answer", () => {
    expect(ask("weaned", `## ${"Long ".repeat(120)}\n\nWeaned early.`).content).toContain("Weaned early.");
  });

  test("the content always fits and holds whole characters", () => {
    fc.assert(
      fc.property(
        anyMarkdown,
        anyBudget,
        fc.constantFrom("cats", "東京", "word b"),
        (markdown, maxChars, query) => {
          const { content } = excerpt(markdown, { maxChars, query });
          expect(content.length).toBeLessThanOrEqual(maxChars);
          expect(content.isWellFormed()).toBe(true);
        },
      ),
      { seed: 1, numRuns: 500 },
    );
  });
});

test("contents make the outline, and both they and the marked headings work as sections", () => {
  const markdown = `## Page 1\n\n${"Large. ".repeat(80)}\n\nNeaps\n\nSmall.\n\n## Page 2\n\nSmaller.`;
  const contents = [{ level: 1, title: "Neaps", offset: markdown.indexOf("Neaps") }];
  const part = (section?: string) => excerpt(markdown, { maxChars: 500, contents, section });
  expect(part().outline).toEqual(contents);
  expect(part("neaps").content).toBe("Neaps\n\nSmall.\n\n## Page 2\n\nSmaller.");
  expect(part("page 2").content).toBe("## Page 2\n\nSmaller.");
});

test("a section's outline shows the subsections that the page's outline has no room for", () => {
  const chapter = (name: number) =>
    `# C${name}\n\n${[1, 2, 3].map((part) => `## C${name} P${part}\n\n${"Text. ".repeat(50)}\n\n`).join("")}`;
  const markdown = Array.from({ length: 20 }, (_, name) => chapter(name)).join("");
  const { outline = [] } = excerpt(markdown, { maxChars: 500, section: "C7" });
  expect(outline.map(({ title }) => title)).toEqual(["C7", "C7 P1", "C7 P2", "C7 P3"]);
});

test("an entry in a PDF's table of contents is no answer", () => {
  const markdown = `Neap tides …\t4\n\n${"The sea is wide and grey. ".repeat(40)}`;
  expect(withWords(excerpt(markdown, { maxChars: 500, query: "neap" })).notes).toEqual([
    expect.stringContaining("No passage"),
  ]);
});

test("the definition of a name comes before passages that mention it more", () => {
  const mention = `Unlike amend, this needs no amend step, though you may amend it later. ${"It is kept for old scripts. ".repeat(6)}\n\n`;
  const markdown = `${mention.repeat(2)}${"The sea is wide and grey. ".repeat(400)}\n\n**--amend**\n\n${"Replaces the last commit. ".repeat(8)}`;
  expect(excerpt(markdown, { maxChars: 500, query: "--amend" }).content).toContain(
    "Replaces the last commit.",
  );
});

test("a part does not end between a comment's author and the comment", () => {
  const first = "The sea is wide and grey. ".repeat(15).trim();
  const markdown = `${first}\n\n**ann** · 2 points\n\n${"It is wet too. ".repeat(15)}`;
  expect(excerpt(markdown, { maxChars: 500 }).content).toBe(`${first}\n\n`);
});
