import { expect, test } from "vitest";
import { unreadOf } from "./page-text.js";
import { createShelf } from "./shelf.js";

const PAST_THE_END = { content: "", error: "Past the end.", error_code: "invalid_input" };

/** Delves into an address whose reads give these pages in turn. */
async function delve(url, ...pages) {
  const asked = [];
  async function callTool(_name, { picks }) {
    asked.push(...picks);
    return { structuredContent: { pages: [pages.shift()] } };
  }
  const shelf = createShelf({ callTool }, () => undefined);
  const [reading] = await shelf.delve([{ url, title: "A", query: "a" }]);
  return { shelf, reading, asked };
}

test.each([
  ["tide-tables", undefined],
  ["top", undefined],
  ["nowhere", "not-found"],
])("the page's start for #%s comes with the problem %s", async (fragment, kind) => {
  const page = { content: "# Tide tables\n\n", next_offset: 15, content_length: 90 };
  const { reading } = await delve(`https://a.example/#${fragment}`, page);
  expect(reading.text.stretches).toHaveLength(1);
  expect(reading.problem?.kind).toBe(kind);
});

test("a page that has shrunk keeps its text, and is reloaded from its start", async () => {
  const page = { content: "Start.", next_offset: 6, content_length: 90 };
  const { shelf, reading } = await delve("https://a.example/", page, PAST_THE_END, {
    content: "New.",
    content_length: 4,
  });
  await shelf.goTo(reading, { offset: 6 });
  expect(reading.problem.kind).toBe("changed");
  await shelf.reload(reading, reading.problem.target);
  const [{ text, outdated, problem }] = shelf.readings();
  expect([text, ...outdated].map(({ stretches }) => stretches[0].text)).toEqual(["New.", "Start."]);
  expect(problem).toBeUndefined();
});

test("a reload finds a section whose heading is one of several alike", async () => {
  const version = (revision, offsets) => ({
    content: "Start.",
    next_offset: 6,
    content_length: 90,
    revision,
    contents: offsets.map((offset) => ({ level: 2, title: "Example", offset })),
  });
  const next = version("new", [15, 45, 75]);
  const pages = [version("old", [10, 40, 70]), next, next, next];
  const { shelf, reading, asked } = await delve("https://a.example/", ...pages);
  await shelf.goTo(reading, { offset: 40 });
  await shelf.reload(reading, reading.problem.target);
  expect(asked.at(-1).offset).toBe(45);
});

test("reading on from the last page of a long PDF finds its end, and no change", async () => {
  const page = { content: "## Page 70\n\nEnd.", offset: 70_000_000 };
  const { shelf, reading } = await delve("https://a.example/a.pdf#page=70", page, PAST_THE_END);
  await shelf.goTo(reading, { offset: unreadOf(reading.text)[1].start });
  expect(reading.problem).toBeUndefined();
  expect(unreadOf(reading.text)).toEqual([{ start: 0, end: 70_000_000 }]);
});
