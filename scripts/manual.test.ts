import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const pagesUnder = (folder) =>
  readdirSync(folder, { recursive: true }).flatMap((name) =>
    name.endsWith(".md") ? join(folder, name) : [],
  );
const proseOf = (page) => readFileSync(page, "utf8").replace(/^ *```.*?^ *```/gms, "");
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

/** Each as its file and its anchor. */
function linksOf(page) {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, "");
  return [...prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => [
    path ? join(dirname(page), path) : page,
    anchor,
  ]);
}

test.each(["README.md", "CHANGELOG.md", "SECURITY.md", ...pagesUnder("docs")])(
  "the links of %s lead somewhere",
  (page) => {
    const broken = linksOf(page).filter(
      ([file, anchor]) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
    );
    expect(broken).toEqual([]);
  },
);

test("the README leads to every page", () => {
  expect(linksOf("README.md").map(([file]) => file)).toEqual(expect.arrayContaining(pagesUnder("docs")));
});
