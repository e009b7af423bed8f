import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import unlisted from "../licences/parts.json" with { type: "json" };

/** A panic message holds its source's path: in Cargo's registry, or among the standard library's dependencies. */
const CRATE_IN_PATH = /(?:registry\/src\/[^/]+|\/rust\/deps)\/([\w-]+?)-\d+\.\d+\.\d+/g;

test.each([
  ["@llamaindex/liteparse-wasm", "pkg/liteparse_wasm_bg.wasm"],
  ["@cf-wasm/photon", "dist/lib/photon_rs_bg.wasm"],
])("every crate that the module of %s names is in its list", (name, file) => {
  const module = readFileSync(`node_modules/${name}/${file}`, "latin1");
  const named = new Set([...module.matchAll(CRATE_IN_PATH)].map(([, crate]) => crate));
  const listed = unlisted[name].parts.map(([part]) => part);
  expect([...named]).toEqual(expect.arrayContaining(["wasm-bindgen", "dlmalloc"]));
  expect([...named].filter((crate) => !listed.includes(crate))).toEqual([]);
});

test("the licence texts are those that the lists name", () => {
  const named = Object.values(unlisted).flatMap(({ parts }) =>
    parts.flatMap(([, licence]) => licence.split(" AND ")),
  );
  expect(new Set(readdirSync("licences/texts"))).toEqual(new Set(named.map((licence) => `${licence}.txt`)));
});
