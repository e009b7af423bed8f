import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { html, link, list, prose, ROOT, useManuals } from "../../fixtures/pages/manual.js";
import { GENERATORS, kilnPage, MEMBERS } from "../../fixtures/pages/references.js";

const { open, paths } = await useManuals();

const opening = ({ description }) => description.slice(0, 25);
const shownOf = (content, part) => MEMBERS.filter((member) => content.includes(part(member)));
const anchorsIn = ({ passages }) => passages.map(({ url }) => decodeURIComponent(url.split("#")[1]));

describe.each(Object.entries(GENERATORS))("an entry by %s", (_, generator) => {
  const read = async (input, pick = {}) =>
    (await open({ "/v2/": kilnPage(generator) })).read({
      picks: [{ url: ROOT, ...pick }],
      max_chars: 1400,
      ...input,
    });

  test.each([
    ["Kiln::fire_up", [3]],
    ["`Kiln#fire_up()`", [3]],
    ["fire_up", [3]],
    ["Kiln<T>.open", [0]],
    ["Kiln.cool_down(String, int)", [2]],
    ["cool_down(int)", [1]],
    ["cool_down/2", [2]],
    ["Kiln.cool_down", [1, 2]],
  ])("is found by %s, with its own anchor, version and warning alone", async (query, places) => {
    const page = await read({ query });
    const members = places.map((at) => MEMBERS[at]);
    expect(anchorsIn(page)).toEqual(places.map((at) => generator.anchorOf(MEMBERS[at], at)));
    expect(shownOf(page.content, opening)).toEqual(members);
    expect(shownOf(page.content, ({ since }) => since)).toEqual(members);
    expect(page.content.includes("going away")).toBe(places.includes(2));
    expect(page.content).not.toMatch(/described below|Notable/);
    expect(page.missing_terms).toBeUndefined();
  });

  test.each([
    ["Oven::fire_up", 'No entry named "Oven::fire_up" was found. What is listed under another owner'],
    ["Kiln.cool_down(long)", 'No signature lists exactly the parameters of "Kiln.cool_down(long)"'],
  ])("does not pass for %s", async (query, told) => {
    const site = await (await open({ "/v2/": kilnPage(generator) })).ask({ query });
    for (const { notes } of [await read({ query }), site]) {
      expect(notes[0]).toContain(told);
      expect(notes.join()).not.toContain("the entry that the query names");
    }
  });

  test("comes with the deprecation of all that is on its page, and not with that page's version", async () => {
    const page = kilnPage(generator).replace(
      "</h1>",
      "</h1><p>Added in 0.7</p><p>Deprecated since version 9: use the oven.</p>",
    );
    const { read } = await open({ "/v2/": page });
    const { content } = await read({ picks: [ROOT], query: "Kiln.open", max_chars: 900 });
    expect(content).toContain("use the oven");
    expect(content).not.toContain("Added in 0.7");
  });

  test("keeps its signature and its warning in the least room", async () => {
    const { content } = await read({ query: "cool_down(String, int)", max_chars: 500 });
    expect(content).toContain("(String p0, int p1)");
    expect(content).toContain("going away");
  });

  test("is a section, by the name that the outline gives it", async () => {
    const { outline } = await read({ max_chars: 1500 });
    const section = outline.find(({ title }) => title.endsWith("cool_down(String p0, int p1)")).title;
    const { content } = await read({}, { section });
    expect([shownOf(content, opening), shownOf(content, ({ since }) => since)]).toEqual([
      [MEMBERS[2]],
      [MEMBERS[2]],
    ]);
  });

  test("does not pass for another owner's", async () => {
    expect((await read({ query: "Oven::fire_up" })).missing_terms).toEqual(["Oven::fire_up"]);
  });
});

test("Doxygen's parameters and listings stay, and its tooltips do not", async () => {
  const extra = `<dl class="params"><dt>Parameters</dt><dd><table><tr><td>p0</td><td>degrees</td></tr></table></dd></dl>
    <div class="fragment"><div class="line">k.open();</div><div class="line">k.fire_up(9);</div><div class="ttc">void open()</div></div>`;
  const page = kilnPage(GENERATORS.doxygen).replace("<dd>1.4.0</dd></dl>", `$&${extra}`);
  const { content } = await (await open({ "/v2/": page })).read({
    picks: [{ url: ROOT, section: "fire_up" }],
  });
  expect(content).toMatch(/p0.*degrees.*```\nk.open\(\);\nk.fire_up\(9\);\n```\s*$/s);
});

