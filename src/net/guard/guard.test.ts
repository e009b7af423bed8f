import { expect, test } from "vitest";
import { serve, testNetwork } from "../../../fixtures/network.js";

// No address here is ever contacted: testNetwork records it and dials only the test's own server.
const PUBLIC = "93.184.216.34";

const serveRedirects = () =>
  serve((request, response) => {
    const location = new URL(request.url ?? "", "http://any.example").searchParams.get("to");
    response
      .writeHead(location ? 302 : 200, { connection: "close", ...(location && { location }) })
      .end("ok");
  });

test.each([
  "127.0.0.1",
  "2130706433",
  "[::ffff:10.0.0.1]",
  "198.18.0.1",
  "localhost",
  "nas.local",
  "intranet",
])("%s is refused with no lookup and no connection, whatever the route", async (host) => {
  for (const settings of [
    {},
    { SEARCH_PROXY_URL: "http://127.0.0.1:9" },
    { SEARCH_PROXY_URL: "socks5://127.0.0.1:9" },
    { SEARCH_PROXY_URL: "socks5h://127.0.0.1:9" },
    { SEARCH_SANDBOX_URL: "http://127.0.0.1:9/?url=" },
  ] as Record<string, string>[]) {
    const { failure, lookups, dialled } = testNetwork(settings);
    expect((await failure(`http://${host}/`)).code).toBe("private_address");
    expect([...lookups, ...dialled]).toEqual([]);
  }
});

test.each([
  "file:///etc/hosts",
  "ftp://site.example/",
  "data:,text",
  "nonsense",
  `http://${"a.".repeat(130)}example`,
])("%s is not an address that can be asked for", async (url) =>
  expect((await testNetwork().failure(url)).code).toBe("invalid_input"),
);

test.each([{}, { SEARCH_PROXY_URL: "socks5://127.0.0.1:9" }] as Record<string, string>[])(
  "a public name with a private address is refused without telling the address (%j)",
  async (settings) => {
    const { failure, dialled } = testNetwork(settings, { dns: { "site.example": ["10.1.2.3", "::1"] } });
    expect(await failure("http://site.example/")).toMatchObject({
      code: "private_address",
      message: "The address of site.example is not on the public internet.",
    });
    expect(dialled).toEqual([]);
  },
);

test("of a mixed answer, only the public addresses are dialled", async () => {
  const { port } = await serve();
  const { send, dialled } = testNetwork({}, { dns: { "site.example": ["127.0.0.1", PUBLIC, "fd00::1"] } });
  await send(`http://site.example:${port}/`);
  expect(dialled).toEqual([`${PUBLIC}:${port}`]);
});

test("rebinding gains nothing: each connection has one lookup, and dials what was checked", async () => {
  const { port } = await serveRedirects();
  const answers = [[PUBLIC], ["127.0.0.1"]];
  const { failure, lookups, dialled } = testNetwork(
    {},
    { dns: { "site.example": () => answers.shift() ?? [] } },
  );
  expect((await failure(`http://site.example:${port}/?to=/again`)).code).toBe("private_address");
  expect(lookups).toHaveLength(2);
  expect(dialled).toEqual([`${PUBLIC}:${port}`]);
});

test.each(["127.0.0.1", "[::1]", "localhost", "inside.example"])(
  "a redirect to %s is refused",
  async (host) => {
    const { port, requests } = await serveRedirects();
    const { failure } = testNetwork(
      {},
      { dns: { "site.example": [PUBLIC], "inside.example": ["10.0.0.1"] } },
    );
    expect((await failure(`http://site.example:${port}/?to=http://${host}:${port}/`)).code).toBe(
      "private_address",
    );
    expect(requests).toHaveLength(1);
  },
);

test.each([
  ["127.0.0.1", "127.0.0.1", true],
  ["127.0.0.1", "localhost", true],
  ["127.0.0.1", "127.0.0.2", false],
  ["127.0.0.1:9", "127.0.0.1", false],
  ["localhost", "localhost", true],
  ["localhost", "inside.example", false],
  ["wiki.lan", "wiki.lan", true],
  ["inside.example", "inside.example", true],
  ["10.0.0.0/8", "wiki.lan", true],
  ["10.0.0.0/8", "inside.example", true],
  ["192.168.0.0/16", "wiki.lan", false],
  ["192.168.0.0/16", "faked.lan", false],
])("with SEARCH_ALLOW_PRIVATE=%s, whether %s is read is %s", async (allowed, host, isRead) => {
  const { port } = await serve();
  const dns = { "wiki.lan": ["10.0.0.1"], "inside.example": ["10.0.0.2"], "faked.lan": ["198.18.0.1"] };
  const { send } = testNetwork({ SEARCH_ALLOW_PRIVATE: allowed }, { dns });
  const outcome = await send(`http://${host}:${port}/`).catch((error) => error);
  expect(outcome).toMatchObject(isRead ? { text: "ok" } : { code: "private_address" });
});

test("the answer of a fake-IP VPN is accepted for one user, and refused on a shared server", async () => {
  const url = `http://site.example:${(await serve()).port}/`;
  const dns = { "site.example": ["198.19.0.7"] };
  expect((await testNetwork({}, { dns }).send(url)).text).toBe("ok");
  expect((await testNetwork({}, { dns, shared: true }).failure(url)).code).toBe("private_address");
});

test("the user's own server is trusted for its source alone, even while a connection to it is open", async () => {
  const { port, requests } = await serve();
  const { send, failure } = testNetwork({}, { dns: { "searx.example": ["192.168.1.5"] } });
  for (const host of ["searx.example", "127.0.0.1"]) {
    expect((await send(`http://${host}:${port}/`, { ownServer: true })).text).toBe("ok");
    expect((await failure(`http://${host}:${port}/`)).code).toBe("private_address");
  }
  expect(requests).toHaveLength(2);
});

test("trust in the user's own server ends at the first redirect away from it", async () => {
  const { port, origin } = await serveRedirects();
  const { send, failure } = testNetwork({}, { dns: { "site.example": [PUBLIC] } });
  expect((await send(`${origin}/?to=/search`, { ownServer: true })).url).toBe(`${origin}/search`);
  for (const next of [`http://localhost:${port}/`, `http://site.example:${port}/?to=${origin}/`]) {
    expect((await failure(`${origin}/?to=${next}`, { ownServer: true })).code).toBe("private_address");
  }
});

test("an onion name is never given to DNS", async () => {
  const { failure, lookups } = testNetwork();
  expect(await failure("http://abcdef.onion/")).toMatchObject({
    code: "not_configured",
    nextStep: expect.stringContaining("socks5h"),
  });
  expect(lookups).toEqual([]);
});
