import fc from "fast-check";
import { expect, test } from "vitest";
import { around, gapsIn, sizeOf, union, without } from "./ranges.js";

const TEXT = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const stretchOf = (text, start, end) => ({ start, end, text: text.slice(start, end) });
const part = fc
  .tuple(fc.nat(TEXT.length), fc.nat(12))
  .map(([start, size]) => stretchOf(TEXT, start, Math.min(start + size, TEXT.length)));
const joinAll = (parts) => parts.reduce((all, next) => union(all, [next]), []);
const lettersIn = (stretches) => stretches.map(({ text }) => text).join("");
const check = (...given) => fc.assert(fc.property(...given), { seed: 1, numRuns: 300 });

test("parts in any order give each character once, in its place, and the gaps are the rest", () => {
  check(fc.array(part), (parts) => {
    const stretches = joinAll(parts);
    expect(lettersIn(stretches)).toBe(
      [...TEXT].filter((letter) => lettersIn(parts).includes(letter)).join(""),
    );
    expect(stretches).toEqual(stretches.map(({ start, end }) => stretchOf(TEXT, start, end)));
    expect(joinAll(parts.toReversed())).toEqual(stretches);
    const gaps = gapsIn(stretches, TEXT.length).map(({ start, end }) => stretchOf(TEXT, start, end));
    expect(sizeOf(gaps) + sizeOf(stretches)).toBe(TEXT.length);
    expect(union(stretches, gaps)).toEqual([stretchOf(TEXT, 0, TEXT.length)]);
  });
});

test("taking ranges away leaves exactly the other characters", () => {
  check(fc.array(part), fc.array(part), (parts, taken) => {
    const left = [...lettersIn(joinAll(parts))].filter((letter) => !lettersIn(taken).includes(letter));
    expect(lettersIn(without(joinAll(parts), taken))).toBe(left.join(""));
  });
});

test("a window is as large as it may be, and holds the place being read", () => {
  check(fc.array(part), fc.nat(TEXT.length - 1), fc.integer({ min: 1, max: 30 }), (parts, place, size) => {
    const all = lettersIn(joinAll(parts));
    const window = lettersIn(around(joinAll(parts), place, size));
    expect(all).toContain(window);
    expect(window).toHaveLength(Math.min(size, all.length));
    expect(window.includes(TEXT[place])).toBe(all.includes(TEXT[place]));
  });
});

test("a window never splits a character", () => {
  const text = "a😀😀b😀😀😀";
  check(fc.nat(text.length), fc.nat(text.length), (place, size) => {
    expect(lettersIn(around([stretchOf(text, 0, text.length)], place, size)).isWellFormed()).toBe(true);
  });
});
