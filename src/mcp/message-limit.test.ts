import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { limitMessages } from "./message-limit.js";

test("however the bytes are cut up, short lines pass whole, and each long one is refused by its own id", async () => {
  const message = fc.record({
    id: fc.oneof(fc.nat(), fc.constant("call-1")),
    length: fc.constantFrom(0, 300, 3000),
    isIdFirst: fc.boolean(),
  });
  const property = fc.asyncProperty(
    fc.array(message, { maxLength: 6 }),
    fc.integer({ min: 1, max: 5000 }),
    async (messages, size) => {
      const lines = messages.map(({ id, length, isIdFirst }) => {
        const params = { id: "decoy", text: "é".repeat(length), last: { id: 7 } };
        return `${JSON.stringify(isIdFirst ? { jsonrpc: "2.0", id, method: "m", params } : { method: "m", params, id, jsonrpc: "2.0" })}\r\n`;
      });
      const bytes = Buffer.from(lines.join(""));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
        bytes.subarray(n * size, (n + 1) * size),
      );
      const refused = [];
      const passed = await text(Readable.from(chunks).pipe(limitMessages((id) => refused.push(id), 2000)));
      expect(passed).toBe(lines.filter((_, n) => messages[n].length < 3000).join(""));
      expect(refused).toEqual(messages.filter(({ length }) => length === 3000).map(({ id }) => id));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
