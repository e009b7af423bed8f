import { HttpResponse, http } from "msw";
import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { PAGES, pageHandlers, typed } from "../../fixtures/pages/handlers.js";
import { articleHtml, refreshHtml, wallHtml } from "../../fixtures/pages/html.js";
import { openReader } from "../../fixtures/pages/reader.js";
import { startFixtureServer } from "../../fixtures/server.js";
import type { Progress } from "../contract/call.js";

const fixtures = await startFixtureServer(pageHandlers);
afterAll(fixtures.close);
beforeEach(fixtures.reset);

const serve = (path: string, type: string, body: string | Uint8Array) =>
  fixtures.use(http.get(PAGES + path, () => typed(type, body)));
const paths = () => fixtures.requests.map(({ url }) => url.pathname);

describe("picks", () => {
  test("a good page has its own title, the URL as asked, and its metadata", async () => {
    const { readOne } = await openReader(fixtures);
    const page = await readOne({
      id: "a",
      title: "Mine",
      source: "wikipedia",
      url: "pages.example/redirect",
    });
    expect(page).toStrictEqual({
      id: "a",
      title: "How tides work",
      source: "wikipedia",
      url: "pages.example/redirect",
      final_url: `${PAGES}/article`,
      content: expect.stringContaining("[tide tables](https://pages.example/tables)"),
      truncated: false,
      content_length: page.content.length,
      author: "Sample Desk",
      published: "2026-03-14",
      language: "en",
    });
  });

  test("a page with no title takes the pick's, and else the URL", async () => {
    const { readOne } = await openReader(fixtures);
    const url = `${PAGES}/text`;
    expect((await readOne({ url, title: "Mi\u200Bne" })).title).toBe("Mine");
    expect(await readOne(url)).toMatchObject({ id: "", title: url, source: "web" });
  });

  test("each pick fails on its own, in order, with progress for each", async () => {
    const { reader } = await openReader(fixtures);
    const progress: Progress[] = [];
    const picks = [{ id: "x" }, `${PAGES}/missing`, `${PAGES}/text`, "file:///notes.txt"];
    const { pages, count } = await reader.read({ picks }, { onProgress: (step) => progress.push(step) });
    expect(count).toBe(4);
    expect(pages.map((page) => page.error_code)).toEqual([
      "invalid_input",
      "http_error",
      undefined,
      "invalid_input",
    ]);
    expect(pages[0]).toMatchObject({ id: "x", url: "", error: "no url", content: "" });
    expect(progress.map(({ done, total }) => `${done}/${total}`)).toEqual(["1/4", "2/4", "3/4", "4/4"]);
  });

  test("HTML is asked for first, under Delve's own name", async () => {
    await (await openReader(fixtures, { SEARCH_LANGUAGE: "de-DE" })).readOne(`${PAGES}/markdown`);
    expect(Object.fromEntries(fixtures.requests[0].headers)).toMatchObject({
      accept: "text/html, application/xhtml+xml;q=0.9, */*;q=0.8",
      "accept-language": expect.stringMatching(/^de-DE/),
      "user-agent": expect.stringMatching(/^delve-search/),
    });
  });

  test("a host that offers its own Markdown is read from its HTML", async () => {
    fixtures.use(
      http.get(`${PAGES}/both`, ({ request }) =>
        request.headers.get("accept").includes("markdown")
          ? typed("text/markdown", "A rough conversion")
          : typed("text/html", "<p>The page itself</p>"),
      ),
    );
    expect((await (await openReader(fixtures)).readOne(`${PAGES}/both`)).content).toBe("The page itself");
  });

  test.each([
    ["text/html", '<?xml version="1.0"?>', "Shown"],
    ["application/xhtml+xml", "", "Shown too"],
  ])("the type %s decides whether a tag can close itself", async (type, declaration, content) => {
    serve("/closed", type, `${declaration}<html><body><p>Shown <span hidden=""/>too</p></body></html>`);
    expect((await (await openReader(fixtures)).readOne(`${PAGES}/closed`)).content).toBe(content);
  });

  test("a password in the URL reaches no link, final address or error", async () => {
    const { readOne } = await openReader(fixtures);
    for (const path of ["article", "missing"]) {
      const { url: _asked, ...rest } = await readOne({
        title: "Mine",
        url: `https://me:hunter2@pages.example/${path}`,
      });
      expect(JSON.stringify(rest)).not.toContain("hunter2");
    }
  });

  test("cancelling rejects with the reason", async () => {
    const { reader } = await openReader(fixtures);
    const cancel = new AbortController();
    const reading = reader.read({ picks: [`${PAGES}/slow`] }, { signal: cancel.signal });
    await vi.waitFor(() => expect(paths()).toEqual(["/slow"]), { timeout: 20_000 });
    cancel.abort("left");
    await expect(reading).rejects.toBe("left");
  });

  test("a local document that goes to a worker can be picked twice", async () => {
    const { reader } = await openReader(fixtures);
    const url = "file:///tides.txt";
    const local = new Map([[url, { url, body: Buffer.from("High water.\n\n".repeat(50_000)) }]]);
    const { pages } = await reader.read({ picks: [url, url] }, {}, { local });
    expect(pages.map(({ content }) => content?.slice(0, 11))).toEqual(["High water.", "High water."]);
  });

  test("a local document is read without any request, even if it has a meta refresh", async () => {
    const { reader } = await openReader(fixtures);
    const local = new Map([
      ["a.html", { url: "file:///a.html", body: Buffer.from(articleHtml) }],
      ["-", { url: "", body: Buffer.from(refreshHtml(`${PAGES}/article`)) }],
    ]);
    const { pages } = await reader.read({ picks: [...local.keys()] }, {}, { local });
    expect(pages.map(({ title }) => title)).toEqual(["How tides work", "Moved"]);
    expect(paths()).toEqual([]);
  });

  test("readWhole gives the uncut page, or a Failure", async () => {
    const { reader } = await openReader(fixtures);
    expect((await reader.readWhole("pages.example/long", {})).markdown).toContain("Paragraph 10.8");
    await expect(reader.readWhole(`${PAGES}/wall`, {})).rejects.toMatchObject({ code: "blocked" });
  });
});

