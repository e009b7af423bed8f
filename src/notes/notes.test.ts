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
  [
    note("otherRoute", { ...detour, lack: "Comments may be missing.", advice: "Use another source." }),
    "Reddit's API could not be used, so the web page was read instead. Comments may be missing.",
    "Comments may be missing. Use another source.",
  ],
  [note("oneSheet", false), "This is the first sheet. Any others open in the browser.", "?gid=123"],
  [
    note("otherVersion", 'See "latest".'),
    'The page says that it is not for the current release: “See "latest".”',
    String.raw`"See \"latest\"."`,
  ],
  [note("atFragment", true, "page"), undefined, "Leave the fragment out"],
  [note("unsentComments", 12), "Reddit left out 12 more comments.", "Reddit left out 12 more comments."],
])("a person reads %j as %j, and a model is told %j", (given, forPerson, forModel) => {
  expect(worded([structuredClone(given)], "person")).toEqual(forPerson ? [forPerson] : []);
  expect(worded([given])).toEqual([expect.stringContaining(forModel)]);
});
