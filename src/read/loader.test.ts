import { http } from "msw";
import { afterEach, describe, expect, test, vi } from "vitest";
import { serve } from "../../fixtures/network.js";
import {
  FACT,
  HOST,
  html,
  link,
  prose,
  ROOT,
  redirect,
  status,
  TIDES,
  useManuals,
} from "../../fixtures/pages/manual.js";
import { openReader } from "../../fixtures/pages/reader.js";
import { PICKER_ID } from "../text/picker-marks.js";

const { fixtures, open, paths } = await useManuals();
afterEach(() => vi.useRealTimers());

/** A reply that is held back until `release` is called. */
function held(answer: () => Response) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  return { release, file: () => released.then(answer) };
}

const asked = (path: string, times = 1) =>
  vi.waitFor(() => expect(paths().filter((each) => each === path)).toHaveLength(times), 10_000);

describe("two scopes of one address at once", () => {
  const both = async (file: string, scopes: string[]) => {
    const { read } = await open({ "/v2/": file });
    const pages = await Promise.all(scopes.map((scope) => read({ picks: [ROOT], scope })));
    expect(paths()).toEqual(["/v2/"]);
    return Object.fromEntries(scopes.map((scope, at) => [scope, pages[at]]));
  };
  const ORDERS = [
    ["links", "main"],
    ["main", "links"],
  ];

  test.each(ORDERS)("%s and %s: a page without links still has its text", async (...scopes) => {
    const { main, links } = await both(TIDES, scopes);
    expect(main.content).toContain(FACT);
    expect(links.error).toContain("no links");
  });

  test.each(ORDERS)("%s and %s: a shell still has its menu, which is not its text", async (...scopes) => {
    const shell = `<!doctype html><nav>${link("/fees", "Fees")}</nav><div id="root"></div><script src="a.js"></script>`;
    const { main, links } = await both(shell, scopes);
    expect(main.error_code).toBe("needs_javascript");
    expect(links).toMatchObject({
      content: `- [Fees](${HOST}/fees)`,
      notes: [expect.stringContaining("only what it shows without them")],
    });
  });
});

test("the links of a page without main text keep its title and the note on its download, and are cached", async () => {
  const shell = `<title>Harbour</title><nav>${link("/fees", "Fees")}</nav><div id="root"></div><script src="a.js"></script>`;
  const headers = { "content-type": "text/html", "content-range": "bytes 0-99/9000" };
  const { read } = await open({ "/v2/": () => new Response(shell, { status: 206, headers }) });
  for (const _read of [1, 2]) {
    const { title, notes } = await read({ picks: [ROOT], scope: "links" });
    expect([title, notes[0]]).toEqual(["Harbour", expect.stringContaining("ended early")]);
  }
  expect(paths()).toEqual(["/v2/"]);
});

test("another scope leaves the cache with the page that it was made from", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  fixtures.use(http.get(ROOT, () => new Response(prose("Pilot", link("/fees", "Fees")))));
  const { readOne } = await openReader(fixtures, { SEARCH_CACHE_SECONDS: "100" });
  for (const scope of ["main", "links", "links"] as const) {
    await readOne(ROOT, { scope });
    vi.setSystemTime(Date.now() + 60_000);
  }
  expect(paths()).toHaveLength(2);
});

describe("an ordinary pick beside a site question", () => {
  const front = prose("Pilot", link("p7.html", "slack_window"));

  test.each([
    ["leads out of the site", () => Response.redirect(`${HOST}/v1/p7.html`)],
    ["leads where robots.txt forbids", () => Response.redirect(`${ROOT}closed`)],
  ])("is read by its own rules when the page %s", async (_name, answer) => {
    const { file, release } = held(answer);
    const { ask, read } = await open({
      "/robots.txt": "User-agent: *\nDisallow: /v2/closed",
      "/v2/": front,
      "/v2/p7.html": file,
      "/v1/p7.html": TIDES,
      "/v2/closed": TIDES,
    });
    const question = ask();
    await asked("/v2/p7.html");
    const pick = read({ picks: [`${ROOT}p7.html`] });
    release();
    expect((await pick).content).toContain(FACT);
    expect((await question).content).not.toContain(FACT);
  });

  const forum = {
    "/t/tides/7": html("Tides", `<p>${FACT}</p>`, '<meta name="generator" content="Discourse 3.4">'),
    "/t/7.json": JSON.stringify({
      id: 7,
      title: "Tides",
      posts_count: 1,
      post_stream: {
        stream: [1],
        posts: [{ id: 1, post_number: 1, username: "sample", cooked: "<p>From the API.</p>" }],
      },
    }),
  };

  test("reads a Discourse topic from its API, and the question cites no offset in it", async () => {
    const { ask, read } = await open({ ...forum, "/": prose("Forum", link("/t/tides/7", "slack_window")) });
    const { content, passages } = await ask({ picks: [`${HOST}/`] });
    expect(content).toContain(FACT);
    expect((await read({ picks: [`${HOST}/t/tides/7`] })).content).toContain("From the API.");
    expect(passages.filter(({ url }) => url.includes("/t/")).map(({ offset }) => offset)).toEqual([0]);
  });

  test("leaves its page for the question, which still keeps to its folder", async () => {
    const { ask, read } = await open({
      "/v2/": prose("Pilot", link("p7.html", "slack_window"), link("out", "slack_window")),
      "/v2/p7.html": TIDES,
      "/v2/out": redirect("/v1/p7.html"),
      "/v1/p7.html": prose("Old", "The default of slack_window was 9 minutes."),
    });
    await read({ picks: [`${ROOT}p7.html`, `${ROOT}out`] });
    fixtures.requests.length = 0;
    const { content } = await ask();
    expect(content).toContain(FACT);
    expect(content).not.toContain("9 minutes");
    expect(paths().filter((path) => /p7|out/.test(path))).toEqual([]);
  });
});

test("an empty 200 is downloaded once", async () => {
  const { read } = await open({ "/v2/": status(200, { "content-type": "text/html" }) });
  expect((await read({ picks: [ROOT] })).error_code).toBe("no_content");
  expect(paths()).toEqual(["/v2/"]);
});

test("one caller's twenty hanging picks at a host hold up no other caller there", async () => {
  const { port, requests } = await serve(({ url }, response) => url === "/calm" && response.end("Calm."));
  const { reader } = await openReader({ fixturePort: () => port });
  const cancel = new AbortController();
  const picks = Array.from({ length: 20 }, (_, at) => `${HOST}/${at}`);
  const hanging = reader.read({ picks }, { caller: "one", signal: cancel.signal }).catch(String);
  await vi.waitFor(() => expect(requests.length).toBeGreaterThan(1), 10_000);
  // No time passes, so none of the twenty can make way by timing out.
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const { pages } = await reader.read({ picks: [`${HOST}/calm`] }, { caller: "other" });
  expect(pages[0].content).toBe("Calm.");
  cancel.abort();
  await hanging;
}, 15_000);

test("the picker's own pick is told what a person can use, and a model's also how to call the tool", async () => {
  const { read } = await open({ "/v2/": TIDES });
  const notesFor = async (id) => (await read({ picks: [{ id, url: `${ROOT}#nowhere` }] })).notes;
  expect(await notesFor("web-1")).toEqual([expect.stringContaining("fragment")]);
  expect(await notesFor(PICKER_ID)).toBeUndefined();
});
