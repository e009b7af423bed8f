import { expect, test } from "vitest";
import { note, worded } from "./notes.js";

const detour = { label: "Reddit's API", code: "http_error", instead: "the web page" };

test.each([
  [note("pdfExtent", 90), "The PDF has 90 pages.", "works as section."],
  [
    note("otherRoute", detour),
    "Reddit's API could not be used, so the web page was read instead.",
    "(http_error)",
  ],
  [note("atFragment", true, "page"), undefined, "Leave the fragment out"],
  [note("unsentComments", 12), "Reddit left out 12 more comments.", "Reddit left out 12 more comments."],
])("a person reads %j as %j, and a model is told %j", (given, forPerson, forModel) => {
  expect(worded([structuredClone(given)], "person")).toEqual(forPerson ? [forPerson] : []);
  expect(worded([given])).toEqual([expect.stringContaining(forModel)]);
});
