import { expect, test } from "vitest";
import { preparePage } from "../../steps.js";
import stored from "../model.json" with { type: "json" };
import { featureNames, featureNamesOf, loadModel } from "./model.js";

const { features } = stored;

test.each([
  ["one more", features.toSpliced(3, 0, "text.added"), "feature 3 is text.added in the model"],
  ["one more at the end", [...features, "text.added"], "text.added in the model and absent in the code"],
  ["one fewer", features.slice(0, -1), "absent in the model"],
  ["another order", [features[1], features[0], ...features.slice(2)], "feature 0 is"],
])("a model with %s of the features is refused", (_change, changed, message) => {
  expect(() => loadModel({ ...stored, features: changed })).toThrow(message);
});

test("every block has the same features in the same order, each named once", () => {
  const card = (n) => `<div class="card"><h2><a href="/${n}">Card ${n}</a></h2><p>It costs $${n}.</p></div>`;
  const { outline } = preparePage(
    `<title>Wall</title><nav><a href="/">Home</a></nav><h1>Wall</h1><p>${"It is old, and it leaks. ".repeat(9)}</p><div>${[1, 2, 3].map(card).join("")}</div>`,
  );
  expect(outline.blocks).toHaveLength(9);
  for (const block of outline.blocks) expect(featureNamesOf(outline, block)).toEqual(featureNames());
  expect(new Set(features).size).toBe(features.length);
});
