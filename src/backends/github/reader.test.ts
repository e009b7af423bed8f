import { readFileSync } from "node:fs";
import { HttpResponse, http } from "msw";
import { describe, expect, test } from "vitest";
import { openReader } from "../../../fixtures/pages/reader.js";
import { sitesBench } from "../../../fixtures/pages/sites-bench.js";
import {
  comment,
  gitHubHandlers,
  gitHubReply,
  issue,
  pull,
  REPOSITORY,
  REPOSITORY_API,
  release,
} from "../../../fixtures/pages/sites-github.js";
import { hasShared, sharedPath } from "../../../fixtures/shared.js";

const { fixtures, read, serve, redirect, asked } = await sitesBench(gitHubHandlers);
const TOKEN = { GITHUB_TOKEN: "secret" };
const ISSUE = `${REPOSITORY}/issues/7`;
const PULL = `${REPOSITORY}/pull/8`;
const NEXT = { headers: { link: '<https://api.github.com/repositories/1/x?page=2>; rel="next"' } };

const withData = (data: object) =>
  `<script type="application/json" data-target="react-app.embeddedData">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`;

test("an issue has its comments, and no post spills into the next", async () => {
  expect((await read(ISSUE)).content).toBe(`# Heights are in feet

Issue #7 by **sample_poster** · 2026-03-14 · closed 2026-03-20 as not planned · labels: bug

### Steps

Ask for *metres*.

## Comment 1 by sample_one

2026-03-15

\`\`\`
# left open
\`\`\`

## Comment 2 by sample_one

2026-03-16

So it is.`);
  expect(asked()).toHaveLength(2);
});

test("an issue without comments costs one request", async () => {
  serve(`${REPOSITORY_API}/issues/7`, { ...issue, comments: 0 });
  expect((await read(ISSUE)).title).toBe("Heights are in feet");
  expect(asked()).toHaveLength(1);
});

test.each([PULL, `${REPOSITORY}/issues/8`])(
  "%s has its reviews with their code and replies, but no unsent one",
  async (url) => {
    const { content } = await read(url, TOKEN);
    expect(content.match(/^#+ .*/gm)).toEqual([
      "# Use metres",
      "## Review 1 by sample_one",
      "## Comment 2 by sample_one on height.py:9",
      "### Reply 3 by sample_poster",
      "## Review 4 by sample_one",
    ]);
    expect(content).toContain(
      "merged 2026-03-20\n\n`sample_poster:metres` into `sample:main` · 1 file changed",
    );
    expect(content).toContain("changes requested\n\nOne thing.");
    expect(content).toContain(
      `\`\`\`diff\n${" pass\n".repeat(4)}-unit = 'ft'\n+unit = 'm'\n\`\`\`\n\nSpell it out.`,
    );
    expect(content).not.toContain("Not sent");
  },
);

test.each([
  [`${ISSUE}#issuecomment-72`, "## Comment 2 by"],
  [`${PULL}#discussion_r82`, "### Reply 3 by"],
  [`${PULL}#pullrequestreview-3`, "## Review 4 by"],
])("%s leads to that post", async (url, heading) => {
  expect((await read(url)).content.slice(0, heading.length)).toBe(heading);
});

test("a long thread is read in parts, and no comment is lost", async () => {
  const all = Array.from({ length: 350 }, (_, index) => comment(index, `Said ${index}.`));
  serve(`${REPOSITORY_API}/issues/7`, { ...issue, comments: all.length });
  fixtures.use(
    http.get(`${REPOSITORY_API}/issues/7/comments`, ({ request }) => {
      const end = 100 * Number(new URL(request.url).searchParams.get("page"));
      return HttpResponse.json(all.slice(end - 100, end), end < all.length ? NEXT : {});
    }),
  );
  const first = await read(ISSUE);
  expect(first).toMatchObject({
    next_url: `${ISSUE}?page=2`,
    notes: [expect.stringContaining("there are more")],
  });
  const second = await read(`${first.next_url}`);
  expect(second.next_url).toBeUndefined();
  expect((first.content + second.content).match(/Said \d+\./g)).toEqual(
    all.map(({ body }: { body?: string }) => body),
  );
});

test("the files of a pull request are its diff", async () => {
  serve(`${PULL}.diff`, "-feet\n+metres\n", "text/plain");
  expect((await read(`${PULL}/files`)).content).toBe("```diff\n-feet\n+metres\n```");
});

test("a spent quota leaves the page's own comments, says what may be missing, and rests the API", async () => {
  fixtures.use(gitHubReply("/*", {}, { status: 403, headers: { "x-ratelimit-remaining": "0" } }));
  const node = {
    __typename: "IssueComment",
    databaseId: 72,
    body: "So it is.",
    author: { login: "sample_one" },
  };
  const timeline = { edges: [{ node }] };
  const data = { title: "Feet", body: "Ask.", frontTimelineItems: timeline, backTimelineItems: timeline };
  serve(`${REPOSITORY}/issues/*`, withData({ payload: [{ issue: data }] }));
  const { readOne } = await openReader(fixtures);
  expect(await readOne(ISSUE)).toMatchObject({
    content: "# Feet\n\n**ghost**\n\nAsk.\n\n## Comment 1 by sample_one\n\nSo it is.",
    notes: [expect.stringMatching(/rate_limited.*Comments and reviews .* are missing.*GITHUB_TOKEN/)],
  });
  await readOne(`${ISSUE}0`);
  expect(asked().filter((address) => address.startsWith("api."))).toHaveLength(1);
});

