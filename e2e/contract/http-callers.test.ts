import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { backendHandlers } from "../../fixtures/handlers.js";
import { PAGES, pageHandlers } from "../../fixtures/pages/handlers.js";
import { type FixtureServer, startFixtureServer } from "../../fixtures/server.js";
import { serverEnv } from "../support/server.js";
import { HELD_TEXT, holdPages, PING, post, readCall, startServe, toolCall } from "./http-support.js";

const from = (host) => ({ headers: { "x-forwarded-for": `192.0.2.${host}` } });
const eventually = (check) => vi.waitFor(check, 30_000);

let fixtures: FixtureServer;
beforeAll(async () => {
  fixtures = await startFixtureServer([...pageHandlers, ...backendHandlers]);
});
afterAll(() => fixtures.close());

async function start(settings = {}, flags = ["--behind-gateway"]) {
  const held = holdPages();
  fixtures.reset();
  fixtures.use(held.handler);
  const served = await startServe(serverEnv(fixtures, settings), flags);
  onTestFinished(() => served.stop("SIGKILL"));
  const holding = (count) => eventually(() => expect(held.signals).toHaveLength(count));
  return { served, url: served.url, held, holding };
}

test("one caller's search or page is never answered from another's cache", async () => {
  const { url } = await start();
  for (const call of [
    toolCall("search", { query: "tides", sources: ["hackernews"] }),
    readCall(`${PAGES}/text`),
  ]) {
    const asksUpstream = async (caller) => {
      const before = fixtures.requests.length;
      await post(url, call, from(caller));
      return fixtures.requests.length > before;
    };
    expect([await asksUpstream(1), await asksUpstream(1), await asksUpstream(2)]).toEqual([
      true,
      false,
      true,
    ]);
  }
});

test("a batch spends its caller's rate message by message, and nobody else's", async () => {
  const { url, served } = await start({ SEARCH_CALLS_PER_MINUTE: "2" });
  const batch = await post(url, [PING, { ...PING, id: 2 }], from(1));
  expect(batch.body.match(/"result"/g)).toHaveLength(2);
  const refused = await post(url, PING, from(1));
  expect(refused.status).toBe(429);
  expect(Number(refused.headers["retry-after"])).toBeGreaterThan(0);
  expect((await post(url, PING, from(2))).status).toBe(200);
  await eventually(() => expect(served.logged("refused")).toMatchObject([{ status: 429, reason: "rate" }]));
});

test("with no gateway, a made-up X-Forwarded-For buys no more calls", async () => {
  const { url } = await start({ SEARCH_CALLS_PER_MINUTE: "1" }, []);
  expect([(await post(url, PING, from(1))).status, (await post(url, PING, from(2))).status]).toEqual([
    200, 429,
  ]);
});

test("a full server refuses at once, stays healthy, and has room again when a caller leaves", async () => {
  const { url, held, holding } = await start({ SEARCH_CONCURRENT_CALLS: "4", SEARCH_CALLS_PER_MINUTE: "0" });
  const batch = (name) => [1, 2].map((id) => readCall(held.url(name + id), id));
  const leave = new AbortController();
  const leaver = post(url, batch("a"), { ...from(1), signal: leave.signal }).catch(() => "left");
  await holding(2);
  expect(await post(url, PING, from(1))).toMatchObject({ status: 429, headers: { "retry-after": "1" } });
  const stayer = post(url, batch("b"), from(2));
  await holding(4);
  expect(await post(url, PING, from(3))).toMatchObject({ status: 503, headers: { "retry-after": "1" } });
  expect((await fetch(new URL("/healthz", url))).status).toBe(200);

  leave.abort();
  expect(await leaver).toBe("left");
  await eventually(async () => expect((await post(url, PING, from(3))).status).toBe(200));
  held.release();
  expect((await stayer).body).toContain(HELD_TEXT);
});

test("SIGTERM lets a running call finish, and then the process ends well", async () => {
  const { url, served, held, holding } = await start();
  const running = post(url, readCall(held.url("last")), { agent: false });
  await holding(1);
  const exit = served.stop("SIGTERM");
  await eventually(() => expect(served.logged("draining")).toHaveLength(1));
  held.release();
  expect((await running).body).toContain(HELD_TEXT);
  expect(await exit).toBe(0);
});
