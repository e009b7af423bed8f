// The shelf and the sharing together, over the server's own way of cutting a page.
import fc from "fast-check";
import { expect, test } from "vitest";
import { excerpt } from "../../src/excerpt/excerpt.js";
import { unreadOf } from "../read/page-text.js";
import { createShelf } from "../read/shelf.js";
import { BUDGET_CHARS } from "./briefing.js";
import { reportOn } from "./report.js";
import { createSharing, owed } from "./sharing.js";

const paragraph = (number) =>
  `${number % 9 === 0 ? `## Part ${number}\n\n` : ""}<${number}> ${"word ".repeat(150)}`;
const PAGE = Array.from({ length: 100 }, (_, number) => paragraph(number)).join("\n\n");
const HEADINGS = [...PAGE.matchAll(/^## /gm)].map(({ index }) => index);
const pick = (name) => ({ url: `https://${name}.example/`, title: name, query: "words" });
const marksIn = (text) => text.match(/<\d+>/g) ?? [];

function setUp(contextReply) {
  const world = { isDown: false, served: new Set(), contexts: [], messages: [], messageReply: "accepted" };
  const host = {
    async callTool(_name, { picks: [{ url, offset }] }) {
      if (world.isDown) throw new Error("Down.");
      const { content, nextOffset, outline } = excerpt(PAGE, { maxChars: 6000, offset });
      for (const mark of marksIn(content)) world.served.add(mark);
      const page = { url, content, offset, next_offset: nextOffset, outline, content_length: PAGE.length };
      return { structuredContent: { pages: [page] } };
    },
    updateContext: async (text) => world.contexts.push(text) && contextReply,
    async sendMessage(text) {
      if (world.messageReply === "accepted") world.messages.push(text);
      return world.messageReply;
    },
  };
  const shelf = createShelf(host, () => undefined);
  return { world, shelf, sharing: createSharing(host, shelf.byRecency, () => undefined) };
}

const steps = fc.array(
  fc.record({
    act: fc.constantFrom("more", "more", "jump", "send"),
    which: fc.nat(),
    fails: fc.nat(4).map((n) => n === 0),
  }),
  { maxLength: 30, size: "max" },
);

async function play({ world, shelf, sharing }, reading, { act, which, fails }) {
  world.isDown = fails;
  world.messageReply = fails ? "refused" : "accepted";
  const gaps = unreadOf(reading.text);
  const offset = act === "jump" ? HEADINGS[which % HEADINGS.length] : gaps[which % gaps.length]?.start;
  if (act === "send") await sharing.ask();
  else if (offset !== undefined) await shelf.goTo(reading, { offset });
  await sharing.refresh();
}

test("in any order of reading on, jumps, failures and sends, all that was read is kept and sent once", async () => {
  await fc.assert(
    fc.asyncProperty(steps, async (moves) => {
      const picker = setUp("refused");
      const { world, shelf, sharing } = picker;
      const [reading] = await shelf.delve([pick("a")]);
      await sharing.refresh();
      for (const move of moves) await play(picker, reading, move);
      const { stretches } = reading.text;
      expect(stretches.map(({ text }) => text)).toEqual(
        stretches.map(({ start, end }) => PAGE.slice(start, end)),
      );
      expect(new Set(stretches.flatMap(({ text }) => marksIn(text)))).toEqual(world.served);

      world.messageReply = "accepted";
      await sharing.ask();
      await sharing.ask();
      expect(owed(sharing.ledger, [reading])).toEqual([]);
      expect(world.messages.flatMap(marksIn).sort()).toEqual([...world.served].sort());
      for (const message of world.messages) expect(message.length).toBeLessThanOrEqual(BUDGET_CHARS);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("however far one page is read, the context holds the place being read and the other pages", async () => {
  await fc.assert(
    fc.asyncProperty(steps, async (moves) => {
      const picker = setUp("accepted");
      const [reading] = await picker.shelf.delve(["a", "b", "c"].map(pick));
      for (const move of moves) {
        await play(picker, reading, move);
        const context = picker.world.contexts.at(-1);
        expect(context.length).toBeLessThanOrEqual(BUDGET_CHARS);
        const [, own, ...others] = context.split("> URL: ");
        const sections = [own, ...others].sort();
        expect(sections[0]).toContain(marksIn(PAGE.slice(reading.place))[0]);
        expect(sections[0]).toMatch(/Not quoted here: offset \d+ to \d+/);
        expect(sections.slice(1).map((section) => marksIn(section).length)).toEqual([7, 7]);
      }
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("a page too long for one message can be sent to its end", async () => {
  const picker = setUp("refused");
  const { world, shelf, sharing } = picker;
  const [reading] = await shelf.delve([pick("a")]);
  while (unreadOf(reading.text).length > 0) await play(picker, reading, { act: "more", which: 0 });
  expect(PAGE.length).toBeGreaterThan(75_000);
  await sharing.ask();
  expect(reportOn(sharing.ledger, [reading]).action).toBe("Send the rest");
  await sharing.ask();
  expect(reportOn(sharing.ledger, [reading]).tone).toBe("good");
  expect(world.messages.flatMap(marksIn).sort()).toEqual(marksIn(PAGE).sort());
});

test("asking twice before the host has answered starts one turn", async () => {
  const { world, shelf, sharing } = setUp("accepted");
  await shelf.delve([pick("a")]);
  await Promise.all([sharing.ask(), sharing.ask()]);
  expect(world.messages).toHaveLength(1);
});

test("where context is refused, delving sends the pages, but cancelling one starts no turn", async () => {
  for (const cancels of [false, true]) {
    const { world, shelf, sharing } = setUp("refused");
    const shared = sharing.sharePicks(shelf.delve(["a", "b"].map(pick)));
    if (cancels) shelf.cancel(shelf.readings()[1]);
    await shared;
    expect(world.messages).toHaveLength(cancels ? 0 : 1);
  }
});
