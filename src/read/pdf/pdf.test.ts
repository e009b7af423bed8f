import { http } from "msw";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { noisePng } from "../../../fixtures/documents/png.js";
import { documentFixture } from "../../../fixtures/documents/read.js";
import { PAGES, typed } from "../../../fixtures/pages/handlers.js";
import { area, buildPdf, text } from "../../../fixtures/pages/pdf.js";
import { openReader } from "../../../fixtures/pages/reader.js";
import { startFixtureServer } from "../../../fixtures/server.js";

const entry = (number: number) => [
  `Entry ${number} of the harbour log.`,
  "",
  "The sea rose and fell. ".repeat(4).trim(),
];
const log = Array.from({ length: 130 }, (_, at) => entry(at + 1));
log[99]?.push("", "Dredging", "", "The dredger Albatross clears the channel.");
log[101]?.push("", "Lights", "", "The lamp is lit at dusk.");
const chart = {
  drawing: [text(50, 100, "Figure 1: Heights"), area(100, 200, 80, 80), area(200, 150, 80, 130)],
};

const FILES: Record<string, Uint8Array> = {
  long: buildPdf(log, { bookmarks: { Arrivals: 1, Dredging: 100, Lights: 102 } }),
  unmarked: buildPdf(log),
  short: buildPdf([entry(1), entry(2), chart, entry(4)]),
  headed: buildPdf([
    { drawing: [text(50, 60, "Springs", "bold"), text(50, 80, "They are large.")] },
    {
      drawing: [
        text(50, 60, "They come twice a month."),
        text(50, 90, "Neaps", "bold"),
        text(50, 110, "They are small."),
      ],
    },
  ]),
  scan: buildPdf(Array(6).fill([])),
  flag: documentFixture("flag.png"),
  noise: noisePng(380, 380),
};
const fixtures = await startFixtureServer(
  Object.entries(FILES).map(([name, body]) =>
    http.get(`${PAGES}/${name}`, () => typed("application/octet-stream", body)),
  ),
);
afterAll(fixtures.close);
beforeEach(fixtures.reset);

