import { once } from "node:events";
import { getResponse, HttpResponse, http } from "msw";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { backendHandlers, backends } from "../../fixtures/handlers.js";
import { startFixtureServer } from "../../fixtures/server.js";
import { SOURCE_IDS } from "../../src/contract/generated/spec.js";
import type { FailureCode, SourceId } from "../../src/contract/generated/types.js";
import { EVERY_SOURCE_SET_UP, searchTool } from "./search-support.js";

/** Gets the good reply, to spoil it or to send something else. */
type Fault = (good: { text: string; headers: Headers }, request: Request) => Response | Promise<Response>;

const BOT_WALL = `<!doctype html><html><head><title>Just a moment...</title></head>
<body><form id="challenge-form" action="/verify"></form></body></html>`;

const KEENABLE = { SEARCH_FALLBACKS: ["keenable" as const] };

const firstHalf = (text: string) => text.slice(0, text.length / 2);

/** The same content under other names: JSON keys, HTML classes and Atom entries. */
function renamed(text: string): string {
  if (/^\s*[[{]/.test(text)) return text.replace(/"(\w+)":/g, '"$1_v2":');
  if (text.startsWith("event:")) return text.replace(/"(\w+)":/g, '"$1_v2":');
  if (text.includes("<feed")) return text.replace(/<(\/?)entry>/g, "<$1item>");
  return text.replace(/\b(class|id)=(["'])[^"']*\2/g, '$1="v2"');
}

function breakingOff(text: string): ReadableStream {
  const chunks = [Buffer.from(text)];
  return new ReadableStream({
    async pull(controller) {
      const chunk = chunks.pop();
      if (chunk) return controller.enqueue(chunk);
      // The first half is on the wire by the next turn of the event loop.
      await new Promise(setImmediate);
      controller.error(new Error("Broken off"));
    },
  });
}

const hang: Fault = async (_, { signal }) => {
  await once(signal, "abort");
  return HttpResponse.error();
};

const FAULTS: [name: string, code: FailureCode, fault: Fault][] = [
  ["a reset", "unreachable", () => HttpResponse.error()],
  ["a 403", "blocked", () => HttpResponse.text("Forbidden", { status: 403 })],
  ["a 429", "rate_limited", () => HttpResponse.text("Too Many Requests", { status: 429 })],
  ["a 500", "http_error", () => HttpResponse.text("Internal Server Error", { status: 500 })],
  ["a bot wall with status 200", "blocked", () => HttpResponse.html(BOT_WALL)],
  ["half a body", "unparseable", ({ text, headers }) => new Response(firstHalf(text), { headers })],
  [
    "a body that breaks off",
    "unparseable",
    ({ text, headers }) => new Response(breakingOff(firstHalf(text)), { headers }),
  ],
  ["an empty body", "unparseable", ({ headers }) => new Response("", { headers })],
  ["changed markup", "unparseable", ({ text, headers }) => new Response(renamed(text), { headers })],
];

const fixtures = await startFixtureServer(backendHandlers);
afterAll(() => fixtures.close());
afterEach(() => {
  vi.useRealTimers();
  fixtures.reset();
});

/** Resolves when the source's backend first meets the fault. */
function afflict(source: SourceId, fault: Fault): Promise<void> {
  return new Promise((met) => {
    const { urls, results } = backends[source];
    const spoil = async ({ request }: { request: Request }) => {
      const good = (await getResponse(results, request)) as Response;
      const reply = fault({ text: await good.text(), headers: good.headers }, request);
      met();
      return reply;
    };
    fixtures.use(...urls.map((url) => http.all(url, spoil)));
  });
}

describe.each(SOURCE_IDS)("%s", (source) => {
  const others = (["wikipedia", "hackernews", "github"] as const).filter((id) => id !== source);
  const sources = [source, ...others];

  /** No one can answer in the source's place, so its own code shows. */
  function unaided(settings = {}) {
    if (source === "reddit" || source === "x") fixtures.use(...backends.searxng.empty);
    return searchTool(fixtures, { ...EVERY_SOURCE_SET_UP, SEARCH_FALLBACKS: ["none"], ...settings });
  }

  function expectOnlyFailure(output: Awaited<ReturnType<ReturnType<typeof searchTool>>>, code?: FailureCode) {
    expect(output.errors).toEqual(code ? { [source]: code } : {});
    expect(new Set(output.hits.flatMap((hit) => hit.sources))).toEqual(new Set(others));
    expect(output.isError).toBe(false);
  }

  test("gives hits of its own when it is well", async () => {
    const { hits, errors, notes = [] } = await unaided()({ sources: [source] });
    expect([errors, notes.filter((note) => note.includes("instead"))]).toEqual([{}, []]);
    expect(hits.length).toBeGreaterThan(0);
  });

  test("gives no error when it truly finds nothing", async () => {
    fixtures.use(...backends[source].empty);
    expectOnlyFailure(await unaided()({ sources }));
  });

  test.each(FAULTS)("reports %s as %s, and the other sources are unharmed", async (_, code, fault) => {
    afflict(source, fault);
    expectOnlyFailure(await unaided()({ sources }), code);
  });

  test("reports a hang as timeout, and the other sources are unharmed", async () => {
    // The clock stands still until the others have answered, however busy the machine is.
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
    const hanging = afflict(source, hang);
    const onProgress = async ({ done }: { done: number }) => {
      if (done !== others.length) return;
      await hanging;
      await vi.advanceTimersByTimeAsync(30_000);
    };
    expectOnlyFailure(await unaided({ SEARCH_TIMEOUT_MS: 10_000 })({ sources }, { onProgress }), "timeout");
  });
});

describe.each([
  ["duckduckgo", "keenable"],
  ["reddit", "duckduckgo"],
  ["x", "duckduckgo"],
] as const)("with a fallback listed, %s is answered for by %s", (source, via) => {
  test.each(FAULTS)("after %s", async (_, __, fault) => {
    afflict(source, fault);
    const search = searchTool(fixtures, {
      X_NITTER_INSTANCE: EVERY_SOURCE_SET_UP.X_NITTER_INSTANCE,
      ...KEENABLE,
    });
    const { hits, errors, notes } = await search({ sources: [source] });
    expect([errors, new Set(hits.map(({ extra }) => extra.via))]).toEqual([{}, new Set([via])]);
    expect(notes).toEqual([expect.stringMatching(new RegExp(`^${source}: .+ instead\\.$`))]);
  });
});

describe("a default search, with Reddit shut and no Nitter", () => {
  const HTML_URL = "https://html.duckduckgo.com/html/";
  const duckduckgoHosts = () =>
    fixtures.requests
      .map(({ url }) => url.hostname.split(".")[0])
      .filter((name) => name === "html" || name === "lite");

  /** The clock stands still, so a busy machine cannot make a straggler of a source. */
  function defaultSearch(settings = {}) {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
    fixtures.use(...backends.reddit.refusal);
    const search = searchTool(fixtures, settings);
    return async (input = {}) => {
      const output = await search(input);
      const via = Object.fromEntries(output.hits.map(({ source, extra }) => [source, extra.via]));
      return { ...output, via };
    };
  }

  test("sends DuckDuckGo one request and the stand-ins to a listed Keenable, and its repeat sends nothing", async () => {
    const search = defaultSearch(KEENABLE);
    const first = await search();
    expect(first.errors).toEqual({});
    expect(first.via).toMatchObject({ duckduckgo: undefined, reddit: "keenable", x: "keenable" });
    expect(duckduckgoHosts()).toEqual(["html"]);
    expect(fixtures.requests).toHaveLength(8);
    expect((await search()).results).toEqual(first.results);
    expect(fixtures.requests).toHaveLength(8);
  });

  test("asks Lite when the HTML host is walled", async () => {
    fixtures.use(http.all(HTML_URL, () => HttpResponse.html(BOT_WALL)));
    const { via, errors } = await defaultSearch()();
    expect(duckduckgoHosts()).toEqual(["html", "lite"]);
    expect(via).toHaveProperty("duckduckgo", undefined);
    expect(errors).not.toHaveProperty("duckduckgo");
  });

  test("uses a fallback when both hosts are walled, and then leaves them alone", async () => {
    fixtures.use(...backends.duckduckgo.refusal);
    const search = defaultSearch(KEENABLE);
    expect((await search()).via.duckduckgo).toBe("keenable");
    await vi.advanceTimersByTimeAsync(9 * 60_000);
    const later = await search({ query: "sqlite log" });
    expect(later.via.duckduckgo).toBe("keenable");
    expect(later.notes).toEqual([expect.stringMatching(/^duckduckgo \(blocked\): results from Keenable\./)]);
    expect(duckduckgoHosts()).toEqual(["html", "lite"]);
  });

  test("reports neither as failed when the query names another site", async () => {
    const search = defaultSearch();
    await search();
    await vi.advanceTimersByTimeAsync(60_000);
    const { errors, notes } = await search({ query: "site:sqlite.org wal" });
    expect(errors).toEqual({});
    expect(notes?.join()).toContain(
      "Not asked, as the search is for other sites: web, wikipedia, arxiv, reddit, x.",
    );
  });

  test("keeps to two requests for a later page", async () => {
    const { hits } = await defaultSearch({ SEARCH_SOURCES: ["duckduckgo"] })({ page: 2 });
    expect(hits.map(({ id }) => id).sort()).toEqual(["ddg-web-8", "ddg-web-9"]);
    expect(duckduckgoHosts()).toEqual(["html", "html"]);
  });

  test("goes on to a second page with no errors and one more request", async () => {
    const search = defaultSearch();
    await search();
    await vi.advanceTimersByTimeAsync(5000);
    expect((await search({ page: 2 })).errors).toEqual({});
    expect(duckduckgoHosts()).toHaveLength(2);
  });

  test("is an error, with an entry for each source that is set up, when every connection is reset", async () => {
    const search = defaultSearch();
    fixtures.use(http.all("*", () => HttpResponse.error()));
    const { isError, results, errors } = await search();
    expect([isError, results.length]).toEqual([true, 6]);
    expect(errors).toMatchObject({ duckduckgo: "unreachable", reddit: "unreachable" });
  });

  test.each([{ query: "site:sqlite.org wal" }, { page: 2 }, { query: "?!" }])(
    "is still an error then for %o, which some sources are not asked",
    async (input) => {
      const search = defaultSearch();
      fixtures.use(http.all("*", () => HttpResponse.error()));
      expect((await search(input)).isError).toBe(true);
    },
  );
});
