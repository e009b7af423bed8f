// GitHub's replies here are constructed.
import { HttpResponse, http } from "msw";
import { describe, expect, test } from "vitest";
import {
  type Files,
  repositoryHandlers,
  type ServedRepository,
} from "../../../../fixtures/github/repository.js";
import { openReader } from "../../../../fixtures/pages/reader.js";
import { sitesBench } from "../../../../fixtures/pages/sites-bench.js";

const { fixtures, serve, asked } = await sitesBench();
const HOME = "https://github.com/acme/kiln";
const API = "https://api.github.com/repos/acme/kiln";
const RAW = "https://raw.githubusercontent.com/acme/kiln";
const TOKEN = { GITHUB_TOKEN: "secret" };
const RATE = "What is the default cooling rate?";

const cooling = (rate: number) =>
  `# Cooling\n\nLet it rest.\n\n## Rates & limits\n\nThe default cooling rate is ${rate} degrees an hour.\n`;
const numbered = (count: number, name: (at: number) => string, text: string): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [name(at), `${text} ${at}\n`]));

const FILES: Files = {
  "README.md": "[![Build](b.svg)](ci)\n\n# Kiln\n\nIt fires pots. For broken pots see [this](docs/p7.md).\n",
  "docs/cooling.md": cooling(40),
  "docs/p7.md": "# Seven\n\nBroken pots are mended with lacquer.\n",
  "docs/glaze.rst":
    "Glaze\n=====\n\nMixing it\n~~~~~~~~~\n\nStir the ``frit`` into water::\n\n   kiln mix --frit 3\n\nDrying\n~~~~~~\n\nWait a day.\n",
  "src/kiln/oven.py":
    'import os\n\f\nclass Oven:\n    """Holds pots."""\n\n    def open_door(self):\n        return os.name\n\n    # Never above the cone.\n    def peak_heat(self, cone):\n        return cone * 111\n',
  "src/timer.cxx": "\n\n// Counts down.\nint soakMinutes(int cone) {\n  return cone + 17;\n}\n",
  "vendor/other/cooling.md": cooling(1),
  "docs/cooling.min.js": "var defaultCoolingRate=2",
  "cooling.lock": "default cooling rate = 3\n",
  "docs/cooling.png": new Uint8Array([0x89, 0, 1]),
};

function host(files: Files = FILES, more: Partial<ServedRepository> = {}) {
  fixtures.use(...repositoryHandlers({ name: "acme/kiln", refs: { trunk: files }, ...more }));
}
async function ask(url: string, query?: string, settings = {}, input = {}) {
  return (await openReader(fixtures, settings)).readOne(url, { scope: "site", query, ...input });
}
const apiRequests = () => asked().filter((address) => address.startsWith("api.github.com"));
const notesOf = (page: { notes?: string[] }) => page.notes?.join("\n");

