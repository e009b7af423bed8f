import { expect, test } from "vitest";
import { parseConfig } from "../../config/parse.js";
import { createHostCheck } from "./hosts.js";
import { planServer } from "./plan.js";

const plan = (settings = {}, options = {}) => planServer(parseConfig(settings), options);
const TOKEN = { SEARCH_AUTH_TOKEN: "a-test-token" };
const OAUTH = { SEARCH_OAUTH_ISSUER: "https://id.example", SEARCH_PUBLIC_URL: "https://delve.example/mcp" };

test.each([undefined, "", " "])("with the host %j, the server binds loopback", (host) => {
  expect(plan({}, { host }).host).toBe("127.0.0.1");
});

test.each([
  ["LocalHost", "localhost"],
  ["[::1]", "::1"],
])("%s needs no authentication", (host, bound) => {
  expect(plan({}, { host }).host).toBe(bound);
});

test.each(["0.0.0.0", "::", "192.0.2.1", "delve.example"])(
  "%s needs a token, an issuer or a gateway",
  (host) => {
    expect(() => plan({}, { host })).toThrow(`Listening on ${host} needs authentication.`);
    expect(plan(TOKEN, { host }).host).toBe(host);
    expect(plan(OAUTH, { host }).host).toBe(host);
    expect(plan({}, { host, behindGateway: true }).host).toBe(host);
  },
);

test.each([
  [{ SEARCH_OAUTH_ISSUER: "https://id.example" }, "SEARCH_PUBLIC_URL must be set"],
  [{ SEARCH_PUBLIC_URL: "https://delve.example" }, "SEARCH_PUBLIC_URL needs authentication"],
  [{ ...TOKEN, SEARCH_OAUTH_SCOPES: "search" }, "SEARCH_OAUTH_ISSUER must be set"],
  [{ ...OAUTH, SEARCH_OAUTH_ISSUER: "http://id.example" }, "must start with https://"],
  [{ ...OAUTH, SEARCH_OAUTH_ISSUER: "https://me:secret@id.example" }, "must have no login"],
  [{ ...OAUTH, SEARCH_OAUTH_SCOPES: 'a"b' }, "SEARCH_OAUTH_SCOPES must be ASCII"],
  [{ SEARCH_TOOLS: "search,web_fetch" }, "out of the caller's reach"],
])("%j stops the start", (settings, message) => {
  expect(() => plan(settings)).toThrow(message);
});

test("all tools means all but web_fetch", () => {
  const { tools } = plan({ SEARCH_TOOLS: "all" }).config;
  expect(tools).toContain("web_search");
  expect(tools).not.toContain("web_fetch");
});

test.each([
  ["https://delve.example", "https://delve.example/mcp"],
  ["HTTPS://Delve.Example:443/mcp/", "https://delve.example/mcp"],
  ["https://example.org/delve/mcp?x#y", "https://example.org/delve/mcp"],
])("the public URL %s is the audience %s", (SEARCH_PUBLIC_URL, audience) => {
  expect(plan({ ...OAUTH, SEARCH_PUBLIC_URL }).oauth?.resource.href).toBe(audience);
});

test.each([
  ["127.0.0.1", { host: "localhost:3000", origin: "http://localhost:6274" }, undefined],
  ["127.0.0.1", { host: "DELVE.example", origin: "https://delve.example" }, undefined],
  ["127.0.0.1", { host: "192.0.2.1" }, "host"],
  ["127.0.0.1", {}, "host"],
  ["0.0.0.0", { host: "192.0.2.1:8080" }, undefined],
  ["::", { host: "[2001:db8::1]:8080" }, undefined],
  ["0.0.0.0", { host: "rebound.example" }, "host"],
  ["0.0.0.0", { host: "delve.example.rebound.example" }, "host"],
  ["0.0.0.0", { host: "delve.example", origin: "http://192.0.2.9" }, "origin"],
  ["127.0.0.1", { host: "localhost", origin: "null" }, "origin"],
])("bound to %s, the headers %j are refused for: %s", (host, headers, reason) => {
  expect(createHostCheck(plan(OAUTH, { host }))(headers)?.reason).toBe(reason);
});

test.each(["127.0.0.1:3000", "http://localhost"])("the host %s is refused for its form", (host) => {
  expect(() => plan({}, { host })).toThrow("with no scheme or port");
});
