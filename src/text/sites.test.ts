import { expect, test } from "vitest";
import { allOf, isOnSite, parseSite } from "./sites.js";

test.each([
  ["/3.1", "/3.1", true],
  ["/3.1", "/3.1/library/os.html", true],
  ["/wal", "/wal.html", true],
  ["/blog/2024-", "/blog/2024-05-notes", true],
  ["/3.1", "/3.11/", false],
  ["/3", "/3.11/", false],
  ["/r/rust", "/r/rust_gamedev/", false],
  ["/owner/repo", "/owner/repo-old", false],
])("the filter %s holds %s: %s", (filter, path, expected) => {
  expect(isOnSite(`https://docs.example${path}`, parseSite(`docs.example${filter}`))).toBe(expected);
});

test("leaving one version out does not rule out another that starts like it", () => {
  const [include, exclude] = ["3.11", "3.1"].map((version) => [parseSite(`docs.example/${version}`)]);
  expect(allOf({ include, exclude })).toEqual({ include, exclude });
});
