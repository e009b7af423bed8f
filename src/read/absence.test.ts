import { describe, expect, test } from "vitest";
import { html, link, list, prose, ROOT, useManuals } from "../../fixtures/pages/manual.js";
import { buildPdf } from "../../fixtures/pages/pdf.js";
import { openReader } from "../../fixtures/pages/reader.js";

const { fixtures, open } = await useManuals();

const article =
  "<p>The sea is wide and grey, and the harbour is kept in good order by its master.</p>".repeat(30);
const around = (more) => html("Harbour", article).replace("</body>", `${more}</body>`);
const comment = (text) => `<li class="comment"><p>${text}, as far as I could tell on my last visit.</p></li>`;
const COMMENTS = `<section id="comments"><ol>${["The ferry leaves at dawn", "The quay is wet"].map(comment).join("")}</ol></section>`;
const readOne = async (file, input) =>
  (await open({ "/v2/": file, "/v2/page/2": file })).read({ picks: [ROOT], ...input });

describe("a word that the main text lacks", () => {
  test.each([
    ["a sidebar", "<aside><p>The ferry leaves at dawn.</p></aside>"],
    ["the footer", "<footer><p>The ferry leaves at dawn.</p></footer>"],
    ["the comments", COMMENTS],
  ])("is returned from %s, which is named", async (region, markup) => {
    for (const max_chars of [600, 6000]) {
      const { content, notes, missing_terms } = await readOne(around(markup), {
        query: "ferry zebra",
        max_chars,
      });
      expect(content).toMatch(new RegExp(`\\[From ${region}:\\].*The ferry leaves at dawn`, "s"));
      expect(content.length).toBeLessThanOrEqual(max_chars);
      expect(notes.join(" ")).toContain(`Not in the main text, but in ${region}: "ferry"`);
      expect(missing_terms).toEqual(["zebra"]);
    }
  });

  test("may be a likely word, when the query's own find little", async () => {
    const file = around("<aside><p>The ferry leaves at dawn.</p></aside>");
    const input = { likely_words: ["ferry", "zebra"], max_chars: 600 };
    const { content, missing_terms } = await readOne(file, { ...input, query: "boat timetable" });
    expect(content).toMatch(/\[From a sidebar:\]\s+The ferry leaves at dawn/);
    expect(missing_terms).toEqual(["boat", "timetable"]);
    expect((await readOne(file, { ...input, query: "grey sea" })).content).not.toContain("ferry");
  });

  test("is not taken from hidden text", async () => {
    const page = await readOne(around("<aside hidden><p>The ferry leaves.</p></aside>"), { query: "ferry" });
    expect([page.content.includes("ferry"), page.missing_terms]).toEqual([false, ["ferry"]]);
  });
});

test("comments that are left out are mentioned, and a form for writing one is not", async () => {
  expect((await readOne(around(COMMENTS))).notes.join(" ")).toMatch(
    /comments or replies are left out.*scope "page"/,
  );
  const form =
    '<div class="comment-form"><p>Your address will not be shown to anyone.</p><textarea></textarea></div>';
  expect((await readOne(around(form))).notes).toBeUndefined();
});

describe("no absence is claimed for", () => {
  const pager = '<nav class="pagination">Page 1 of 7 <a rel="next" href="?page=2">Next</a></nav>';
  const words = ["The harbour log.", "", "The sea rose and fell. ".repeat(4).trim()];

  test.each([
    ["a later page", around(pager), {}, "the other pages"],
    [
      "an earlier page",
      around('<nav><a href="/v2/">1</a> 2</nav>'),
      { url: `${ROOT}page/2` },
      "the other pages",
    ],
    ["a frame", html("Harbour", `${article}<iframe src="/timetable"></iframe>${article}`), {}, "in frames"],
    ["comments that a script loads", around('<div id="disqus_thread"></div>'), {}, "in frames"],
    ["a scanned page", buildPdf([words, [], words]), {}, "such as scans"],
    ["a scan in a long PDF", buildPdf([...Array(60).fill(words), []]), {}, "such as scans"],
    [
      "pages outside a section",
      buildPdf(Array(60).fill(words)),
      { section: "pages 1-3" },
      "the PDF's other pages",
    ],
  ])("%s", async (_, file, pick, unsearched) => {
    const { missing_terms, notes } = await readOne(file, {
      picks: [{ url: ROOT, ...pick }],
      query: "sea zebra",
    });
    expect(missing_terms).toBeUndefined();
    expect(notes.join(" ")).toMatch(new RegExp(`"zebra"\\. Not searched: [^.]*${unsearched}`));
    expect(notes.join(" ")).not.toContain("Not on the page");
  });
});

test.each([
  ["timeout", "The timeout is short."],
  ["timeout", "Call setTimeout first."],
  ["SHA-256", "Sums use SHA256."],
  ["color", "The colour is grey."],
])("in a long PDF, words that resemble %s do not hide the page that says: %s", async (word, line) => {
  const pages = Array.from({ length: 90 }, (_, at) => [
    at === 80 ? line : "The sea in time, a colon, SHA and 256.",
  ]);
  const { missing_terms } = await readOne(buildPdf(pages), { query: `sea ${word} zebra` });
  expect(missing_terms).toEqual(["zebra"]);
});