describe("the cache", () => {
  test("serves other parts and fragments of a page, and two picks of it at once", async () => {
    const { reader, readOne } = await openReader(fixtures);
    await reader.read({ picks: [`${PAGES}/long`, `${PAGES}/long#part-2`] }, {});
    await readOne({ url: "pages.example/long", offset: 6000 });
    expect(paths()).toEqual(["/long"]);
  });

  test("keeps no failure", async () => {
    const { readOne } = await openReader(fixtures);
    expect((await readOne(`${PAGES}/wall`)).error_code).toBe("blocked");
    serve("/wall", "text/plain", "Let in.");
    expect((await readOne(`${PAGES}/wall`)).content).toBe("Let in.");
  });

  test("is not shared between callers", async () => {
    const { reader } = await openReader(fixtures);
    for (const caller of ["a", "b", "a"]) await reader.read({ picks: [`${PAGES}/text`] }, { caller });
    expect(paths()).toHaveLength(2);
  });

  test("holds the same text for a server's caller, whose pages go to a worker", async () => {
    const { reader } = await openReader(fixtures);
    const url = `${PAGES}/long`;
    const { fetched: _fetched, ...alone } = await reader.readWhole(url, {});
    expect(await reader.readWhole(url, { caller: "a" })).toEqual({ ...alone, loadedAt: expect.anything() });
  });

  test("can be switched off", async () => {
    const { readOne } = await openReader(fixtures, { SEARCH_CACHE_SECONDS: "0" });
    await readOne(`${PAGES}/text`);
    await readOne(`${PAGES}/text`);
    expect(paths()).toHaveLength(2);
  });
});

