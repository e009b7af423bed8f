import { afterEach, describe, expect, test, vi } from "vitest";
import {
  anyChapter,
  chapters,
  FACT,
  HOST,
  html,
  LINKED,
  link,
  list,
  prose,
  ROOT,
  redirect,
  status,
  TIDES,
  useManuals,
} from "../../../fixtures/pages/manual.js";

const { fixtures, open, paths } = await useManuals();
afterEach(() => vi.useRealTimers());

describe("a crawl", () => {
  test("stays under the folder, also when a page redirects or refreshes", async () => {
    const targets = [
      "/v1/p.html",
      "/v2-fr/p.html",
      "https://other.example/v2/p.html",
      "..%2Fv1/p.html",
      "out",
      "away",
      "meta",
      "big.zip",
    ];
    const { ask } = await open({
      "/v2/": prose("Pilot", list(...targets.map((href) => link(href, "slack_window")))),
      "/v2/out": redirect("/v1/p.html"),
      "/v2/away": redirect("https://other.example/v2/p.html"),
      "/v2/meta": html("", "", '<meta http-equiv="refresh" content="0;url=/v1/p.html">'),
    });
    await ask();
    expect(paths()).toEqual(expect.arrayContaining(["/v2/out", "/v2/away", "/v2/meta"]));
    expect(paths().filter((path) => /p\.html|zip/.test(path))).toEqual([]);
  });

  test("obeys robots.txt with the setting off, for redirects, indexes and cached pages too", async () => {
    const { ask, read } = await open({
      "/robots.txt": "User-agent: *\nDisallow: /v2/p7\nDisallow: /*.xml",
      "/v2/": prose("Pilot", list(link("p7.html", "slack_window"), link("moved", "slack_window"))),
      "/v2/moved": redirect("/v2/p7.html?again"),
      "/v2/p7.html": TIDES,
    });
    await read({ picks: [`${ROOT}p7.html`] });
    fixtures.requests.length = 0;
    const page = await ask();
    expect(page.content).not.toContain("40 minutes");
    expect(page.notes).toContain("Its robots.txt forbids 2 pages that would have been read.");
    expect(paths().filter((path) => /p7|xml/.test(path))).toEqual([]);
  });

  test.each([["User-agent: *\nDisallow: /"], [status(503)]])(
    "asks nothing more of a site that is closed: %#",
    async (robots) => {
      const { ask } = await open({ ...LINKED, "/robots.txt": robots });
      expect(await ask()).toMatchObject({
        error_code: "blocked",
        next_step: expect.stringContaining("always obeys"),
      });
      expect(paths()).toEqual(["/robots.txt"]);
    },
  );

  test.each([401, 403, 429, 503])("stops at a refusal with %i, and gives what it has", async (code) => {
    const { ask } = await open(
      { "/v2/": prose("Pilot", "The slack_window is short.", list(...chapters(40))) },
      ({ pathname }) => (pathname.endsWith(".html") ? status(code) : undefined),
    );
    const page = await ask();
    expect(page.content).toContain("is short");
    expect(page.notes.join(" ")).toContain(`no more were sent: manual.example answered HTTP ${code}`);
    expect(paths().filter((path) => path.endsWith(".html")).length).toBeLessThanOrEqual(4);
  });

  test("does not take 403 at a guessed address for a refusal", async () => {
    const { ask } = await open(LINKED, (url) => anyChapter(url) ?? status(403));
    expect((await ask()).content).toContain(FACT);
  });

  test("makes 30 requests at most, four at a time, in a calendar whose every page redirects", async () => {
    let [running, most, counted] = [0, 0, 0];
    const days = (from) =>
      list(...[1, 2, 3, 4, 5].map((at) => link(`go?day=${from}${at}`, "window of the day")));
    const { ask } = await open({ "/v2/": prose("Pilot", days("")) }, ({ pathname, search }) => {
      if (pathname === "/v2/go") return redirect(`day${search}`);
      if (pathname !== "/v2/day") return undefined;
      return async () => {
        most = Math.max(most, ++running);
        await new Promise((resolve) => setTimeout(resolve, 20));
        running--;
        return new Response(prose(search, days(search.slice(5))), {
          headers: { "content-type": "text/html" },
        });
      };
    });
    const page = await ask({}, { onSiteRequest: () => counted++ });
    expect([paths().length, counted]).toEqual([30, 30]);
    expect(most).toBeLessThanOrEqual(4);
    expect(page.notes).toContain("A question makes at most 30 requests.");
  });

  test("gives what it has when the time is up, and claims no absence", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
    const { ask } = await open({
      ...LINKED,
      "/robots.txt": "User-agent: *\nCrawl-delay: 600",
      "/v2/": prose("Pilot", FACT, link("terms.html", "Index")),
    });
    const page = await ask(
      { query: `${FACT} zebra` },
      { onProgress: ({ done }) => done === 1 && setImmediate(() => vi.advanceTimersByTime(20_000)) },
    );
    expect(page.content).toContain(FACT);
    expect(page.notes.join(" ")).toMatch(/found in 20 s.*asks for 600 s between/);
    expect(page.missing_terms).toBeUndefined();
    expect(page.notes.join(" ")).toMatch(/"zebra"\. Not searched/);
    expect(paths()).toEqual(["/robots.txt", "/v2/"]);
  });

  test("reports progress that only rises, and hangs up when it is cancelled", async () => {
    const stop = new AbortController();
    const hang = () => new Promise<Response>(() => stop.abort(new Error("cancelled")));
    const { ask } = await open({ ...LINKED, "/v3/": hang }, anyChapter);
    const done: number[] = [];
    await ask(
      { picks: [ROOT, ROOT] },
      { onProgress: (progress) => done.push(progress.done / progress.total) },
    );
    expect(done.length).toBeGreaterThan(4);
    expect(done).toEqual([...new Set(done)].sort((one, other) => one - other));
    expect(done.at(-1)).toBe(1);
    await expect(ask({ picks: [`${HOST}/v3/`] }, { signal: stop.signal })).rejects.toThrow("cancelled");
    expect(paths().at(-1)).toBe("/v3/");
  });

  test("refuses more than five sites, a pick that is no web address, and a query without words", async () => {
    const { ask } = await open({});
    expect((await ask({ picks: Array(6).fill(ROOT) })).error).toContain("at most 5");
    expect((await ask({ picks: ["./manual"] })).error_code).toBe("invalid_input");
    expect((await ask({ query: "?!" })).error).toContain("no word");
    expect(paths()).toEqual([]);
  });
});
