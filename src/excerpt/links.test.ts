import { expect, test } from "vitest";
import { linksIn } from "./links.js";

test("code that looks like a link is none, though an address in code is", () => {
  const list = linksIn(
    "Call `f[0](x)` on `https://a.example/api`, as [the guide](guide) says.",
    "https://b.example/",
  );
  expect(list.match(/https:[^\s)>]+/g)).toEqual(
    expect.arrayContaining(["https://a.example/api", "https://b.example/guide"]),
  );
  expect(list).not.toContain("b.example/x");
});
