import { http } from "msw";
import { afterEach, describe, expect, test, vi } from "vitest";
import { failureOf, testNetwork, testSite } from "../../../fixtures/network.js";
import {
  FACT,
  HOST,
  link,
  prose,
  ROOT,
  redirect,
  status,
  TIDES,
  useManuals,
} from "../../../fixtures/pages/manual.js";
import { createCache } from "../cache.js";
import { pickPolicy } from "./policy.js";
import { createPoliteness } from "./politeness.js";

const { fixtures, open, paths } = await useManuals();
afterEach(() => vi.useRealTimers());

describe("Crawl-delay", () => {
  const DELAY_MS = 100;

  test.each([
    ["one call", [{ picks: ["a", "b", "c"] }]],
    [
      "two callers",
      [
        { picks: ["a", "b"], caller: "one" },
        { picks: ["c"], caller: "other" },
      ],
    ],
  ])("spaces all requests of the questions of %s, redirects included", async (_name, calls) => {
    const times: number[] = [];
    const { ask } = await open({ "/robots.txt": `User-agent: *\nCrawl-delay: ${DELAY_MS / 1000}` }, (url) => {
      times.push(performance.now());
      if (url.pathname.endsWith("/go")) return redirect("p7.html");
      if (url.pathname.endsWith("/")) return prose("Pilot", link("go", "slack_window"));
      return url.pathname.endsWith("p7.html") ? TIDES : undefined;
    });
    const pages = await Promise.all(
      calls.map(({ picks, caller }) => ask({ picks: picks.map((name) => `${HOST}/${name}/`) }, { caller })),
    );
    for (const { content } of pages) expect(content).toContain(FACT);
    // The server sees the first request of a connection late, so the whole span is what can be relied on.
    expect(times.length).toBeGreaterThanOrEqual(9);
    expect(times.at(-1) - times[1]).toBeGreaterThan((times.length - 3) * DELAY_MS);
  });

  test("does not let one caller's hanging picks hold up another's question", async () => {
    const hang = () => new Promise(() => {});
    const { ask, read } = await open({
      "/robots.txt": "User-agent: *\nCrawl-delay: 0.01",
      "/v2/": TIDES,
      "/v3/": TIDES,
      "/a": hang,
      "/b": hang,
    });
    await ask({}, { caller: "one" });
    const cancel = new AbortController();
    const call = { caller: "one", signal: cancel.signal };
    const hanging = [read({ picks: [`${HOST}/a`, `${HOST}/b`] }, call)];
    await vi.waitFor(() => expect(paths()).toEqual(expect.arrayContaining(["/a", "/b"])), 10_000);
    // No time passes for the deadlines, so nothing can make way by timing out.
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    hanging.push(ask({ picks: [`${HOST}/v3/`] }, call));
    expect((await ask({}, { caller: "other" })).content).toContain(FACT);
    cancel.abort();
    await Promise.allSettled(hanging);
  });

  test("is named when it leaves a later question no turn", async () => {
    const { ask } = await open({ "/robots.txt": "User-agent: *\nCrawl-delay: 600", "/v2/": TIDES });
    await ask();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const later = ask({ picks: [`${HOST}/v3/`] });
    await vi.waitFor(() => expect(vi.getTimerCount()).toBeGreaterThan(1));
    await vi.advanceTimersByTimeAsync(20_000);
    expect(await later).toMatchObject({ error_code: "timeout", error: expect.stringContaining("600 s") });
    expect(paths()).not.toContain("/v3/");
  });
});

