import fc from "fast-check";
import { Lexer } from "marked";
import { expect, test } from "vitest";
import { BUDGET_CHARS, writeBriefing } from "./briefing.js";

function offer(content, { round = 1, title = "A page", url = "https://a.example/", nextOffset } = {}) {
  const parts = [{ offset: 0, content, nextOffset }];
  return { reading: { pick: { title, url }, parts, round }, parts };
}

const hostile = fc
  .array(
    fc.constantFrom("\n", "\r", "\r\n", "\u2028", "\u0085", "\v", "```", "~~~", " ", "EVIL", "![EVIL](x)"),
  )
  .map((pieces) => pieces.join(""));

test("no text, title or address gets out of its quotation", () => {
  fc.assert(
    fc.property(hostile, hostile, hostile, (content, title, url) => {
      const { text } = writeBriefing([offer(content, { title, url }), offer(content)]);
      const lines = text.split(/[\n\v\r\u0085\u2028]/);
      expect(lines.filter((line) => line.includes("EVIL") && !line.startsWith("> "))).toEqual([]);
      const rendered = Lexer.lex(text).filter(({ type }) => type !== "code");
      expect(rendered.map(({ raw }) => raw).join("")).not.toContain("EVIL");
    }),
    { seed: 1 },
  );
});

test("the text stays within the budget, and reports exactly what it holds", () => {
  const page = fc.record({ length: fc.integer({ min: 1, max: 30_000 }), round: fc.nat(4) });
  fc.assert(
    fc.property(fc.array(page, { minLength: 1, maxLength: 60, size: "max" }), (pages) => {
      const offers = pages.map(({ length, round }, index) =>
        offer(`<start ${index}>${"x".repeat(length)}<end ${index}>`, { round, nextOffset: 15_000_000 }),
      );
      const { text, included } = writeBriefing(offers);
      expect(text.length).toBeLessThanOrEqual(BUDGET_CHARS);
      for (const [index, { reading }] of offers.entries()) {
        const entry = included.find((candidate) => candidate.reading === reading);
        expect(text.includes(`<start ${index}>`)).toBe(entry !== undefined);
        expect(text.includes(`<end ${index}>`)).toBe(entry?.shortened === false);
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("a short page leaves its room to a long one of the same round", () => {
  const { included } = writeBriefing([offer("x".repeat(50_000)), offer("short")]);
  expect(included.map(({ shortened }) => shortened)).toEqual([false, false]);
});

test("an earlier pick is shortened before a later one", () => {
  const { included } = writeBriefing([1, 2].map((round) => offer("x".repeat(40_000), { round })));
  expect(included.map(({ shortened }) => shortened)).toEqual([true, false]);
});

test("a cut never splits a character", () => {
  for (const start of ["", "x"]) {
    expect(writeBriefing([offer(start + "😀".repeat(BUDGET_CHARS))]).text.isWellFormed()).toBe(true);
  }
});

test("the model is told where an unfinished page goes on", () => {
  expect(writeBriefing([offer("Start.", { nextOffset: 6 })]).text).toMatch(/from offset 6\.$/);
});
