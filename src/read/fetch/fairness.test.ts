import { setImmediate as nextTurn } from "node:timers/promises";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../../../fixtures/network.js";
import { parseConfig } from "../../config/parse.js";
import { createCore } from "../../core.js";

afterEach(() => void vi.useRealTimers());

const MB = 1024 * 1024;
const TEXT = { "content-type": "text/plain" };

/** Every host is one server. The clock stands still until a test moves it, so only that decides who times out. */
async function readerOf(answer) {
  const { port, requests } = await serve(answer);
  const core = createCore(parseConfig({ SEARCH_LOG_LEVEL: "silent" }), { fixturePort: () => port });
  onTestFinished(core.close);
  const reader = await core.reader();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  const read = async (picks: string[]) => (await reader.read({ picks }, {})).pages;
  return { reader, read, requests };
}

async function until(isDone: () => boolean) {
  while (!isDone()) await nextTurn();
}

const pagesOn = (host: string, count: number) =>
  Array.from({ length: count }, (_, n) => `https://${host}/${n}`);

test("two large files that slow to a trickle hold up no other page, and are blamed on the download", async () => {
  let written = 0;
  const { reader, read } = await readerOf(({ headers }, response) => {
    if (headers.host === "small.example") response.writeHead(200, TEXT).end("A line.\n".repeat(128));
    else if (headers.host === "medium.example") response.writeHead(200, TEXT).end("A line.\n".repeat(50_000));
    else
      response
        .writeHead(200, { "content-type": "application/pdf" })
        .write(Buffer.alloc(20 * MB, "%PDF-1.7\n"), () => written++);
  });
  const slow = read(pagesOn("slow.example", 2));
  await until(() => written === 2);
  expect((await read(pagesOn("small.example", 5))).map(({ error }) => error)).toEqual(
    Array(5).fill(undefined),
  );
  await vi.advanceTimersByTimeAsync(2000);
  expect((await read(pagesOn("medium.example", 1)))[0].error).toBeUndefined();
  expect(reader.backlogMs()).toBe(0);
  await vi.advanceTimersByTimeAsync(20_000);
  expect((await slow).map(({ error }) => error)).toEqual(
    Array(2).fill("slow.example answered, but the download was too slow to end within 20 s."),
  );
});

test("twenty picks on a host that takes 5.5 s each are all read, as a page's time starts with its turn", async () => {
  const held = [];
  const { read } = await readerOf((_request, response) => held.push(response));
  const pages = read(pagesOn("one.example", 20));
  for (let round = 0; round < 5; round++) {
    await until(() => held.length === 4);
    await vi.advanceTimersByTimeAsync(5500);
    for (const response of held.splice(0)) response.writeHead(200, TEXT).end("A line.");
  }
  expect((await pages).map(({ content }) => content)).toEqual(Array(20).fill("A line."));
});

test("a silent site is blamed only for the pages that it had its full time for", async () => {
  const { read, requests } = await readerOf(() => {});
  const pages = read(pagesOn("silent.example", 14));
  for (const [sent, ms] of [
    [4, 20_000],
    [8, 20_000],
    [12, 10_000],
  ]) {
    await until(() => requests.length === sent);
    await vi.advanceTimersByTimeAsync(ms);
  }
  expect((await pages).map(({ error }) => error)).toEqual([
    ...Array(8).fill("silent.example did not answer within 20 s."),
    ...Array(6).fill("Delve was busy with other pages, and did not finish this one within 50 s."),
  ]);
});

test("a page's time adds up over its redirects, without the wait for a turn in between", async () => {
  const held = [];
  const { read } = await readerOf((_request, response) => held.push(response));
  const moved = read(["https://old.example/"]);
  await until(() => held.length === 1);
  await vi.advanceTimersByTimeAsync(15_000);
  const ahead = read(pagesOn("new.example", 4));
  await until(() => held.length === 5);
  held.shift().writeHead(302, { location: "https://new.example/moved" }).end();
  for (let turn = 0; turn < 50; turn++) await nextTurn();
  await vi.advanceTimersByTimeAsync(19_000);
  for (const response of held.splice(0)) response.writeHead(200, TEXT).end("A line.");
  await ahead;
  await until(() => held.length === 1);
  await vi.advanceTimersByTimeAsync(5000);
  expect((await moved)[0].error).toBe("old.example did not answer within 20 s.");
});