describe("a refusal", () => {
  const site = (refusal) => ({
    "/v2/": prose("Pilot", "The slack_window is short.", link("p7.html", "slack_window default")),
    "/v2/p7.html": refusal,
    "/v3/": TIDES,
  });

  test.each([
    ["429", status(429), 180],
    ["429 with Retry-After", status(429, { "retry-after": "600" }), 600],
    ["503", status(503), 180],
    ["a bot wall", status(403, { "cf-mitigated": "challenge" }), 180],
  ])(
    "by %s closes the origin to later questions, until its time has passed",
    async (_name, file, seconds) => {
      vi.useFakeTimers({ toFake: ["Date"] });
      const { ask } = await open(site(file));
      await ask();
      fixtures.requests.length = 0;
      const again = await ask();
      expect(again.content).toContain("is short");
      expect(again.notes.join(" ")).toMatch(/refused a request.*left alone for another/);
      vi.setSystemTime(Date.now() + (seconds - 1) * 1000);
      expect((await ask({ picks: [`${HOST}/v3/`] })).error).toContain("left alone for another 1 s");
      expect(paths()).toEqual([]);
      vi.setSystemTime(Date.now() + 2000);
      expect((await ask({ picks: [`${HOST}/v3/`] })).content).toContain(FACT);
    },
  );

  test("by a plain 403 closes only its page", async () => {
    const { ask } = await open(site(status(403)));
    await ask();
    await ask();
    expect(paths().filter((path) => path === "/v2/p7.html")).toHaveLength(1);
    expect((await ask({ picks: [`${HOST}/v3/`] })).content).toContain(FACT);
  });

  test("by a 429 is not shortened by a 403 that comes after it", async () => {
    const late = () => new Promise((resolve) => setTimeout(resolve, 50, new Response("", { status: 403 })));
    const { ask } = await open({
      "/v2/": prose("Pilot", link("a.html", "slack_window"), link("b.html", "slack_window")),
      "/v2/a.html": status(429, { "retry-after": "3600" }),
      "/v2/b.html": late,
    });
    await ask();
    expect((await ask({ picks: [`${HOST}/v3/`] })).error).toContain("left alone for another 60 min");
  });

  test("by another origin's robots.txt does not close the origin that led there", async () => {
    const { ask } = await open({ "/moved/": redirect("https://other.example/"), "/v3/": TIDES });
    fixtures.use(http.get("https://other.example/robots.txt", () => new Response("", { status: 503 })));
    await ask({ picks: [`${HOST}/moved/`] });
    expect((await ask({ picks: [`${HOST}/v3/`] })).content).toContain(FACT);
  });

  test("is told to both of two questions that shared the request", async () => {
    const { ask } = await open(site(status(401)));
    for (const { notes } of await Promise.all([ask(), ask()]))
      expect(notes.join()).toContain("refused a request");
  });

  test("binds no ordinary pick, and no other caller", async () => {
    const { ask, read } = await open(site(status(429)));
    await ask({}, { caller: "one" });
    expect((await ask({ picks: [`${HOST}/v3/`] }, { caller: "other" })).content).toContain(FACT);
    expect((await read({ picks: [`${HOST}/v3/`] }, { caller: "one" })).content).toContain(FACT);
  });

  test("by 401 is forgotten, since the next question may bring a login", async () => {
    const { ask } = await open({ "/v2/": status(401) });
    await ask();
    await ask({ picks: [ROOT.replace("//", "//me:secret@")] });
    expect(paths().filter((path) => path === "/v2/")).toHaveLength(2);
  });
});

describe("robots.txt", () => {
  const SITE = "https://site.example";

  function checkOver(network) {
    const { check } = createPoliteness(network, createCache(0));
    return (url) => check(new URL(url), pickPolicy({ respectRobots: true }), new AbortController().signal);
  }

  async function siteWithRobots(status: number, body: string) {
    const { network, requests } = await testSite((_request, response) =>
      response.writeHead(status).end(body),
    );
    return { check: checkOver(network), requests };
  }

  test("a forbidden page is blocked, and a site's file is fetched once", async () => {
    const { check, requests } = await siteWithRobots(
      200,
      "\uFEFFUSER-AGENT : *\r\nDisallow: /private # why\r\n",
    );
    await Promise.all([check(`${SITE}/a`), check(`${SITE}/b`)]);
    expect(await failureOf(check(`${SITE}/private/c?q=1`))).toMatchObject({
      code: "blocked",
      message: "The robots.txt of site.example forbids this page.",
    });
    expect(requests.map(({ url }) => url)).toEqual(["/robots.txt"]);
  });

  test.each([401, 403, 404])("a file that answers %i forbids nothing", async (status) => {
    const { check } = await siteWithRobots(status, "User-agent: *\nDisallow: /");
    await expect(check(`${SITE}/a`)).resolves.toBeUndefined();
  });

  test.each([429, 503])(
    "a file that answers %i forbids everything, and is asked for again",
    async (status) => {
      const { check, requests } = await siteWithRobots(status, "");
      for (const path of ["/a", "/b"]) expect((await failureOf(check(SITE + path))).code).toBe("blocked");
      expect(requests).toHaveLength(2);
    },
  );

  test.each([
    ["http://10.0.0.1/a", "private_address"],
    ["https://nowhere.example/a", "unreachable"],
  ])("%s fails as it would without the check", async (url, code) => {
    expect((await failureOf(checkOver(testNetwork().network)(url))).code).toBe(code);
  });
});
