// Nothing passes for a file that it is not. GitHub's replies here are constructed.
import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { type Files, repositoryHandlers } from "../../../fixtures/github/repository.js";
import { sitesBench } from "../../../fixtures/pages/sites-bench.js";

const { fixtures, read, serve, asked } = await sitesBench();
const HOME = "https://github.com/acme/kiln";
const API = "https://api.github.com/repos/acme/kiln";
const RAW = "https://raw.githubusercontent.com/acme/kiln";
const MENU = "<title>GitHub</title><p>Product, Solutions, Pricing and the rest of the menu.</p>";

const host = (main: Files) => fixtures.use(...repositoryHandlers({ name: "acme/kiln", refs: { main } }));
const folderPage = (items: object[]) =>
  `<script data-target="react-app.embeddedData">${JSON.stringify({ tree: { items, readme: null } })}</script>`;

describe.each([`${HOME}/blob/main`, `${RAW}/main`])("under %s", (root) => {
  const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 2048\n`;

  test("an LFS pointer leads to the file, and is never given for it", async () => {
    host({ "firings.csv": POINTER });
    expect(await read(`${root}/firings.csv`)).toMatchObject({
      content: "",
      error: expect.stringMatching(/only a Git LFS pointer.*2048 bytes/),
    });
    serve(
      "https://media.githubusercontent.com/media/acme/kiln/main/firings.csv",
      "cone,heat\n6,1222\n",
      "text/plain",
    );
    expect((await read(`${root}/firings.csv`)).content).toMatch(/\| 6 \| 1222 \|/);
  });

  test("a symbolic link leads to its target", async () => {
    host({ "docs/README.md": { link: "../core/README.md" }, "core/README.md": "# Core\n" });
    expect(await read(`${root}/docs/README.md`)).toMatchObject({
      content: "# Core",
      final_url: `${root}/core/README.md`,
      notes: [expect.stringContaining("../core/README.md, as a symbolic link does")],
    });
  });
});

test.each([
  ["site/docs", `${HOME}/tree/main/site/docs`],
  ["../../../other/repo/main/a.md", "out of the repository"],
  ["/etc/kiln", "out of the repository"],
])("a link to %s is said to be one", async (link, words) => {
  host({ docs: { link } });
  expect((await read(`${HOME}/blob/main/docs`)).notes).toEqual([expect.stringContaining(words)]);
  expect(asked().filter((address) => !address.includes("/acme/kiln/"))).toEqual([]);
});

test("links in a circle end", async () => {
  host({ "a.md": { link: "b.md" }, "b.md": { link: "a.md" } });
  expect((await read(`${HOME}/blob/main/a.md`)).notes?.at(-1)).toContain("may be a symbolic link");
});

test.each([
  ["VERSION", "1.2.3"],
  [".gitignore", "a.md"],
])("%s, with one short line, is itself", async (name, text) => {
  host({ [name]: text, "a.md": "A." });
  const { content, notes } = await read(`${HOME}/blob/main/${name}`);
  expect([content, notes]).toEqual([text, undefined]);
});

describe("a submodule", () => {
  test("is listed as the other repository at its commit", async () => {
    const probe = { name: "probe", contentType: "submodule", submoduleUrl: "/acme/probe/tree/abc" };
    serve(`${HOME}/tree/main/vendor`, folderPage([probe, { name: "l", contentType: "symlink_file" }]));
    expect((await read(`${HOME}/tree/main/vendor`)).content).toContain(
      `- [probe](https://github.com/acme/probe/tree/abc) (submodule)\n- [l](${HOME}/blob/main/vendor/l) (symbolic link)`,
    );
  });

  test("says what it is when it is picked", async () => {
    const remote = "git@github.com:acme/probe.git";
    serve(`${API}/contents/vendor/probe`, {
      name: "probe",
      type: "submodule",
      sha: "abc",
      submodule_git_url: remote,
    });
    expect((await read(`${HOME}/tree/main/vendor/probe`)).content).toMatch(
      /is a submodule.*<https:\/\/github.com\/acme\/probe\/tree\/abc>/,
    );
  });
});

