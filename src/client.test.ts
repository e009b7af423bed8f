import { expect, onTestFinished, test, vi } from "vitest";
import { createClient } from "./client.js";

test.each(["proxyUrl", "SEARCH_PROXY", "SEARXNG_URL", "search_proxy_url"])(
  "a setting named %s is refused, and not taken for unset",
  (name) => {
    expect(() => createClient({ [name]: "http://proxy.example" })).toThrow(`${name} is not a setting`);
  },
);

test("a copy of the environment may hold other programs' variables", async () => {
  vi.stubEnv("SEARCH_INDEX", "products");
  onTestFinished(() => vi.unstubAllEnvs());
  const settings = { SEARCH_INDEX: "products", DATABASE_URL: "x", no_proxy: "a.example" };
  await expect(createClient(settings).close()).resolves.toBeUndefined();
});

test("a URL object is read as its address", async () => {
  const client = createClient({});
  onTestFinished(client.close);
  const url = new URL("mailto:someone@example.com");
  for (const input of [url, [url], [{ url }]]) {
    expect((await client.read(input)).pages).toMatchObject([{ url: url.href, error_code: "invalid_input" }]);
  }
});

test.each([null, "http://searx.example"])("%j in place of the settings is refused", (settings) => {
  expect(() => createClient(settings)).toThrow("settings must map");
});

test("an argument given among the options is refused, and not passed over", async () => {
  // Neither call could send a request: the source is not set up, and the address is not a web one.
  const client = createClient({ SEARCH_SOURCES: "brave" });
  onTestFinished(client.close);
  await expect(client.search("wal", { sources: ["searxng"] })).rejects.toThrow("sources is not an option");
  await expect(client.read("mailto:a@b.example", { query: "wal" })).rejects.toThrow("query is not an option");
});
