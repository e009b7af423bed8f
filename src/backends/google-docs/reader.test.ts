import { HttpResponse, http } from "msw";
import { expect, test } from "vitest";
import { sitesBench } from "../../../fixtures/pages/sites-bench.js";

// Constructed from reports of how Google answers.

const { fixtures, read, serve, redirect, asked } = await sitesBench();
const ID = "1sampleSampleSampleSample";
const DOCUMENT = `https://docs.google.com/document/d/${ID}`;

test("a shared document is its export, without the pictures' data", async () => {
  redirect(`${DOCUMENT}/export`, "https://doc.googleusercontent.com/a");
  const headers = {
    "content-type": "text/x-markdown",
    "content-disposition": "attachment; filename=\"a.md\"; filename*=UTF-8''Mar%C3%A9es.md",
  };
  const body = "# Plan {#plan}\n\n![][image1]\n\n[image1]: <data:image/png;base64,AAAA>\n";
  fixtures.use(http.get("https://doc.googleusercontent.com/a", () => new HttpResponse(body, { headers })));
  expect(await read(`https://docs.google.com/document/u/0/d/${ID}/edit?usp=sharing`)).toMatchObject({
    title: "Marées",
    content: "# Plan\n\n(Picture)",
    notes: ["Left out: 1 picture."],
  });
  expect(fixtures.requests[0].url.search).toBe("?format=md");
});

test("a spreadsheet is the sheet that the address names, and says so", async () => {
  serve("https://docs.google.com/spreadsheets/*", "harbour,metres\nEast,4.2\n", "text/csv");
  const page = await read(`https://docs.google.com/spreadsheets/d/${ID}/edit?gid=7`);
  expect(page.content).toMatch(/East.*4\.2/);
  expect(page.notes?.[0]).toContain("one sheet");
  expect(fixtures.requests[0].url.search).toBe("?format=csv&gid=7");
});

test.each([
  ["a status", () => serve(`${DOCUMENT}/export`, 401)],
  ["the sign-in page", () => redirect(`${DOCUMENT}/export`, "https://accounts.google.com/ServiceLogin")],
])("a private document, told by %s, is named as such", async (_name, arrange) => {
  arrange();
  expect(await read(`${DOCUMENT}/edit`)).toMatchObject({
    error_code: "unauthorized",
    error: expect.stringContaining("not shared"),
  });
  expect(asked()).toHaveLength(1);
});

test("a document that may not be downloaded is read from its page, with a note", async () => {
  serve(`${DOCUMENT}/export`, 403);
  serve(`${DOCUMENT}/edit`, "<p>The first lines.</p>");
  expect(await read(`${DOCUMENT}/edit`)).toMatchObject({
    content: "The first lines.",
    notes: [expect.stringContaining("may be missing")],
  });
});

test.each(["#gid=7", "?usp=sharing#gid=7&range=A1", "?gid=0#gid=7"])(
  "%s names a sheet too",
  async (ending) => {
    serve("https://docs.google.com/spreadsheets/*", "harbour,metres\nEast,4.2\n", "text/csv");
    const sheet = `https://docs.google.com/spreadsheets/d/${ID}/edit${ending}`;
    redirect("https://short.example/a", sheet);
    for (const url of [sheet, "https://short.example/a"]) {
      expect((await read(url)).notes).toEqual([expect.stringContaining("one sheet")]);
      expect(fixtures.requests.at(-1)?.url.search).toBe("?format=csv&gid=7");
    }
  },
);