test.each([
  ["a.py#L700C3-L703C5", "", "line 700"],
  ["a.md?plain=1#L200-L201", "", "line 200"],
  ["a.md?plain=1#L200", "\n\r\n", "line 200"],
  ["a.md?plain=1#L200", "```\n```\n", "line 200"],
  ["a.rst?plain=1#L200", "==\nUp\n==\n", "line 200"],
  ["a.c#L200", "\f\n", "line 200"],
  ["LICENSE#L200", "\n", "line 200"],
])("%s, which starts with %j, begins at that line", async (path, head, line) => {
  const above = head.split("\n").length;
  const lines = Array.from({ length: 900 }, (_, at) => `line ${at + above}`);
  host({ [path.replace(/[?#].*/, "")]: head + lines.join("\n") });
  expect((await read(`${HOME}/blob/main/${path}`)).content.split("\n", 1)).toEqual([line]);
});

test("the lines of a table are not taken for the file's", async () => {
  host({ "a.csv": "cone,heat\n6,1222\n7,1239\n" });
  expect((await read(`${HOME}/blob/main/a.csv#L3`)).notes).toEqual([expect.stringContaining("fragment")]);
});

test("a file after /tree/ is the file, and a folder after /blob/ is the folder", async () => {
  host({ "src/a.py": "heat = 1\n" });
  serve(`${HOME}/*`, MENU);
  serve(`${HOME}/tree/main/src`, folderPage([{ name: "a.py", contentType: "file" }]));
  const [file, folder] = [await read(`${HOME}/tree/main/src/a.py`), await read(`${HOME}/blob/main/src`)];
  expect(file).toMatchObject({ content: "```py\nheat = 1\n```", final_url: `${HOME}/blob/main/src/a.py` });
  expect(folder.content).toContain(`- [a.py](${HOME}/blob/main/src/a.py)`);
  expect([file.notes, folder.notes]).toEqual([undefined, undefined]);
  expect(await read(`${HOME}/blob/main/lib`)).toMatchObject({ content: "", error_code: expect.any(String) });
});

test("a missing file costs no quota", async () => {
  expect((await read(`${HOME}/blob/main/a.py`)).error).toContain("404");
  expect(asked().filter((address) => address.startsWith("api."))).toEqual([]);
});

describe("changes", () => {
  const SHA = "0123abc".padEnd(40, "d");
  const commit = {
    sha: SHA,
    html_url: `${HOME}/commit/${SHA}`,
    commit: {
      message: "Cool slowly\n\n# Pots cracked.",
      author: { name: "sample_one", date: "2026-03-14T10:00:00Z" },
    },
  };
  const files = [
    {
      filename: "a.py",
      status: "modified",
      additions: 1,
      deletions: 1,
      patch: "@@ -1 +1 @@\n-rate = 80\n+rate = 40",
    },
    { filename: "b.png", status: "added", additions: 0, deletions: 0 },
  ];

  test.each([`commit/${SHA}`, `pull/8/commits/${SHA}`])(
    "%s has its message and its patches",
    async (path) => {
      serve(`${API}/commits/${SHA}`, { ...commit, files });
      const { title, content } = await read(`${HOME}/${path}`);
      expect(title).toBe("Cool slowly");
      expect(content).toContain(
        "```text\n# Pots cracked.\n```\n\n## a.py\n\nmodified · +1 -1\n\n```diff\n@@",
      );
      expect(content).toMatch(/## b.png.*gives no patch/s);
      const anchor = `#diff-${createHash("sha256").update("b.png").digest("hex")}`;
      expect((await read(`${HOME}/${path}${anchor}`)).content).toMatch(/^## b.png/);
    },
  );

  test("a comparison has its commits, and says how many it lacks", async () => {
    serve(`${API}/compare/v1...release/2`, { total_commits: 300, commits: [commit], files });
    const page = await read(`${HOME}/compare/v1...release/2?expand=1`);
    expect(page.content).toMatch(/300 commits ahead.*\[0123abc\]\(.*\) Cool slowly.*\+rate = 40/s);
    expect(page.notes).toEqual(["GitHub lists only 1 of the 300 commits."]);
  });

  test.each([
    [`commit/${SHA}`, "patch"],
    ["compare/v1...v2", "diff"],
    ["compare/v1..v2", "diff"],
  ])("without the API, %s is its %s", async (path, ending) => {
    serve(`${HOME}/${path}.${ending}`, "-rate = 80\n+rate = 40\n", "text/plain");
    expect((await read(`${HOME}/${path}`)).content).toBe(`\`\`\`${ending}\n-rate = 80\n+rate = 40\n\`\`\``);
  });

  test.each([`commit/${SHA}`, "compare/v1...v2"])(
    "a token does not open %s of a private repository",
    async (path) => {
      serve(`${API}/*`, { ...commit, files });
      serve(API, { url: API, private: true });
      expect(await read(`${HOME}/${path}`, { GITHUB_TOKEN: "secret" })).toMatchObject({
        content: "",
        error_code: "http_error",
      });
    },
  );
});