const markers = (content: string) =>
  [...content.matchAll(/^## Page (\d+)$/gm)].map(([, number]) => Number(number));

describe("a long PDF", () => {
  const url = `${PAGES}/long`;

  test("is paged to its end from one download, and the parts are the whole", async () => {
    const { reader, readOne } = await openReader(fixtures);
    let joined = "";
    for (let offset: number | undefined = 0; offset !== undefined; ) {
      const page = await readOne({ url, offset }, { max_chars: 1900 });
      joined += page.content;
      offset = page.next_offset;
    }
    expect(markers(joined)).toEqual(log.map((_, at) => at + 1));
    expect(joined).toBe((await reader.readWhole(url, {})).markdown);
    expect(fixtures.requests).toHaveLength(1);
  });

  test("starts with its bookmarks and its number of pages, and claims no length", async () => {
    const page = await (await openReader(fixtures)).readOne(url);
    expect(page).not.toHaveProperty("content_length");
    expect(page.notes?.[0]).toContain("130 pages");
    expect(page.outline?.map(({ title, offset }) => [title, offset])).toEqual([
      ["Arrivals", 1e6],
      ["Dredging", 100e6],
      ["Lights", 102e6],
    ]);
  });

  test("has offsets that hold for a reader that has read nothing else", async () => {
    const [one, other] = [await openReader(fixtures), await openReader(fixtures)];
    const { next_offset: offset } = await one.readOne({ url, offset: 70e6 }, { max_chars: 600 });
    expect(await other.readOne({ url, offset })).toEqual(await one.readOne({ url, offset }));
  });

  test("gives any page or range, and a bookmark's section from title to title", async () => {
    const { readOne } = await openReader(fixtures);
    expect(markers((await readOne(`${url}#page=120&zoom=50`)).content)).toEqual([120]);
    expect(markers((await readOne(`${url}#page=129-140`)).content)).toEqual([129, 130]);
    expect(markers((await readOne({ url, section: "pages 7 to 9" })).content)).toEqual([7, 8, 9]);
    const { content, truncated } = await readOne({ url, section: "dredging" });
    expect([content, truncated]).toEqual([
      expect.stringMatching(/^Dredging\n\nThe dredger.*Entry 102.*fell\.\n\n$/s),
      false,
    ]);
  });

  test("answers a query from a late page, and says which pages it searched", async () => {
    const { readOne } = await openReader(fixtures);
    const page = await readOne(url, { query: "albatross" });
    expect(page.content).toContain("The dredger Albatross");
    expect(page.notes).toContain("The query searched pages 1-130 of 130.");
    const within = await readOne({ url, section: "Pages 1-40" }, { query: "albatross" });
    expect(within.content).not.toContain("Albatross");
    expect(within.notes).toContain("The query searched pages 1-40 of 130.");
  });

  test.each([
    [{ url, section: "Page 131" }, "130 pages"],
    [{ url, offset: 131e6 }, "past the end"],
    [{ url, section: "Anchors" }, '"Dredging"'],
    [{ url: `${PAGES}/unmarked`, section: "Dredging" }, "no bookmarks"],
  ])("names the cause when %j is not there", async (pick, cause) => {
    expect(await (await openReader(fixtures)).readOne(pick)).toMatchObject({
      error_code: "invalid_input",
      error: expect.stringContaining(cause),
    });
  });
});

describe("a short PDF", () => {
  test("gives a range of pages at its place in the whole", async () => {
    const { readOne } = await openReader(fixtures);
    const [whole, range] = [await readOne(`${PAGES}/short`), await readOne(`${PAGES}/short#page=2-3`)];
    expect(markers(range.content)).toEqual([2, 3]);
    expect(range).toMatchObject({
      offset: whole.content.indexOf(range.content),
      content_length: whole.content.length,
    });
  });

  test("has sections that go on past the end of a page", async () => {
    const { content } = await (await openReader(fixtures)).readOne({
      url: `${PAGES}/headed`,
      section: "Springs",
    });
    expect(content).toMatch(/They are large.*twice a month\.\n\n$/s);
  });
});

describe("pictures", () => {
  test("a page with a figure is shown only when it is asked for alone", async () => {
    const { readOne } = await openReader(fixtures);
    const whole = await readOne(`${PAGES}/short`);
    expect([whole.pictures, whole.notes]).toEqual([undefined, [expect.stringContaining("figure on page 3")]]);
    expect((await readOne(`${PAGES}/short#page=2`)).pictures).toBeUndefined();
    const alone = await readOne(`${PAGES}/short#page=3`);
    expect(alone.pictures).toMatchObject([
      { page: 3, mime_type: "image/png", data: expect.stringMatching(/^iVBOR/) },
    ]);
    expect(alone.notes?.at(-1)).toContain("Attached: a picture of page 3.");
  });

  test("reading on through a scan shows every page, four at a time", async () => {
    const { readOne, reader } = await openReader(fixtures);
    const url = `${PAGES}/scan`;
    const first = await readOne(url);
    const second = await readOne({ url, offset: first.next_offset });
    expect([first, second].map(({ pictures }) => pictures?.map(({ page }) => page))).toEqual([
      [1, 2, 3, 4],
      [5, 6],
    ]);
    await expect(reader.readWhole(url, {})).rejects.toMatchObject({ code: "no_content" });
  });

  test.each([
    ["number", "flag", 5],
    ["size", "noise", 2],
  ])("a picture past the limit on %s is left out, and its page says so", async (_limit, name, count) => {
    const { reader } = await openReader(fixtures);
    const { pages } = await reader.read({ picks: Array(count).fill(`${PAGES}/${name}`) }, {});
    expect(pages.map(({ pictures }) => pictures?.length)).toEqual([...Array(count - 1).fill(1), undefined]);
    expect(pages.at(-1)?.notes).toEqual([expect.stringContaining("no room")]);
  });
});
