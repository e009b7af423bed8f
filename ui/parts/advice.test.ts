import { expect, test } from "vitest";
import { causeOf, forPeople } from "./advice.js";

test.each([
  ["arXiv was too slow. Name it in `sources` to give it its full time.", "arXiv was too slow."],
  [
    "The outline shows 40 of 90 headings. Any heading works as section.",
    "The outline shows 40 of 90 headings.",
  ],
  [
    "Reddit's API failed (http_error), so the web page was read instead.",
    "Reddit's API failed, so the web page was read instead.",
  ],
  ["time_range could not be applied to: web.", ""],
  ["Leave the fragment out for the whole page.", ""],
  ["Set SEARCH_CONTACT to raise Wikipedia's quota.", "Set SEARCH_CONTACT to raise Wikipedia's quota."],
  ["Reddit left out 12 more comments (of 90).", "Reddit left out 12 more comments (of 90)."],
])("a person reads %j as %j", (note, shown) => {
  expect(forPeople(note)).toBe(shown);
});

test("a failure is never left without a cause", () => {
  expect(causeOf("time_range must be day or week.")).toBe("time_range must be day or week.");
});
