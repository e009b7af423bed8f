import fc from "fast-check";
import { Lexer } from "marked";
import { expect, test } from "vitest";
import { startText } from "../read/page-text.js";
import { BUDGET_CHARS, CONTEXT_PREAMBLE, writeBriefing } from "./briefing.js";
import { writeDirections } from "./directions.js";

function offer(content, { title = "A page", url = "https://a.example/", pictures = [], ...details } = {}) {
  const page = { url, content, content_length: content.length, pictures, ...details };
  const text = startText({ page, pictures });
  return { reading: { pick: { title, url }, text, place: 0 }, stretches: text.stretches };
}

const brief = (offers) => writeBriefing(CONTEXT_PREAMBLE, offers);
const sizesIn = ({ included }) => included.map(({ stretches }) => stretches[0].text.length);

const hostile = fc
  .array(
    fc.constantFrom(
      "\n",
      "\r",
      "\r\n",
      "\u2028",
      "\u0085",
      "\v",
      "```",
      "~~~",
      " ",
      "# ",
      "EVIL",
      "![EVIL](x)",
    ),
  )
  .map((pieces) => pieces.join(""));

test("no text, title, heading or address gets out of its quotation", () => {
  fc.assert(
    fc.property(hostile, hostile, hostile, (content, title, url) => {
      const outline = [{ level: 1, title, offset: 0 }];
      const offers = [
        offer(content, { title, url }),
        offer(content, {
          content_length: 9999,
          outline,
          contents: outline,
          author: title,
          next_url: url,
          model_notes: [{ text: title }],
        }),
      ];
      const { text } = writeBriefing(writeDirections(offers.map(({ reading }) => reading)), offers);
      const lines = text.split(/[\n\v\r\u0085\u2028]/);
      expect(lines.filter((line) => line.includes("EVIL") && !line.startsWith("> "))).toEqual([]);
      const rendered = Lexer.lex(text).filter(({ type }) => type !== "code");
      expect(rendered.map(({ raw }) => raw).join("")).not.toContain("EVIL");
    }),
    { seed: 1 },
  );
});

test("the text stays within the budget, and reports exactly what it holds", () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 30_000 }), { minLength: 1, maxLength: 60, size: "max" });
  fc.assert(
    fc.property(lengths, fc.constantFrom("x", "\n"), (pages, filler) => {
      const offers = pages.map((length, index) =>
        offer(`<start ${index}>${filler.repeat(length)}<end ${index}>`),
      );
      const { text, included } = brief(offers);
      expect(text.length).toBeLessThanOrEqual(BUDGET_CHARS);
      expect(included).toHaveLength(Math.min(offers.length, 29));
      const held = included.map(({ stretches }) => stretches[0].text).join("");
      expect(text.match(/<\w+ \d+>/g)).toEqual(held.match(/<\w+ \d+>/g));
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("a short page leaves its room to a long one", () => {
  expect(sizesIn(brief([offer("x".repeat(50_000)), offer("short")]))).toEqual([50_000, 5]);
});

test("among many long pages, the one being read keeps about a quarter of the room", () => {
  const [current, ...others] = sizesIn(brief(Array.from({ length: 20 }, () => offer("x".repeat(20_000)))));
  expect(current).toBeGreaterThan(14_000);
  expect(Math.min(...others)).toBeGreaterThan(2000);
});

test("the model is told which offsets it has and which it lacks", () => {
  const { text } = brief([offer("Middle.", { offset: 40, content_length: 90 })]);
  expect(text).toContain("> [From offset 40]");
  expect(text).toContain("Not quoted here: offset 0 to 40, 47 to 90.");
});

test("notes on one call's result are not passed on as notes on the page", () => {
  const model_notes = [
    { code: "atFragment", text: "This is the section." },
    { code: "commentsLeftOut", text: "Comments are left out." },
  ];
  const { text } = brief([offer("All.", { model_notes })]);
  expect(text).toContain("> [Comments are left out.]\n>\n> All.");
  expect(text).not.toContain("This is the section.");
});

test("the pictures nearest to the place being read are attached, and the others are named", () => {
  const numbers = [1, 2, 3, 4, 5, 6];
  const scans = offer(numbers.map((page) => `## Page ${page}\n\n`).join(""), {
    pictures: numbers.map((page) => ({ page })),
  });
  scans.reading.place = scans.stretches[0].end;
  const { text, pictures } = brief([scans]);
  expect(pictures.map(({ page }) => page)).toEqual([3, 4, 5, 6]);
  expect(text).toMatch(/Attached.*: Page 3, Page 4, Page 5, Page 6\.\nNot attached: Page 1, Page 2\./);
});

test("the directions name each range's sections, and no comment in a code block", () => {
  const outline = ["One", "Two", "Three", "Four"].map((title, index) => ({ title, offset: index * 30 }));
  const cut = offer("x\n\n### Not in the outline", { offset: 40, content_length: 120, contents: outline });
  expect(writeDirections([cut.reading])).toContain(
    "> Read: offset 40 to 65. Sections: Two; Not in the outline; Three\n",
  );
  const whole = offer("# Tides\n\n```sh\n# comment\n```\n\n## Neap\n");
  expect(writeDirections([whole.reading])).toContain("Sections: Tides; Neap\n");
});
