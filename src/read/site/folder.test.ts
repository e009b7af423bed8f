import { expect, test } from "vitest";
import { pageKey, siteFolder } from "./folder.js";

const at = (path: string) => new URL(path, "https://a.example");

test.each([
  ["a folder", "/docs/15/", "/docs/15/", ["/docs/14/a", "/docs/13/a"], "/docs/15/"],
  ["a page", "/docs/15/wal.html", "/docs/15/wal.html", ["/docs/15/a.html"], "/docs/15/"],
  ["a folder without its slash", "/docs", "/docs", ["/docs/a", "/blog/a", "/blog/b"], "/docs/"],
  ["a page without an ending", "/docs/intro", "/docs/intro", ["/docs/a"], "/docs/"],
  [
    "a redirect that adds the slash",
    "/docs/15",
    "/docs/15/",
    ["/docs/15/a", "/docs/14/", "/docs/13/"],
    "/docs/15/",
  ],
  [
    "a redirect to a version",
    "/",
    "/en/stable/",
    ["/en/stable/a", "/en/stable/b", "/en/old/"],
    "/en/stable/",
  ],
  [
    "a redirect to a first chapter",
    "/docs/",
    "/docs/start/one",
    ["/docs/start/two", "/docs/api/a", "/docs/b"],
    "/docs/",
  ],
  ["a redirect elsewhere", "/latest/", "/v3/", ["/v3/a"], "/v3/"],
])("the site of %s", (_, pick, landing, links, folder) => {
  expect(siteFolder(at(pick), at(landing), links)).toBe(at(folder).href);
});

test("the spellings of one page's address have one key", () => {
  const paths = ["/a", "/a/", "/a.html", "/a/index.html", "/a.md", "/a.html.md", "/a/index.md"];
  expect(new Set(paths.map((path) => pageKey(at(path).href))).size).toBe(1);
  expect(pageKey(at("/a?p=2").href)).not.toBe(pageKey(at("/a").href));
});
