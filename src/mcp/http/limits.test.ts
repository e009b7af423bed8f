import fc from "fast-check";
import { expect, test } from "vitest";
import { createLimits } from "./limits.js";

function limitsOf(callsPerMinute, concurrentCalls) {
  const clock = { ms: 0, backlogMs: 0 };
  const ticketFor = createLimits(
    { callsPerMinute, concurrentCalls },
    () => clock.backlogMs,
    () => clock.ms,
  );
  const call = (caller, messages = 1) => {
    const ticket = ticketFor(caller);
    const refusal = ticket.cover(1) ?? ticket.cover(messages);
    ticket.release();
    return refusal;
  };
  return { clock, ticketFor, call };
}

test("a caller past their rate is told how long to wait, and is let in after just that long", () => {
  const { clock, call } = limitsOf(2, 10);
  expect([call("a"), call("a")]).toEqual([undefined, undefined]);
  expect(call("a")).toMatchObject({ status: 429, headers: { "Retry-After": "30" } });
  expect(call("b")).toBeUndefined();
  clock.ms = 29_000;
  expect(call("a")).toMatchObject({ status: 429, headers: { "Retry-After": "1" } });
  clock.ms = 30_000;
  expect(call("a")).toBeUndefined();
});

test("a long pause saves up no more than a minute's calls", () => {
  const { clock, call } = limitsOf(2, 10);
  call("a");
  clock.ms = 3_600_000;
  expect([call("a"), call("a"), call("a")?.status]).toEqual([undefined, undefined, 429]);
});

test("each message of a batch counts, and a batch that could never run is not told to wait", () => {
  const { call } = limitsOf(6, 100);
  expect(call("a", 4)).toBeUndefined();
  expect(call("a", 4)?.status).toBe(429);
  expect(call("b", 7)?.status).toBe(413);
});

test("one caller gets half of the room, and a full server says 503", () => {
  const { ticketFor } = limitsOf(0, 4);
  const first = ticketFor("a");
  expect(first.cover(2)).toBeUndefined();
  expect(ticketFor("a").cover(1)).toMatchObject({ status: 429, headers: { "Retry-After": "1" } });
  expect(ticketFor("b").cover(2)).toBeUndefined();
  expect(ticketFor("c").cover(1)).toMatchObject({ status: 503, headers: { "Retry-After": "1" } });
  first.release();
  expect(ticketFor("c").cover(1)).toBeUndefined();
});

test("while pages wait too long for a processor, only a tenth of the room is open", () => {
  const { clock, ticketFor, call } = limitsOf(0, 20);
  clock.backlogMs = 4000;
  expect([ticketFor("a").cover(1), ticketFor("b").cover(1)]).toEqual([undefined, undefined]);
  expect(call("c")).toMatchObject({ status: 503, headers: { "Retry-After": "1" } });
  clock.backlogMs = 2000;
  expect(call("c")).toBeUndefined();
});

test("whatever the order of covers and releases, all of the room comes back and no more", () => {
  const step = fc.record({ ticket: fc.nat(5), messages: fc.nat(4) });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40 }), (steps) => {
      const { ticketFor } = limitsOf(0, 6);
      const tickets = [..."aabbcc"].map(ticketFor);
      for (const { ticket, messages } of steps) {
        if (messages === 0) tickets[ticket].release();
        else tickets[ticket].cover(messages);
      }
      for (const ticket of tickets) ticket.release();
      const statuses = [ticketFor("a").cover(3), ticketFor("b").cover(3), ticketFor("c").cover(1)];
      expect(statuses.map((refusal) => refusal?.status)).toEqual([undefined, undefined, 503]);
    }),
    { seed: 8 },
  );
});

test("work that is charged afterwards may leave a debt, which the caller then waits out", () => {
  const { call, ticketFor } = limitsOf(2, 10);
  ticketFor("a").charge(4);
  expect(call("a")).toMatchObject({ status: 429, headers: { "Retry-After": "90" } });
});
