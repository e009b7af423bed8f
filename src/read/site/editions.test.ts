import { describe, expect, test } from "vitest";
import { HOST, html, link, list, prose, ROOT, redirect, useManuals } from "../../../fixtures/pages/manual.js";

const { open, paths } = await useManuals();

const QUERY = "default cooling rate";
const cooling = (rate) => prose("Cooling", `The default cooling rate is ${rate} degrees.`);
const ratesIn = ({ content }) => [...content.matchAll(/rate is (\S+) degrees/g)].map(([, rate]) => rate);
const sitemap = (...paths) =>
  `<urlset>${paths.map((path) => `<url><loc>${HOST}${path}</loc></url>`).join("")}</urlset>`;
const banner = (text) => `<div class="theme-doc-banner alert" role="alert">${text}</div>`;
const OLD = "This is documentation for Kiln 1.4, which is no longer actively maintained.";

/** Each folder has a page `cooling`, whose rate is the folder's name. */
function editions(...folders) {
  const pages = folders.map((name) => [`/v2/${name && `${name}/`}cooling`, cooling(name || "plain")]);
  return {
    "/v2/": prose("Kiln"),
    "/v2/sitemap.xml": sitemap(...pages.map(([path]) => path)),
    ...Object.fromEntries(pages),
  };
}

describe("the picked edition answers alone", () => {
  test.each([
    [["1.4", "2.0", "next", ""], "plain"],
    [["de", "es", "pt-BR", ""], "plain"],
    [["v1", "v10", "v9", "v11-beta"], "v10"],
    [["15", "current", "16", "devel"], "current"],
    [["de", "en", "ja"], "en"],
    [["de/1.4", "en/1.4", "en/stable", "de/stable"], "en/stable"],
  ])("of %j", async (folders, rate) => {
    const { ask, read } = await open(editions(...folders));
    const page = await ask({ query: QUERY });
    expect(ratesIn(page)).toEqual([rate]);
    expect(page.notes.join(" ")).toMatch(/Other versions or languages were left out: <https:/);
    expect((await read({ picks: [ROOT], scope: "site" })).content.match(/cooling/g)).toHaveLength(1);
  });

  test("unless the query names another", async () => {
    const { ask } = await open(editions("1.4", "2.0", ""));
    expect(ratesIn(await ask({ query: `${QUERY} in 1.4` }))).toEqual(["1.4"]);
  });

  test.each([[["1", "2"]], [["go", "js", ""]]])("but the folders %j are no editions", async (folders) => {
    const { read } = await open(editions(...folders));
    expect((await read({ picks: [ROOT], scope: "site" })).content.match(/cooling/g)).toHaveLength(
      folders.length,
    );
  });

  test("also when only the page itself tells that it is old", async () => {
    const { ask } = await open({
      "/v2/": prose("Kiln", list(link("1.4/cool", "Cooling rate"), link("rates", "Cooling rate"))),
      "/v2/1.4/cool": cooling("old").replace("<h1>", `${banner(OLD)}<h1>`),
      "/v2/rates": cooling("new"),
    });
    expect(ratesIn(await ask({ query: QUERY }))).toEqual(["new"]);
  });

  test("and the map lists no translation that a parameter chooses", async () => {
    const page = (title) =>
      prose(
        title,
        list(
          link("a", "A"),
          link("b", "B"),
          ...["de", "fr", "zh-CN"].map((code) => link(`?hl=${code}`, code)),
        ),
      );
    const { read } = await open({}, ({ pathname }) =>
      /^\/v2\/[ab]?$/.test(pathname) ? page(pathname) : undefined,
    );
    expect((await read({ picks: [ROOT], scope: "site" })).content.match(/https[^)]*/g)).toEqual([
      ROOT,
      `${ROOT}a`,
      `${ROOT}b`,
    ]);
    expect(paths().filter((path) => path.includes("hl="))).toEqual([]);
  });
});

describe("a page's own banner", () => {
  const withBanner = async (text) => open({ "/v2/": cooling(5).replace("<h1>", `${banner(text)}<h1>`) });

  test.each([
    OLD,
    "This is not the current release.",
    "This is unreleased documentation for Kiln Next version.",
    "You are viewing an older version of these docs.",
    "This documentation is for an unsupported version of Kiln.",
  ])("%j is told, by a pick and by a site question", async (text) => {
    const { ask, read } = await withBanner(text);
    for (const query of [undefined, QUERY])
      expect((await read({ picks: [ROOT], query })).notes[0]).toContain(text);
    expect((await ask({ query: QUERY })).notes[0]).toBe(
      `<${ROOT}> says that it is not for the current release.`,
    );
  });

  test("about something else is not", async () => {
    const { read } = await withBanner("This option is no longer supported in older versions of the oven.");
    expect((await read({ picks: [ROOT] })).notes).toBeUndefined();
  });
});