describe("likely words choose", () => {
  const question = {
    query: "kill slow sea queries",
    likely_words: ["statement_timeout", "abort"],
    max_chars: 600,
  };
  const ANSWER = "The statement_timeout setting aborts it.";

  test("a long PDF's pages", async () => {
    const pages = Array.from({ length: 90 }, (_, at) => [
      at === 70 ? ANSWER : "The sea rose and fell. ".repeat(3),
    ]);
    expect((await readOne(buildPdf(pages), question)).passages[0].url).toBe(`${ROOT}#page=71`);
  });

  test("a site's pages", async () => {
    const others = Array.from({ length: 60 }, (_, at) => link(`c${at}.html`, `Chapter ${at}`));
    const { ask } = await open(
      {
        "/v2/": prose("Pilot", list(...others, link("z.html", "statement_timeout"))),
        "/v2/z.html": prose("Limits", ANSWER),
      },
      ({ pathname }) => (/c\d+/.test(pathname) ? prose(pathname) : undefined),
    );
    expect((await ask({ ...question, likely_words: undefined })).content).not.toContain(ANSWER);
    const { content, missing_terms } = await ask({
      ...question,
      likely_words: [...question.likely_words, "zebra"],
    });
    expect(content).toContain(ANSWER);
    expect(missing_terms).not.toContain("zebra");
  });
});

test("each pick may have its own question", async () => {
  await open({
    "/v2/": html(
      "Harbour",
      `${article}<h2>Fees</h2><p>A berth costs nine crowns.</p>${article}<h2>Tides</h2><p>Slack water is at noon.</p>`,
    ),
  });
  const { reader } = await openReader(fixtures);
  const picks = [ROOT, { url: ROOT, query: "still tide", likely_words: ["slack"] }];
  const { pages } = await reader.read({ picks, query: "berth", max_chars: 500 }, {});
  expect(pages.map(({ content }) => [content.includes("nine crowns"), content.includes("at noon")])).toEqual([
    [true, false],
    [false, true],
  ]);
});

describe.each(["main", "page"])("in scope %s, a word that is only a label", (scope) => {
  const readWith = (markup) =>
    readOne(html("Harbour", `${article}<div>${markup}</div>${article}`), { query: "ferry zebra", scope });

  test.each([
    ["<button>Book the <b>ferry</b></button>", "a button"],
    ['<input type="submit" value="Book the ferry">', "a button"],
    ["<select><option>Bus<option>Ferry<option>Tram</select>", "a list of choices"],
    ['<select><optgroup label="Ferry"><option label="Early"></optgroup></select>', "a list of choices"],
    ['<input list="ways"><datalist id="ways"><option value="Ferry"></datalist>', "a list of choices"],
    ['<input value="Ferry">', "a form's field"],
    ['<input type="search" placeholder="Find a ferry">', "a form's field"],
    ['<textarea placeholder="Which ferry?"></textarea>', "a form's field"],
    ["<textarea>The ferry was late.</textarea>", "a form's field"],
    ["<svg><text>Bus</text><text>Ferry</text></svg>", "a drawing"],
    [
      "<svg><text>A</text><text>B</text><text><tspan>Bus</tspan><tspan>Ferry</tspan></text></svg>",
      "a drawing",
    ],
    ["<button><svg><foreignObject><p>Ferry</p></foreignObject></svg></button>", "a drawing"],
  ])("is not missing from %s", async (markup, place) => {
    const { content, notes, missing_terms } = await readWith(markup);
    expect(missing_terms).toEqual(["zebra"]);
    expect(notes.join(" ")).toContain(`On the page only in ${place}, whose text is not returned: "ferry"`);
    expect(content).not.toMatch(/ferry/i);
  });

  test.each([
    "<button hidden>Ferry</button>",
    "<div hidden><select><option>Ferry</select></div>",
    "<template><button>Ferry</button></template>",
    '<select><option value="ferry">Boat<option hidden>Ferry</select>',
    '<input type="hidden" value="ferry"><input type="radio" value="ferry"><input type="password" value="ferry">',
    "<svg><title>Ferry</title><style>.ferry {}</style></svg>",
  ])("is missing where nobody sees it: %s", async (markup) => {
    expect((await readWith(markup)).missing_terms).toEqual(["ferry", "zebra"]);
  });
});

describe("a site question", () => {
  async function askWith(file) {
    const { ask } = await open({
      "/v2/": prose("Pilot", list(link("sea.html", "The sea"))),
      "/v2/sea.html": file,
    });
    return ask({ query: "sea ferry zebra" });
  }

  test.each([
    "<footer><p>The ferry leaves at dawn.</p></footer>",
    COMMENTS,
    "<button>Book the ferry</button>",
  ])("names the page that has a word outside its main text: %s", async (markup) => {
    const { notes, missing_terms } = await askWith(around(markup));
    expect(missing_terms).toEqual(["zebra"]);
    expect(notes.join(" ")).toContain(`Only outside the main text of <${ROOT}sea.html>: "ferry"`);
  });

  test("claims no absence when a part of a page was not searched", async () => {
    const { notes, missing_terms } = await askWith(around('<div id="disqus_thread"></div>'));
    expect(missing_terms).toBeUndefined();
    expect(notes.join(" ")).toMatch(/"ferry", "zebra"\. Not searched: [^.]*in frames/);
  });
});