describe("from a reference's root", () => {
  const front = (head) =>
    html(
      "Pottery",
      list(...Array.from({ length: 40 }, (_, at) => link(`c${at}.html`, `Chapter ${at}`))),
      head,
    );
  const script = (name, data) => `${name} = ${JSON.stringify(data)};updateSearchResults();`;
  const JAVADOC = {
    "/v2/": front('<script>var pathtoroot = "./";</script>'),
    "/v2/package-search-index.js": script("packageSearchIndex", [
      { l: "All Packages" },
      { m: "clay", l: "org.pots" },
    ]),
    "/v2/type-search-index.js": script("typeSearchIndex", [
      { p: "org.pots", l: "Kiln" },
      { p: "org.pots", l: "GasKiln" },
    ]),
    "/v2/member-search-index.js": script("memberSearchIndex", [
      { p: "org.pots", c: "Kiln", l: "fire_up(int)" },
    ]),
  };
  const RUSTDOC = front(
    '<meta name="rustdoc-vars" data-root-path="./" data-current-crate="pots" data-resource-suffix="1">',
  );
  const crate = (kind, q) => ({ n: ["Kiln", "fire_up"], q, i: [0, 1], p: [[kind, "Kiln"]], doc: "It's" });
  const rustIndex = (data) =>
    `var searchIndex = JSON.parse('${JSON.stringify(data).replaceAll("'", "\\'")}');if (typeof a !== 'undefined') {}`;
  const inventory = Buffer.concat([
    Buffer.from("# Sphinx inventory version 2\n# Project\n# Version\n# zlib\n"),
    deflateSync("Kiln.fire_up py:method 1 x/k.html#$ -\n"),
  ]);

  test.each([
    ["javadoc", "Kiln.fire_up", "clay/org/pots/Kiln.html", 5, JAVADOC],
    ["javadoc", "fire_up", "clay/org/pots/Kiln.html", 6, JAVADOC],
    [
      "rustdoc",
      "Kiln::fire_up",
      "pots/hot/struct.Kiln.html",
      4,
      { "/v2/": RUSTDOC, "/v2/pots/all.html": html("All", link("hot/struct.Kiln.html", "hot::Kiln")) },
    ],
    [
      "rustdoc",
      "fire_up",
      "pots/hot/struct.Kiln.html",
      5,
      { "/v2/": RUSTDOC, "/v2/search-index1.js": rustIndex({ pots: crate(3, ["pots::hot", ""]) }) },
    ],
    [
      "rustdoc",
      "fire_up",
      "pots/hot/struct.Kiln.html",
      5,
      { "/v2/": RUSTDOC, "/v2/search-index1.js": rustIndex([["pots", crate(5, [[0, "pots::hot"]])]]) },
    ],
    [
      "sphinx",
      "Kiln.fire_up",
      "x/k.html",
      4,
      { "/v2/": front('<script src="_static/doctools.js"></script>'), "/v2/objects.inv": inventory },
    ],
    [
      "doxygen",
      "Kiln::fire_up",
      "k.html",
      5,
      {
        "/v2/": front('<script src="dynsections.js"></script><script src="search/searchdata.js"></script>'),
        "/v2/search/searchdata.js": 'var indexSectionsWithContent =\n{\n  0: "cfo"\n};',
        "/v2/search/all_1.js":
          "var searchData=\n[\n  ['fire_5fup_0',['fire_up',['../o.html#a',1,'Oven::fire_up()'],['../k.html#a3f3c9',1,'Kiln::fire_up()']]]\n];",
      },
    ],
    [
      "doxygen",
      "fire_up",
      "k.html",
      10,
      {
        "/v2/": front('<script src="dynsections.js"></script>'),
        "/v2/functions_f.html": html(
          "Members",
          '<ul><li>fire_up()\n: <a class="el" href="k.html#a3f3c9">Kiln</a></li></ul>',
        ),
      },
    ],
    [
      "node",
      "kiln.fire_up",
      "heat.html",
      5,
      {
        "/v2/": front("").replace("<body>", '<body id="api-section-index">'),
        "/v2/all.json": JSON.stringify({
          modules: [{ source: "doc/api/heat.md", methods: [{ textRaw: "`kiln.fire_up(p0)`" }] }],
        }),
      },
    ],
    [
      "one with no headings",
      "Kiln.fire_up",
      "kiln.html",
      3,
      { "/v2/": html("Pottery", link("kiln.html", "Things that get hot")) },
    ],
  ])("%s's %s is found in %s with %d requests (%#)", async (name, query, page, requests, files) => {
    const { ask } = await open({ ...files, [`/v2/${page}`]: kilnPage(GENERATORS[name]) });
    const answer = await ask({ query });
    expect(decodeURIComponent(answer.passages[0].url)).toBe(
      `${ROOT}${page}#${GENERATORS[name].anchorOf(MEMBERS[3], 3)}`,
    );
    expect([shownOf(answer.content, opening), answer.missing_terms]).toEqual([[MEMBERS[3]], undefined]);
    expect(paths()).toHaveLength(requests);
  });

  test("an inherited member is found through its heir's page, which is said", async () => {
    const heir = kilnPage(GENERATORS.javadoc).replaceAll("Kiln", "GasKiln").replaceAll("fire_up", "ignite");
    const { ask } = await open({
      ...JAVADOC,
      "/v2/clay/org/pots/GasKiln.html": heir.replace(
        "</main>",
        `${link("Kiln.html#fire_up(int)", "fire_up")}</main>`,
      ),
      "/v2/clay/org/pots/Kiln.html": kilnPage(GENERATORS.javadoc),
    });
    const { passages, notes } = await ask({ query: "GasKiln.fire_up" });
    expect(passages[0].url).toBe(`${ROOT}clay/org/pots/Kiln.html#fire_up(int)`);
    expect(notes[0]).toContain("no such entry of its own");
  });

  test("a function with a page of its own is that page", async () => {
    const { ask } = await open({
      "/v2/": RUSTDOC,
      "/v2/pots/all.html": html(
        "All",
        list(link("fn.glaze.html", "glaze"), link("fn.unglaze.html", "unglaze")),
      ),
      "/v2/pots/fn.glaze.html": prose("Function pots::glaze", "Covers a pot."),
    });
    expect((await ask({ query: "pots::glaze" })).passages.map(({ url }) => url)).toEqual([
      `${ROOT}pots/fn.glaze.html`,
    ]);
  });
});

test("a section that several headings hold names those that were not read", async () => {
  const releases = ["3.38.1", "3.38.0"].map(
    (name) => `<h2>Release ${name}</h2><p>It mends the door of the kiln.</p>`,
  );
  const { read } = await open({ "/v2/": prose("Changes", releases.join("")) });
  expect((await read({ picks: [{ url: ROOT, section: "3.38" }] })).notes[0]).toContain(
    'were not read: "Release 3.38.0"',
  );
});
