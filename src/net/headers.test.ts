import { expect, test } from "vitest";
import { testSite } from "../../fixtures/network.js";
import { acceptLanguage, productAgent } from "./headers.js";
import { ACCEPT_ENCODING } from "./transport/body.js";

test("a request carries nothing about the user or the machine unless its sender adds it", async () => {
  const { send, requests } = await testSite(undefined, { SEARCH_CONTACT: "me@example.org" });
  await send("https://site.example/");
  expect(requests[0]?.headers).toEqual({
    host: "site.example",
    connection: "keep-alive",
    "user-agent": expect.stringMatching(/^delve-search\/[\d.]+$/),
    accept: "*/*",
    "accept-encoding": ACCEPT_ENCODING,
  });
});

test.each([
  [undefined, "en-US,en;q=0.9"],
  ["de", "de,en;q=0.9"],
  ["de-DE", "de-DE,de;q=0.9,en;q=0.8"],
])("the language %s is asked for as %s", (language, header) => {
  expect(acceptLanguage(language)).toBe(header);
});

test("the product agent names a contact when it is given one", () => {
  expect(productAgent("me@example.org")).toBe(`${productAgent()} (me@example.org)`);
});