describe("nothing is skipped in silence", () => {
  const manySitemaps = (count) => ({
    "/v2/": prose("Kiln"),
    "/v2/sitemap.xml": `<sitemapindex>${Array.from({ length: count }, (_, at) => `<sitemap><loc>${ROOT}s${at}.xml</loc></sitemap>`).join("")}</sitemapindex>`,
    ...Object.fromEntries(
      Array.from({ length: count }, (_, at) => [`/v2/s${at}.xml`, sitemap(`/v2/p${at}`)]),
    ),
    "/v2/p4": cooling(5),
  });
  const anyPage = ({ pathname }) => (/\/p\d+$/.test(pathname) ? prose(pathname) : undefined);

  test("later sitemaps are read on, and those past the limit are counted", async () => {
    const { ask } = await open(manySitemaps(5), anyPage);
    expect(ratesIn(await ask({ query: QUERY }))).toEqual(["5"]);
    const { content, notes } = await (await open(manySitemaps(40), anyPage)).read({
      picks: [ROOT],
      scope: "site",
    });
    expect(notes.join(" ")).toContain(`${40 - content.match(/\/p\d/g).length} more of its sitemaps`);
  });

  test.each([
    redirect("/reference/cooling"),
    html("Moved", "", '<meta http-equiv="refresh" content="0; url=/reference/cooling">'),
  ])("a page that moved out of the folder is named (%#)", async (moved) => {
    const { ask } = await open({ "/v2/": prose("Kiln", link("cooling", "Cooling")), "/v2/cooling": moved });
    expect((await ask({ query: QUERY })).notes.join(" ")).toContain(
      `were not read: <${HOST}/reference/cooling>`,
    );
  });

  test("the map goes into nested llms.txt files", async () => {
    const { read } = await open({
      "/v2/": prose("Kiln"),
      "/v2/llms.txt": "- [Guides](guides/llms.txt)\n- [Reference](reference/llms.txt)",
      "/v2/guides/llms.txt": "- [Cooling](cooling)",
      "/v2/reference/llms.txt": "- [Rates](rates)",
    });
    expect((await read({ picks: [ROOT], scope: "site" })).content.match(/https[^)]*/g)).toEqual([
      ROOT,
      `${ROOT}guides/cooling`,
      `${ROOT}reference/rates`,
    ]);
  });
});

describe("the index of", () => {
  const records = [{ location: "x/#rate", title: "Rate", text: "The default cooling rate" }];
  const shell = (body) => `<!doctype html><html><body><div id="app"></div>${body}</body></html>`;

  test.each([
    [
      "docsify",
      {
        "/v2/": shell(
          '<script>window.$docsify = { loadSidebar: true }</script><script src="//cdn.example/docsify@4"></script>',
        ),
        "/v2/_sidebar.md": "- [Home](/)\n- [Cooling](/guide/cooling 'How to cool')",
        "/v2/README.md": "# Kiln\n\nIt fires pots.",
        "/v2/guide/cooling.md": "# Cooling\n\nThe default cooling rate is 5 degrees.",
      },
    ],
    [
      "mdBook",
      {
        "/v2/": html(
          "Kiln",
          `<p>A book about kilns.</p>${link("print.html", "Print the default cooling rate")}`,
          '<script>const path_to_root = "";</script><noscript><iframe src="toc.html"></iframe></noscript>',
        ),
        "/v2/toc.html": html("", link("x/", "Cooling")),
        "/v2/print.html": cooling("printed"),
      },
    ],
    [
      "Zensical",
      {
        "/v2/": html(
          "Kiln",
          "<p>Kilns.</p>",
          '<meta name="generator" content="zensical-0.1"><script src="assets/javascripts/bundle.1a.min.js"></script>',
        ),
        "/v2/search.json": JSON.stringify({ items: records }),
      },
    ],
    [
      "minified MkDocs",
      {
        "/v2/": html("Kiln", "<p>Kilns.</p>", "<script src=assets/javascripts/bundle.1a.min.js></script>"),
        "/v2/search/search_index.json": JSON.stringify({ docs: records }),
      },
    ],
  ])("%s leads to the answer", async (_, files) => {
    const page = await (await open({ "/v2/x/": cooling(5), ...files })).ask({ query: QUERY });
    expect([ratesIn(page), page.notes.length]).toEqual([["5"], 1]);
    expect(paths().filter((path) => /print\.html|objects\.inv/.test(path))).toEqual([]);
  });

  test("any other empty shell is missing, and no browser is advised", async () => {
    const { ask } = await open({ "/v2/": shell('<script src="app.js"></script>') });
    expect(await ask({ query: QUERY })).toMatchObject({
      error_code: "needs_javascript",
      next_step: expect.stringContaining("runs no scripts"),
    });
  });
});
