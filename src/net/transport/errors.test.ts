import { expect, test } from "vitest";
import { connectionFailure, errorWithCode } from "./errors.js";

test.each([
  "SELF_SIGNED_CERT_IN_CHAIN",
  "UNABLE_TO_GET_ISSUER_CERT_LOCALLY",
  "UNABLE_TO_VERIFY_LEAF_SIGNATURE",
])("%s, as a company's proxy causes it, names both ways to trust the issuer", (code) => {
  const { nextStep } = connectionFailure({ name: "site.example" }, errorWithCode(code));
  expect(nextStep).toMatch(/--use-system-ca.*NODE_EXTRA_CA_CERTS/);
});