describe("a question", () => {
  test.each([
    HOME,
    "github.com/acme/kiln/",
    "www.github.com/acme/kiln.git",
    `${HOME}?tab=readme-ov-file#readme`,
  ])("to %s is answered from its files, and from no web page or file that is passed over", async (url) => {
    host();
    const page = await ask(url, RATE);
    expect(page.content).toContain("## Rates & limits\n\nThe default cooling rate is 40 degrees");
    expect(page.passages?.[0].url).toBe(`${HOME}/blob/trunk/docs/cooling.md#rates--limits`);
    expect(apiRequests()).toHaveLength(2);
    expect(
      asked().filter((address) => /^github\.com|vendor|\.min\.|\.lock|\.png|robots/.test(address)),
    ).toEqual([]);
    expect(notesOf(page)).toContain(`with ${asked().length} requests, 2 of them to GitHub's API`);
  });

  test("reuses the list and the files", async () => {
    host();
    const { readOne } = await openReader(fixtures);
    await readOne(HOME, { scope: "site", query: RATE });
    const before = asked().length;
    expect((await readOne(`${HOME}/tree/trunk/docs`, { scope: "site", query: "lacquer" })).content).toContain(
      "mended",
    );
    expect((await readOne(`${HOME}/blob/trunk/docs/cooling.md`)).content).toContain("40 degrees");
    expect(asked()).toHaveLength(before);
  });

  test("makes 30 requests at most, and counts each against a caller", async () => {
    host({ ...FILES, ...numbered(200, (at) => `docs/page${at}.md`, "Nothing") });
    const { reader } = await openReader(fixtures);
    let counted = 0;
    const input = { picks: [HOME], scope: "site" as const, query: "porcelain translucency" };
    const { pages } = await reader.read(input, { caller: "one", onSiteRequest: () => counted++ });
    expect([asked().length, counted]).toEqual([30, 30]);
    expect(pages[0].missing_terms).toEqual(["porcelain", "translucency"]);
    expect(notesOf(pages[0])).toContain("at most 30 requests");
  });

  test.each([
    ["what the README links to", "How are broken pots repaired?", undefined, "lacquer"],
    ["likely words", "How do I prepare the shiny coat?", ["glaze", "frit"], "kiln mix"],
  ])("chooses among many files by %s", async (_name, query, likely_words, answer) => {
    host({ ...numbered(200, (at) => `docs/${at.toString(26)}x.md`, "Nothing. ".repeat(500)), ...FILES });
    expect((await ask(HOME, query, {}, { likely_words })).content).toContain(answer);
  });

  test("keeps the structure of reStructuredText", async () => {
    host();
    const page = await ask(HOME, "stir frit");
    expect(page.content).toContain(
      "## Mixing it\n\n\nStir the `frit` into water:\n```\nkiln mix --frit 3\n```",
    );
    expect(page.passages?.[0].url).toBe(`${HOME}/blob/trunk/docs/glaze.rst#mixing-it`);
  });

  test("cites the second heading of a name, and lines where there is no heading", async () => {
    host({ "README.md": "\n\nSlip is wet clay.\n\n# Use\n\nOne.\n\n# Use\n\nBisque comes first.\n" });
    expect((await ask(HOME, "bisque")).passages?.[0].url).toBe(`${HOME}/blob/trunk/README.md#use-1`);
    expect((await ask(HOME, "wet clay")).passages?.[0].url).toBe(`${HOME}/blob/trunk/README.md?plain=1#L3`);
  });

  test.each([
    ["<h2>Use</h2>\n\nOne.\n\n## Use", "#use-1"],
    ["> ## Use\n> One.\n\n## Use", "#use-1"],
    ["<!--\n## Use\n\n<h2>Use</h2>\n-->\n\n## Use", "#use"],
    ["```\n<!--\n<h2>Use</h2>\n```\n\n## Use", "#use"],
    ["## Use\n\n## Use\n\n## Use 1", "#use-1-1"],
    ["## Use\n\n## Use  it", "?plain=1#L"],
  ])("cites what is under %j as GitHub numbers it", async (above, place) => {
    host({ "README.md": `${above}\n\nBisque comes first.\n` });
    const url = (await ask(HOME, "bisque")).passages?.[0].url;
    expect(url?.replace(/(?<=#L).*/, "")).toBe(`${HOME}/blob/trunk/README.md${place}`);
  });

  test.each([
    ["Oven.peak_heat", "src/kiln/oven.py", "cone * 111"],
    ["Oven#peak_heat", "src/kiln/oven.py", "cone * 111"],
    ["`Oven::peak_heat(cone)`", "src/kiln/oven.py", "cone * 111"],
    ["What does soakMinutes return?", "src/timer.cxx", "cone + 17"],
    ["soak minutes", "src/timer.cxx", "cone + 17"],
  ])("about %s finds the definition, at lines and an offset that hold it", async (query, path, code) => {
    host({ ...FILES, "docs/use.md": "Call `peak_heat` and `soakMinutes`.\n" });
    const page = await ask(HOME, query);
    expect(page.content).toContain(code);
    expect(page.missing_terms).toBeUndefined();
    const { url = "", offset } = page.passages?.find(({ url }) => url.includes(path)) ?? {};
    const [, first, last] = /#L(\d+)-L(\d+)$/.exec(url) ?? [];
    const lines = String(FILES[path]).trimEnd().split("\n");
    expect(lines.slice(Number(first) - 1, Number(last)).join("\n")).toContain(code);
    expect(Number(last)).toBeLessThanOrEqual(lines.length);
    expect((await (await openReader(fixtures)).readOne({ url, offset })).content).toContain(code);
  });

  test("follows an import to a definition in a file of another name", async () => {
    host({
      ...numbered(100, (at) => `src/${at.toString(26)}x.js`, "// Nothing\n".repeat(300)),
      "src/ramp.js": 'import { rampRate } from "./zz.js";\nrampRate();\n',
      "src/zz.js": "export function rampRate() {\n  return 150;\n}\n",
    });
    expect((await ask(HOME, "rampRate")).passages?.[0].url).toBe(`${HOME}/blob/trunk/src/zz.js#L1-L3`);
  });

  test("takes a member of the named type before its namesakes, and a variable for its type", async () => {
    const inner = "  class Small {\n    int heat() {\n      return heat(heat);\n    }\n  }\n".repeat(9);
    host({
      "Oven.java": `abstract class Oven {\n${inner}\n  /** The one that all of them have to write anew. */\n  abstract int heat();\n}\n`,
    });
    for (const query of ["Oven.heat", "$oven->heat()"]) {
      const page = await ask(HOME, query, {}, { max_chars: 500 });
      expect(page.content).toContain("abstract int heat();");
      expect(notesOf(page)).not.toContain("No definition");
    }
  });

  test("says when it found no definition", async () => {
    host();
    expect(notesOf(await ask(HOME, "open_lid"))).toContain("No definition of open_lid");
    for (const query of ["Wheel speed", "kiln.toml", "--dry_run"])
      expect(notesOf(await ask(HOME, query))).not.toContain("No definition");
  });

  test("about a symbol reads the manual too, however much source there is", async () => {
    host({
      ...numbered(100, (at) => `src/${at.toString(26)}x.c`, "// Nothing\n".repeat(300)),
      ...numbered(10, (at) => `docs/${at.toString(26)}x.md`, "Nothing"),
      "src/modes.h": "#define FIRE_SLOW 2\n",
      "docs/misc.md": "# Modes\n\nWith `FIRE_SLOW` the heat rises by 50 degrees an hour.\n",
    });
    const { content } = await ask(HOME, "What does FIRE_SLOW do?");
    expect(content).toContain("#define FIRE_SLOW 2");
    expect(content).toContain("50 degrees an hour");
  });

  test("cites lines under a heading whose anchor GitHub may spell otherwise", async () => {
    host({ "README.rst": ":mod:`kiln` -- Firing\n=====================\n\nBisque comes first.\n" });
    expect((await ask(HOME, "bisque")).passages?.[0].url).toMatch(/README\.rst\?plain=1#L(?:1-L)?4$/);
  });

  test.each([
    ["CRLF", (text: string) => text.replaceAll("\n", "\r\n")],
    ["a byte order mark", (text: string) => `\ufeff${text}`],
  ])("gives the same from files saved with %s", async (_name, saved) => {
    const answers = async () => {
      const pages = [];
      for (const query of [RATE, "stir frit", "soakMinutes", "Oven.peak_heat"])
        pages.push(await ask(HOME, query));
      return pages.map(({ content, passages }) => [content, passages?.map(({ url }) => url)]);
    };
    host();
    const clean = await answers();
    const entries = Object.entries(FILES).map(([path, own]) => [
      path,
      typeof own === "string" ? saved(own) : own,
    ]);
    host(Object.fromEntries(entries));
    expect(await answers()).toEqual(clean);
  });

  test("reads a README that is a symbolic link as its target", async () => {
    host({ "README.md": { link: "core/notes.md" }, "core/notes.md": cooling(40) });
    const { content, passages } = await ask(HOME, RATE);
    expect(content.match(/^<.*>$/gm)).toEqual([`<${HOME}/blob/trunk/core/notes.md>`]);
    expect(passages?.[0].url).toContain("core/notes.md#");
  });
});

describe("what is not as it seems", () => {
  test("a folder's link to a file is followed, and one to a folder is named", async () => {
    host({
      "NOTES.md": cooling(40),
      "docs/notes.md": { link: "../NOTES.md" },
      "docs/api": { link: "../api" },
    });
    const page = await ask(`${HOME}/tree/trunk/docs`, RATE);
    expect(page.passages?.[0].url).toBe(`${HOME}/blob/trunk/NOTES.md#rates--limits`);
    expect(notesOf(page)).toContain("not followed: docs/api.");
  });

  test("a link that leads to no file is not given as a README", async () => {
    host({ "README.md": { link: "cooling/rate.md" }, "docs/cooling.md": cooling(40) });
    const page = await ask(HOME, RATE);
    expect(page.content).not.toContain("rate.md");
    expect(notesOf(page)).toContain("not followed: README.md.");
    expect((await ask(HOME)).content).not.toContain("rate.md");
  });

  test("source that is too large is named", async () => {
    const large = "int a;\n".repeat(160_000);
    host({ ...FILES, "src/all.c": large, "all.min.js": large });
    expect(notesOf(await ask(HOME, RATE))).toContain("with the rest: src/all.c.");
  });

  test("a feed's text is not given as its XML", async () => {
    const item = "<item><title>Bisque</title><description>Bisque comes first.</description></item>";
    host({ "feed.xml": `<?xml version="1.0"?>\n<rss><channel><title>Kiln</title>${item}</channel></rss>\n` });
    const { content } = await ask(HOME, "bisque");
    expect(content).toContain("## Bisque");
    expect(content).not.toContain("```");
  });

  test("code keeps a trace of the characters that cannot be shown", async () => {
    host({ "colours.sh": "RED='\x1b[31m'\nGAP='\u200b'\n" });
    const page = await ask(HOME, "RED");
    expect(page.content).toContain("RED='<U+001B>[31m'\nGAP='<U+200B>'");
    expect(page.passages?.[0].url).toContain("#L1-L2");
  });
});

describe("the pick", () => {
  const version = (rate: number): Files => ({
    "README.md": "# Kiln\n",
    "docs/cooling.md": cooling(rate),
    "cooling.md": cooling(rate + 1),
  });
  const refs = {
    trunk: version(10),
    "v1.0": version(20),
    "release/2.0": version(30),
    "ann/try/new": version(50),
  };

  describe.each([{}, TOKEN])("with the settings %j", (settings) => {
    test.each([
      ["tree/v1.0/docs", "v1.0", 20],
      ["releases/tag/v1.0", "v1.0", 21],
      ["edit/v1.0/docs/cooling.md", "v1.0", 20],
      ["tree/", "trunk", 11],
      ["tree/release/2.0", "release/2.0", 31],
      ["tree/release/2.0/docs/", "release/2.0", 30],
      ["tree/release%2F2.0/docs", "release/2.0", 30],
      ["blob/ann/try/new/docs/cooling.md", "ann/try/new", 50],
    ])("may be %s", async (path, ref, rate) => {
      host({}, { refs });
      const page = await ask(`${HOME}/${path}`, RATE, settings);
      expect(page.content).toContain(`is ${rate} degrees`);
      if (path.includes("docs")) expect(page.content.match(/is \d+ degrees/g)).toHaveLength(1);
      expect(page.passages?.[0].url).toContain(`${HOME}/blob/${ref}/`);
      expect(apiRequests().length).toBeLessThanOrEqual(2);
    });
  });

  test("may be a branch with a slash and no README", async () => {
    host({}, { refs: { trunk: FILES, "ann/x": { "docs/cooling.md": cooling(7) } } });
    expect((await ask(`${HOME}/tree/ann/x/docs`, RATE)).content).toContain("is 7 degrees");
    expect(apiRequests()).toHaveLength(2);
  });

  test("may be a vendored folder", async () => {
    host();
    expect((await ask(`${HOME}/tree/trunk/vendor`, RATE)).content).toContain("is 1 degrees");
  });

  test("may be a repository's old name", async () => {
    host();
    const moved = "https://api.github.com/repositories/7";
    fixtures.use(http.get(API, () => HttpResponse.redirect(moved, 301)));
    serve(`${moved}/git/trees/HEAD`, { tree: [{ path: "docs/cooling.md", type: "blob", size: 9 }] });
    expect((await ask(HOME, RATE)).passages?.[0].url).toContain("/blob/HEAD/docs/cooling.md");
    expect(apiRequests()).toHaveLength(2);
  });

  test.each([
    ["tree/trunk/nowhere", "has no nowhere at trunk", "for its map"],
    ["tree/no/such/branch", "nothing public", "%2F"],
    ["tree/trunk/lib/probe/src", "lib/probe is a submodule", "https://github.com/acme/probe/tree/abc123"],
    ["tree/trunk/manual", "is a symbolic link", "/blob/trunk/manual"],
  ])("%s is refused, with the cause", async (path, error, step) => {
    const modules = '[submodule "p"]\n\tpath = lib/probe\n\turl = ../probe.git\n';
    host({
      ...FILES,
      "lib/probe": { submodule: "abc123" },
      ".gitmodules": modules,
      manual: { link: "docs" },
    });
    expect(await ask(`${HOME}/${path}`, RATE)).toMatchObject({
      error: expect.stringContaining(error),
      next_step: expect.stringContaining(step),
    });
    expect(apiRequests().length).toBeLessThanOrEqual(2);
  });
});

describe("limits", () => {
  const spent = () =>
    HttpResponse.json(
      {},
      {
        status: 403,
        headers: {
          "x-ratelimit-remaining": "0",
          "x-ratelimit-reset": String(Math.floor(Date.now() / 1000) + 1800),
        },
      },
    );

  test("a truncated list is said to be, and a folder gets its own", async () => {
    host(FILES, { maxEntries: 4 });
    expect(notesOf(await ask(HOME, RATE))).toContain("truncated its list of the files at 4 entries");
    const page = await ask(`${HOME}/tree/trunk/src`, "soakMinutes");
    expect(page.content).toContain("cone + 17");
    expect(notesOf(page)).not.toContain("truncated");
  });

  test("a file beyond a truncated list stands for its folder", async () => {
    host(FILES, { maxEntries: 4 });
    expect((await ask(`${HOME}/blob/trunk/src/timer.cxx`, "peak_heat")).content).toContain("cone * 111");
    expect(apiRequests()).toHaveLength(2);
  });

  test("with no list, a folder named like a file is not taken for its parent", async () => {
    host({ "docs/README.md": cooling(2), "docs/v1.2/README.md": cooling(1) });
    fixtures.use(http.get(`${API}*`, spent));
    expect((await ask(`${HOME}/tree/trunk/docs/v1.2`, RATE)).content).toContain("is 1 degrees");
  });

  test("with a token, a folder's own list waits for the next question", async () => {
    host(FILES, { maxEntries: 4 });
    const { readOne } = await openReader(fixtures, TOKEN);
    const again = () => readOne(`${HOME}/tree/trunk/src`, { scope: "site", query: "soakMinutes" });
    expect(notesOf(await again())).toContain("Ask again");
    expect(apiRequests()).toHaveLength(2);
    expect((await again()).content).toContain("cone + 17");
    expect(apiRequests()).toHaveLength(4);
  });

  test("a spent quota leaves the README and its links, and says until when", async () => {
    host();
    fixtures.use(http.get(`${API}*`, spent));
    const { readOne } = await openReader(fixtures);
    const page = await readOne(HOME, { scope: "site", query: "lacquer" });
    expect(page.content).toContain("mended");
    expect(notesOf(page)).toMatch(/could not be listed.*30 min, until \d\d:\d\d UTC.*GITHUB_TOKEN/);
    expect(notesOf(await readOne(HOME, { scope: "site", query: "pots" }))).toMatch(/another 30 min/);
    expect(apiRequests()).toHaveLength(1);
  });

  test("with no README either, that is the error", async () => {
    fixtures.use(http.get(`${API}*`, spent));
    expect(await ask(HOME, RATE)).toMatchObject({
      error_code: "rate_limited",
      error: expect.stringMatching(/until \d\d:\d\d UTC/),
    });
  });

  test("a refusal by the raw host ends the requests, and what was found is given", async () => {
    host({ ...FILES, ...numbered(50, (at) => `docs/page${at}.md`, "Nothing") });
    fixtures.use(
      http.get(
        `${RAW}/trunk/:folder/*`,
        () => new HttpResponse(null, { status: 429, headers: { "retry-after": "600" } }),
      ),
    );
    const page = await ask(HOME, "fires pots");
    expect(page.content).toContain("It fires pots.");
    expect(notesOf(page)).toMatch(/refused a request.*429.*10 min, until/);
    expect(asked().length).toBeLessThanOrEqual(7);
  });
});

describe("a token", () => {
  test("goes to the API alone, and not where that redirects", async () => {
    host();
    await ask(HOME, RATE, TOKEN);
    fixtures.use(http.get(`${API}/git/trees/*`, () => HttpResponse.redirect("https://other.example/", 302)));
    await ask(HOME, RATE, TOKEN);
    const hosts = fixtures.requests
      .filter(({ headers }) => headers.has("authorization"))
      .map(({ url }) => url.host);
    expect(hosts).toEqual(Array(4).fill("api.github.com"));
  });

  test.each([
    ["", RATE],
    ["", undefined],
    ["/tree/trunk/docs", undefined],
    ["/tree/main", RATE],
  ])("shows a caller no more of a private repository%s than of a missing one", async (path, query) => {
    const outcome = async () => {
      const { reader } = await openReader(fixtures, TOKEN);
      const { pages } = await reader.read(
        { picks: [HOME + path], scope: "site", query },
        { caller: "guest" },
      );
      return { page: pages[0], asked: asked() };
    };
    const missing = await outcome();
    expect(missing.page).toMatchObject({ content: "", error_code: "http_error" });
    fixtures.reset();
    host(FILES, { isPrivate: true });
    expect(await outcome()).toEqual(missing);
  });

  test.each([
    ["tree/..%2F..%2F..%2Fvault%2Fgit%2Ftrees%2Fmain", "site"],
    ["tree/x/%2e%2e%2F..%2F..%2F..%2Fvault%2Fgit%2Ftrees%2Fmain", "site"],
    ["tree/trunk/..%2F..%2F..%2F..%2Fvault%2Fgit%2Ftrees%2Fmain", "site"],
    ["tree/trunk/..%2F..%2Fvault%2Fcontents", undefined],
    ["releases/tag/..%2F..%2F..%2Fvault%2Freleases", undefined],
  ])("does not follow %s out of the public repository", async (path, scope) => {
    host(FILES, { maxEntries: 4 });
    const refs = { main: { "merger.md": "Secret." } };
    fixtures.use(...repositoryHandlers({ name: "acme/vault", refs, isPrivate: true }));
    expect((await ask(`${HOME}/${path}`, undefined, TOKEN, { scope })).content).not.toContain("merger");
    expect(apiRequests().filter((address) => address.includes("vault"))).toEqual([]);
  });

  test("lists nothing more of a repository that was made private after a question", async () => {
    const refs = { trunk: FILES, next: { "plans.md": "Secret." } };
    host(FILES, { refs });
    const { readOne } = await openReader(fixtures, TOKEN);
    await readOne(HOME, { scope: "site" });
    host(FILES, { refs, isPrivate: true });
    expect(await readOne(`${HOME}/tree/next`, { scope: "site" })).toMatchObject({
      content: "",
      error_code: "http_error",
    });
  });
});

test("the map has the README's opening, and then the tree with the documentation first", async () => {
  const modules = '[submodule "p"]\n\tpath = lib/probe\n\turl = git@github.com:acme/probe.git\n';
  host({ ...FILES, "lib/probe": { submodule: "abc123" }, ".gitmodules": modules, manual: { link: "docs" } });
  const { content } = await ask(HOME);
  expect(content).toContain("> # Kiln\n>\n> It fires pots.");
  expect(content).not.toContain("Build");
  expect(content.match(/^## .*/gm)?.slice(0, 2)).toEqual(["## Documentation", "## Source and configuration"]);
  expect(content).toContain(`- [docs/cooling.md](${HOME}/blob/trunk/docs/cooling.md)`);
  expect(content).toContain(`- [src/kiln/](${HOME}/tree/trunk/src/kiln): oven.py`);
  expect(content).toContain("1 file in vendor/");
  expect(content).toMatch(/## Symbolic links\n\n.*: manual/);
  expect(content).toContain("- [lib/probe](https://github.com/acme/probe/tree/abc123)");
});
