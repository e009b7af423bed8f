import { HttpResponse, http } from "msw";
import { beforeEach, expect, test } from "vitest";
import { shellHtml, wallHtml } from "../../../fixtures/pages/html.js";
import { sitesBench } from "../../../fixtures/pages/sites-bench.js";

// Constructed in the structure of each registry's replies.

const { fixtures, read, serve, redirect, asked } = await sitesBench();
const DOI = "https://doi.org/10.5555/tides.1";
const PUBLISHER = "https://press.example/doi/full/10.5555/tides.1";
const CROSSREF = "https://api.crossref.org/works/10.5555/tides.1";
const OPENALEX = "https://api.openalex.org/works/*";
const record = {
  DOI: "10.5555/tides.1",
  title: ["A <i>Sample</i> Model"],
  author: [{ given: "Sample", family: "One" }, { name: "Harbour Board" }],
  "container-title": ["Tides"],
  volume: "3",
  issued: { "date-parts": [[2026, 3]] },
  abstract: "<jats:title>Abstract</jats:title><jats:p>It is the <jats:italic>Moon</jats:italic>.</jats:p>",
  "updated-by": [{ type: "retraction", DOI: "10.5555/tides.2" }],
};

beforeEach(() => {
  redirect(DOI, PUBLISHER);
  serve(PUBLISHER, 403);
  serve(CROSSREF, { message: record });
  serve(OPENALEX, {
    title: "From OpenAlex",
    open_access: { oa_url: "https://open.example/1.pdf" },
    abstract_inverted_index: { Moon: [1], The: [0] },
  });
});

test("a publisher that answers is the only one asked", async () => {
  serve(PUBLISHER, "<p>The whole paper.</p>");
  expect((await read(DOI)).content).toBe("The whole paper.");
  expect(asked()).toHaveLength(2);
});

test.each([
  ["a refusal", DOI, 403],
  ["a wall", DOI, wallHtml],
  ["a shell at the publisher's own address", PUBLISHER, shellHtml],
])("after %s, the paper's details are given", async (_name, url, reply) => {
  serve(PUBLISHER, reply);
  expect(await read(url)).toMatchObject({
    content: `# A Sample Model

Sample One, Harbour Board

Tides · volume 3 · 2026-03 · <${DOI}>

Later retraction: <https://doi.org/10.5555/tides.2>

Open copy: <https://open.example/1.pdf>

## Abstract

It is the *Moon*.`,
    notes: [
      expect.stringContaining("The web page could not be used"),
      expect.stringContaining("only the paper's details"),
    ],
  });
});

test("a DOI of another registry is asked for at the resolver", async () => {
  serve(CROSSREF, 404);
  fixtures.use(
    http.get(DOI, ({ request }) =>
      request.headers.get("accept")?.includes("csl+json")
        ? HttpResponse.json({ ...record, title: "A data set" })
        : undefined,
    ),
  );
  expect((await read(DOI)).title).toBe("A data set");
});

test("either service may answer alone, and with neither the publisher's refusal stands", async () => {
  serve(CROSSREF, 500);
  expect((await read(DOI)).content).toMatch(/^# From OpenAlex.*The Moon$/s);
  serve(OPENALEX, 500);
  expect(await read(DOI)).toMatchObject({
    error_code: "blocked",
    error: expect.stringMatching(/press.example.*DOI's record/),
  });
  serve(CROSSREF, { message: record });
  expect((await read(DOI)).notes?.[1]).toContain("could not say whether there is an open copy");
});