describe("a fragment", () => {
  test.each(["neaps", "neap-tides", "Neap%20tides"])("#%s selects its section", async (fragment) => {
    const { content } = await (await openReader(fixtures)).readOne(`${PAGES}/article#${fragment}`);
    expect(content).toMatch(/^## Neap tides\n\nWhen they pull/);
  });

  test.each(["top", "tides", "constructor", "%E0%A4%A", ":~:text=Moon"])(
    "#%s names no heading, so the page is read from its start",
    async (fragment) => {
      const page = await (await openReader(fixtures)).readOne(`${PAGES}/article#${fragment}`);
      expect(page.content).toContain("Tides are the rise");
      expect(page.notes).toEqual([expect.stringContaining("fragment")]);
    },
  );

  test("tells a repeated heading from the first", async () => {
    serve(
      "/twice",
      "text/html",
      '<h2 id="usage">Usage</h2><p>First.</p><h2 id="usage-1">Usage</h2><p>Second.</p>',
    );
    expect((await (await openReader(fixtures)).readOne(`${PAGES}/twice#usage-1`)).content).toBe(
      "## Usage\n\nSecond.",
    );
  });

  test.each(["banner", "story"])("#%s finds a headline that the page gives twice", async (fragment) => {
    const headlines = '<h1 id="banner">Tides</h1><h1 id="story">Tides</h1>';
    serve("/banner", "text/html", `<p>Sea.</p>${headlines}<p>They rise.</p>`);
    const page = await (await openReader(fixtures)).readOne(`${PAGES}/banner#${fragment}`);
    expect(page.content).toBe("# Tides\n\nThey rise.");
    expect(page.notes).toEqual([expect.stringContaining("Leave the fragment out")]);
  });

  test.each([
    ["id2", "## Usage\n\nSecond.\n\n- One\n- Two of them"],
    ["two", "- Two of them"],
    ["last", "- Two of them"],
  ])("#%s leads to the element with that id, and says so", async (fragment, content) => {
    const list = '<ul><li>One<li id="two"><a name="user-content-last">Two</a> of them</ul>';
    serve(
      "/ids",
      "text/html",
      `<h2 id="id1">Usage</h2><p>First.</p><h2 id="id2">Usage</h2><p>Second.</p>${list}`,
    );
    expect(await (await openReader(fixtures)).readOne(`${PAGES}/ids#${fragment}`)).toMatchObject({
      content,
      notes: [expect.stringContaining("Leave the fragment out")],
    });
  });

  test("leads to a line of a source file", async () => {
    serve("/a.py", "text/plain", "a = 1\n\nb = 2\nc = 3");
    const { readOne } = await openReader(fixtures);
    expect((await readOne(`${PAGES}/a.py#L3-L4`)).content).toMatch(/^b = 2\nc = 3/);
    expect((await readOne(`${PAGES}/a.py#L5`)).content).toMatch(/^```py\na = 1/);
  });

  test("yields to offset, section and query", async () => {
    const { readOne } = await openReader(fixtures);
    const url = `${PAGES}/long#part-2`;
    expect((await readOne({ url, offset: 15_000 })).content).toBe(
      (await readOne({ url: `${PAGES}/long`, offset: 15_000 })).content,
    );
    expect((await readOne({ url, section: "Security" })).content).toMatch(/^## Security/);
    expect((await readOne(url, { query: "troubleshooting", max_chars: 1000 })).content).toContain(
      "Paragraph 8.",
    );
  });

  test("still counts when offset is 0, which models send for none", async () => {
    const { content } = await (await openReader(fixtures)).readOne({
      url: `${PAGES}/long#part-2`,
      offset: 0,
    });
    expect(content).toMatch(/^## Background/);
  });
});

describe("where a page leads", () => {
  test("a full page that tries to open an app is read as it is", async () => {
    serve("/a", "text/html", `${refreshHtml("tides://open")}<p>${"The sea rises and falls. ".repeat(80)}`);
    expect((await (await openReader(fixtures)).readOne(`${PAGES}/a`)).content).toContain("The sea rises");
  });

  test("a challenge that poses as an outage is blocked", async () => {
    fixtures.use(http.get(`${PAGES}/a`, () => HttpResponse.html(wallHtml, { status: 503 })));
    expect((await (await openReader(fixtures)).readOne(`${PAGES}/a`)).error_code).toBe("blocked");
  });

  test("a meta refresh is followed", async () => {
    const page = await (await openReader(fixtures)).readOne(`${PAGES}/refresh`);
    expect(page).toMatchObject({ title: "How tides work", final_url: `${PAGES}/article` });
  });

  test("a loop of meta refreshes ends", async () => {
    serve("/a", "text/html", refreshHtml("/b"));
    serve("/b", "text/html", refreshHtml("/a"));
    expect((await (await openReader(fixtures)).readOne(`${PAGES}/a`)).error_code).toBe("http_error");
    expect(paths()).toHaveLength(6);
  });

  test.each([
    [`${fixtures.origin}/inside`, "private_address"],
    ["file:///notes.txt", "invalid_input"],
  ])("a meta refresh cannot lead past the guard (%#)", async (target, code) => {
    serve("/a", "text/html", refreshHtml(target));
    expect((await (await openReader(fixtures)).readOne(`${PAGES}/a`)).error_code).toBe(code);
    expect(paths()).toEqual(["/a"]);
  });

  test.each(["article", "redirect", "refresh"])("robots.txt is obeyed on request, for /%s", async (path) => {
    serve("/robots.txt", "text/plain", "User-agent: *\nDisallow: /article");
    const { readOne } = await openReader(fixtures, { SEARCH_RESPECT_ROBOTS: "true" });
    expect((await readOne(`${PAGES}/${path}`)).error_code).toBe("blocked");
    expect(paths()).not.toContain("/article");
  });
});

describe("refusals", () => {
  test("a film is refused without waiting for its body", async () => {
    const endless = new ReadableStream({ start: (stream) => stream.enqueue(new Uint8Array(8)) });
    fixtures.use(
      http.get(
        `${PAGES}/film`,
        () => new HttpResponse(endless, { headers: { "content-type": "video/mp4" } }),
      ),
    );
    expect((await (await openReader(fixtures)).readOne(`${PAGES}/film`)).error_code).toBe("unsupported_type");
  });

  test.each([
    [202, { "x-amzn-waf-action": "challenge" }],
    [503, { "cf-mitigated": "challenge" }],
  ])("a challenge marked in the headers is blocked, under status %i", async (status, headers) => {
    fixtures.use(http.get(`${PAGES}/guarded`, () => new HttpResponse("Wait", { status, headers })));
    expect((await (await openReader(fixtures)).readOne(`${PAGES}/guarded`)).error_code).toBe("blocked");
  });

  test("pages that together pass the budget of bytes in flight are all read", async () => {
    serve("/big", "text/html", `${articleHtml}<!--${"x".repeat(6 * 2 ** 20)}-->`);
    const picks = Array.from({ length: 8 }, (_, index) => `${PAGES}/big?${index}`);
    const { pages } = await (await openReader(fixtures)).reader.read({ picks }, {});
    expect(pages.map(({ title }) => title)).toEqual(picks.map(() => "How tides work"));
  });
});
