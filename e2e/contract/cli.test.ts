import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { HttpResponse, http } from "msw";
import { afterAll, describe, expect, test } from "vitest";
import { backends, SEARXNG_FIXTURE_URL } from "../../fixtures/handlers.js";
import { PAGES, typed } from "../../fixtures/pages/handlers.js";
import { articleHtml } from "../../fixtures/pages/html.js";
import manifest from "../../package.json" with { type: "json" };
import { useFixtures } from "../support/fixtures.js";
import { expectValid } from "../support/schema.js";
import { CLI, runCli, serverEnv } from "../support/server.js";

const fixtures = await useFixtures();
const env = serverEnv(fixtures);
const folder = mkdtempSync(join(tmpdir(), "delve-cli-"));
afterAll(() => rmSync(folder, { recursive: true }));

const delve = (...args) => runCli(args, env);
const utf16 = (content) => Buffer.from(`\ufeff${content}`, "utf16le");
function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const breakHackerNews = () =>
  fixtures.use(
    ...backends.hackernews.urls.map((url) => http.get(url, () => new HttpResponse(null, { status: 500 }))),
  );

describe("usage", () => {
  test.each([[[]], [["search"]], [["read"]], [["sources"]], [["doctor"]], [["serve"]]])(
    "%j has help with examples, whatever the settings",
    async (command) => {
      const { code, stdout } = await runCli([...command, "--help"], { ...env, SEARXNG_MODE: "wrong" });
      expect(code).toBe(0);
      expect(stdout).toMatch(
        new RegExp(`^Usage: delve-search ${command}[^]*--env-file FILE[^]*Examples:\n  delve-search `),
      );
    },
  );

  test.each([[[]], [["search", "wal", "-s", "wikipedia"]]])(
    "%j names a misspelt setting, without its value",
    async (args) => {
      const { stderr } = await runCli(args, { ...env, SEARCH_PROXY: "p.example" });
      expect(stderr).toBe("SEARCH_PROXY is not one of Delve's settings, and is ignored.\n");
    },
  );

  test("--version prints the package's version", async () => {
    expect((await delve("--version")).stdout).toBe(`${manifest.version}\n`);
  });

  test.each([
    [["serach", "wal"], "serach is not a command"],
    [["search"], "Give the words to search for"],
    [["search", "wal", "--colour=no"], "--colour is not an option"],
    [["search", "jaguar", "-car"], "-car is not an option. Put -- before"],
    [["search", "wal", "--time_range", "week"], "Did you mean --time-range?"],
    [["search", "wal", "--source", "arxiv"], "Did you mean --sources?"],
    [["search", "wal", "-s", "Google Scholar"], "Google Scholar is not a source"],
    [["search", "wal", "--sources", ""], "--sources needs a value"],
    [["-s", "searxn", "search", "wal"], "searxn is not a source"],
    [["search", "wal", "--page", "--json"], "--page needs a value"],
    [["search", "wal", "--json=no"], "--json takes no value"],
    [["search", "wal", "-s", "searxn"], "searxn is not a source"],
    [
      ["search", "wal", "--time-range", "decade"],
      "--time-range must be one of: day, week, month, year. Add --help",
    ],
    [
      ["read", "a.example", "b.example", "--offset", "end"],
      ": --offset must be a whole number from 0. Add --help",
    ],
    [["read"], "Give a URL or a file"],
    [["read", ...Array(21).fill("a.example")], "at most 20 pages"],
    [["read", "missing.md"], "there is no such file"],
    [["read", "missing.docx"], "there is no such file"],
    [["read", "saved/missing"], "there is no such file"],
    [["read", "file://saved/page.html"], "a file URL starts with file:///"],
    [["read", "missing.html"], "Cannot read missing.html: there is no such file"],
    [["read", folder], "it is a folder"],
    [["doctor", "google"], "google is not a source"],
    [["serve", "--port", "eighty"], "--port must be a number"],
  ])("%j exits with 2 and names the cause", async (args, cause) => {
    expect(await delve(...args)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
    expect(fixtures.requests).toEqual([]);
  });
});

describe("search", () => {
  test("results go to standard output, and failures to standard error", async () => {
    breakHackerNews();
    const { code, stdout, stderr } = await delve(
      "search",
      "sqlite",
      "wal",
      "-s",
      "wikipedia",
      "-s",
      "hackernews",
    );
    expect(code).toBe(0);
    expect(stdout).toMatch(/^1\. {2}.+\n {4}https:\/\/en\.wikipedia\.org\//);
    expect(stderr).toMatch(/^hackernews failed \(http_error\): .*\n$/);
    expect((await delve("search", "wal", "--sources", "hackernews")).code).toBe(1);
  });

  test("--json matches the spec, and the flags are the tool's arguments", async () => {
    const flags = ["--sources=wikipedia", "--max-per-source", "2", "--read-top", "1", "--json"];
    const output = JSON.parse((await delve("search", "sqlite", "wal", ...flags)).stdout);
    expectValid("tools/search.output.json", output);
    expect(output).toMatchObject({
      query: "sqlite wal",
      count: 2,
      results: [{ passages: expect.any(String) }, {}],
    });
  });

  test.each([[[]], [["--json"]]])("no control character from the web is printed (%j)", async (flags) => {
    const hostile = "safe\u001b]0;owned\u0007\u009b2J\r\u202e";
    const results = [{ url: `${PAGES}/hostile`, title: hostile, content: hostile, engines: [hostile] }];
    fixtures.use(
      http.get(`${SEARXNG_FIXTURE_URL}/search`, () =>
        HttpResponse.json({ results, answers: [hostile], corrections: [hostile] }),
      ),
      http.get(`${PAGES}/hostile`, () => typed("text/plain", hostile)),
    );
    const args = ["search", "safe", "-s", "searxng", "--read-top", "1", ...flags];
    const { stdout, stderr } = await runCli(args, { ...env, SEARXNG_SERVER_URL: SEARXNG_FIXTURE_URL });
    expect(stdout).toContain("owned");
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  });
});

describe("read", () => {
  test("prints the whole of a page that is longer than the tool's limit", async () => {
    const { code, stdout, stderr } = await delve("read", "pages.example/long");
    expect([code, stderr]).toEqual([0, ""]);
    expect(stdout).toMatch(/^# A long sample page\n[\s\S]{20000,}Paragraph 10\.8/);
  });

  test.each([
    ["is added to a page without a headline", "<p>They rise.</p>", "# Tides\n\nThey rise.\n"],
    [
      "is not added to one with a late headline",
      "<p>Sea.</p><h1>Tides</h1><p>They rise.</p>",
      "Sea.\n\n# Tides\n\nThey rise.\n",
    ],
  ])("the title %s", async (_promise, body, expected) => {
    const { stdout } = await delve("read", saved("titled.html", `<title>Tides</title>${body}`));
    expect(stdout).toBe(expected);
  });

  test("--max-chars says how to read on, and --section narrows", async () => {
    const first = await delve("read", `${PAGES}/long`, "--max-chars", "500");
    const [, offset] = first.stderr.match(/--offset (\d+)/);
    const rest = await delve("read", `${PAGES}/long`, "--offset", offset);
    expect((first.stdout + rest.stdout).match(/Paragraph \d/g)).toHaveLength(80);
    expect(
      (await delve("read", `${PAGES}/long`, "--section", "security")).stdout.match(/Paragraph \d+/g),
    ).toEqual(Array(8).fill("Paragraph 7"));
  });

  test("exits with 3 when some pages fail, and with 1 when all do", async () => {
    const some = await delve("read", `${PAGES}/article`, `${PAGES}/wall`, "--json");
    expectValid("tools/delve_sources.output.json", JSON.parse(some.stdout));
    expect(some.code).toBe(3);
    expect(await delve("read", `${PAGES}/wall`)).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("(blocked)"),
    });
  });

  test("an HTML file gives the same text however it was saved, and from standard input", async () => {
    const html = articleHtml.replace("Most coasts", "Most cöasts 潮");
    const clean = await delve("read", saved("clean.html", html));
    expect(clean.stdout).toMatch(/^# How tides work\n[\s\S]*Most cöasts 潮/);
    const upperCase = html.replace(/<\/?\w+/g, (tag) => tag.toUpperCase());
    for (const content of [`\ufeff${html}`, utf16(html), html.replaceAll("\n", "\r\n"), upperCase]) {
      expect(await delve("read", saved("a page #2.HTM", content))).toEqual(clean);
    }
    expect(await runCli(["read"], env, utf16(html))).toEqual(clean);
    expect(fixtures.requests).toEqual([]);
  });

  test("a file past the size limit is refused", async () => {
    const path = saved("huge.pdf", "");
    truncateSync(path, 41 * 1024 * 1024);
    expect(await delve("read", path)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("larger than 40 MB"),
    });
  });

  test("a closed pipe ends it quietly", async () => {
    const child = spawn(process.execPath, [CLI, "read", `${PAGES}/long`], { env });
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
  });

  test("an interrupt exits with 130", async () => {
    const child = spawn(process.execPath, [CLI, "read", `${PAGES}/slow`], { env });
    await expect.poll(() => fixtures.requests.length, { timeout: 30_000 }).toBe(1);
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([130, null]);
  });
});

describe("sources", () => {
  test("prints who would hear a default query, and sends nothing", async () => {
    const settings = { SEARXNG_SERVER_URL: "https://me:hush@s.example/", SEARCH_FALLBACKS: "exa" };
    const { code, stdout } = await runCli(["sources"], { ...env, ...settings });
    expect([code, fixtures.requests]).toEqual([0, []]);
    expect(stdout).toMatch(
      /goes to:\n +searxng +s\.example\n +exa +mcp\.exa\.ai, only when .*keeps queries.*\n\n/,
    );
  });

  test("--json gives the recipients that doctor gives", async () => {
    const [sources, doctor] = await Promise.all([
      delve("sources", "--json"),
      delve("doctor", "web", "--json"),
    ]);
    expect(JSON.parse(sources.stdout).recipients).toHaveLength(7);
    expect(JSON.parse(doctor.stdout)).toMatchObject(JSON.parse(sources.stdout));
  });
});

describe("doctor", () => {
  test("prints the route and a row for each source, with the fix for a failure", async () => {
    breakHackerNews();
    const { code, stdout } = await delve("doctor", "wikipedia", "HackerNews");
    expect(code).toBe(3);
    expect(stdout).toMatch(/^Route: .*relay.*\n\nA search that names no sources goes to:\n +duckduckgo/);
    expect(stdout).toMatch(/\nwikipedia +ok +\d+ ms/);
    expect(stdout).toMatch(/\nhackernews +failed .*http_error.*\n +Fix: /);
  });

  test("names a variable that looks like a setting and is none, without its value", async () => {
    const { stderr } = await runCli(["doctor", "Hacker News"], { ...env, SEARXNG_URL: "https://s.example" });
    expect(stderr).toBe("SEARXNG_URL is not one of Delve's settings, and is ignored.\n");
  });

  test("--json matches the spec", async () => {
    const { code, stdout } = await delve("doctor", "--json", "--sources", "wikipedia");
    expectValid("doctor.json", JSON.parse(stdout));
    expect([code, JSON.parse(stdout).checks[0].state]).toEqual([0, "ok"]);
  });
});

describe("--env-file", () => {
  const settings = "SEARCH_SOURCES=hackernews\n# A comment\n";
  const sourceWith = async (content, more = {}) => {
    const args = ["--env-file", saved("settings.env", content), "search", "wal", "--json"];
    return JSON.parse((await runCli(args, { ...env, ...more })).stdout).results.map(
      (result) => result.source,
    );
  };

  test.each([
    ["plain", settings],
    ["with a BOM and CRLF", `\ufeff${settings.replaceAll("\n", "\r\n")}`],
    ["as UTF-16", utf16(settings)],
    ["after a line of spaces", `SEARCH_LANGUAGE=en\n  \n${settings}`],
    ["with CR alone", `# First\r${settings.replaceAll("\n", "\r")}`],
    ["as a shell script", '  export SEARCH_SOURCES = "HackerNews" # only this'],
  ])("is read when saved %s", async (_name, content) => {
    expect(new Set(await sourceWith(content))).toEqual(new Set(["hackernews"]));
  });

  test.each([
    "set SEARCH_PROXY_URL=p.example",
    "search_proxy_url=p.example",
    '{"SEARCH_PROXY_URL": "p.example"}',
  ])("a setting written as %s stops the start, and is not taken for unset", async (line) => {
    const { code, stderr } = await delve("search", "wal", "--env-file", saved("wrong.env", line));
    expect([code, stderr]).toEqual([2, expect.stringContaining("as SEARCH_PROXY_URL=value")]);
  });

  test.each(["abc#def", "#abc"])("the value %s stops the start, and is not cut at its #", async (value) => {
    const startWith = (line) => delve("--env-file", saved("hash.env", `OTHER=a#b\n${line}\n`));
    const { code, stderr } = await startWith(`SEARCH_AUTH_TOKEN=${value}`);
    expect([code, stderr]).toEqual([
      2,
      expect.stringContaining("SEARCH_AUTH_TOKEN must have its value in quotes"),
    ]);
    expect(stderr).not.toContain(value);
    expect((await startWith(`SEARCH_AUTH_TOKEN="${value}"`)).code).toBe(0);
    expect((await startWith("SEARCH_AUTH_TOKEN=abc # A comment")).code).toBe(0);
  });

  test("gives way to the environment", async () => {
    expect(new Set(await sourceWith(settings, { SEARCH_SOURCES: "wikipedia" }))).toEqual(
      new Set(["wikipedia"]),
    );
  });
});