test("a page in an unknown layout is read as any page is, from one download, and every scope has the note", async () => {
  serve(`${REPOSITORY_API}/*`, 500);
  serve(ISSUE, '<title>Feet</title><p>Heights come in feet, as the <a href="/docs">manual</a> says.</p>');
  const { readOne } = await openReader(fixtures);
  for (const scope of ["main", "page", "links"] as const) {
    expect(await readOne(ISSUE, { scope })).toMatchObject({
      content: expect.stringContaining("[manual]"),
      notes: [expect.stringContaining("are missing")],
    });
  }
  expect(asked().filter((address) => address.startsWith("github.com"))).toHaveLength(1);
});

test("a short link leads to the reader", async () => {
  redirect("https://short.example/a", ISSUE);
  expect((await read("https://short.example/a")).content).toContain("So it is.");
  expect(asked()).not.toContain("github.com/sample/tides/issues/7");
});

describe("a folder", () => {
  const FOLDER = `${REPOSITORY}/tree/main/src`;

  test("is read from its page, at no cost, with its README", async () => {
    const items = [
      { name: "a b.py", contentType: "file" },
      { name: "units", contentType: "directory" },
    ];
    serve(
      FOLDER,
      withData({ payload: { tree: { items, totalCount: 1200, readme: { richText: "<h1>Source</h1>" } } } }),
    );
    expect(await read(FOLDER)).toMatchObject({
      content: `# sample/tides: main/src

- [units/](${FOLDER}/units)
- [a b.py](${REPOSITORY}/blob/main/src/a%20b.py)

## README

### Source`,
      notes: ["GitHub lists only 2 of the 1200 entries."],
    });
    expect(asked()).toHaveLength(1);
  });

  test("is read from the API when its page has no list, and is never the site's menu", async () => {
    serve(FOLDER, "<p>Product, Solutions, Pricing and the rest of the menu.</p>");
    expect((await read(FOLDER, {}, { scope: "links" })).content).toBe(
      `- [units/](${FOLDER}/units)\n- [height.py](${REPOSITORY}/blob/main/src/height.py)`,
    );
    serve(`${REPOSITORY_API}/*`, 500);
    expect((await read(FOLDER)).error).toMatch(/lists no files.*GitHub's API/);
  });
});

test.each(["tag/v2", "latest"])("the release %s has its notes and files", async (path) => {
  const { content } = await read(`${REPOSITORY}/releases/${path}`);
  expect(content).toMatch(/^# Spring.*### Changes.*\[tides\.zip\]\(https.*\) \(2\.5 MB\)$/s);
});

test("a list of releases leads on to older ones, and shows no draft", async () => {
  fixtures.use(gitHubReply("/releases", [{ ...release, name: "Unsaid", draft: true }, release], NEXT));
  const page = await read(`${REPOSITORY}/releases?page=2`, TOKEN);
  expect(page.content.match(/^## .*/gm)).toEqual(["## Spring"]);
  expect(page.next_url).toBe(`${REPOSITORY}/releases?page=3`);
});

describe("with a token", () => {
  test.skipIf(!hasShared)("a real repository is known to be public (needs ../shared)", async () => {
    serve(
      REPOSITORY_API,
      readFileSync(sharedPath("sites/github/api-repository.json"), "utf8"),
      "application/json",
    );
    expect((await read(`${REPOSITORY}/releases/latest`, TOKEN)).title).toBe("sample/tides: Spring");
    serve(
      `${REPOSITORY_API}/pulls/8`,
      readFileSync(sharedPath("sites/github/api-pull.json"), "utf8"),
      "application/json",
    );
    serve(`${REPOSITORY_API}/issues/8/comments`, []);
    expect((await read(PULL, TOKEN)).title).toMatch(/^Bump actions/);
  });

  test("only the API gets it, and a pull request costs no request more", async () => {
    await read(PULL, TOKEN);
    expect(fixtures.requests.map(({ headers }) => headers.get("authorization"))).toEqual(
      Array(3).fill("Bearer secret"),
    );
    await read(`${REPOSITORY}/tree/main/src`, TOKEN);
    expect(fixtures.requests.find(({ url }) => url.host === "github.com")?.headers.has("authorization")).toBe(
      false,
    );
  });

  test.each(["issues/7", "issues/8", "pull/8", "tree/main/src", "releases", "releases/tag/v2"])(
    "%s of a private repository fails just as that of a missing or forbidden one",
    async (path) => {
      const outcome = async () => {
        const seen = { page: await read(`${REPOSITORY}/${path}`, TOKEN), asked: asked() };
        fixtures.reset();
        return seen;
      };
      const repo = { url: REPOSITORY_API, private: true };
      serve(REPOSITORY_API, repo);
      serve(`${REPOSITORY_API}/pulls/8`, { ...pull, base: { ...pull.base, repo } });
      const whenPrivate = await outcome();
      expect(whenPrivate.page).toMatchObject({ content: "", error_code: "http_error" });
      for (const status of [404, 403]) {
        serve(`${REPOSITORY_API}*`, status);
        expect(await outcome()).toEqual(whenPrivate);
      }
    },
  );

  test("an issue that was moved to a private repository is not followed", async () => {
    const elsewhere = "https://api.github.com/repos/sample/secret";
    redirect(`${REPOSITORY_API}/issues/7`, `${elsewhere}/issues/1`);
    serve(`${elsewhere}/issues/1`, { ...issue, repository_url: elsewhere });
    expect(await read(ISSUE, TOKEN)).toMatchObject({ content: "", error_code: "http_error" });
  });
});
