import { expect, test } from "vitest";
import { kindOf } from "./kinds.js";

test.each([
  ["src/main/java/com/example/Oven.java", "source"],
  ["core/src/main/kotlin/org/acme/vendor/Vendor.kt", "source"],
  ["src/test/java/com/acme/OvenTest.java", "aside"],
  ["vendor/x/src/main/java/com/acme/Oven.java", undefined],
  ["libexec/kiln-fire", "source"],
  ["Makefile", "configuration"],
  ["lib/BUILD", "configuration"],
  ["INSTALL", "docs"],
])("%s is %s", (path, kind) => {
  expect(kindOf(path, 100)).toBe(kind);
});
