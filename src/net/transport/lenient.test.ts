import { expect, test, vi } from "vitest";
import { serveBytes, testNetwork } from "../../../fixtures/network.js";

const PAGE = "https://site.example/page";
const FOLDED = "HTTP/1.1 200 OK\r\nx-policy: a\r\n b\r\ncontent-length: 2\r\n\r\nok";

async function siteAnswering(reply: string | ((head: string) => string)) {
  const asked: string[] = [];
  const server = await serveBytes((socket, received) => {
    asked.push(received.toString());
    socket.write(typeof reply === "string" ? reply : reply(received.toString()));
  });
  return { ...server, asked, ...testNetwork({}, { fixturePort: () => server.port }) };
}

test.each([
  ["a control byte in a cookie", "HTTP/1.1 200 OK\r\nset-cookie: a=\x01b\r\ncontent-length: 2\r\n\r\nok"],
  ["the same after the length", "HTTP/1.1 200 OK\r\ncontent-length: 2\r\nset-cookie: a=\x01b\r\n\r\nok"],
  ["a folded line", FOLDED],
  ["bare LF ends", "HTTP/1.1 200 OK\ncontent-length: 2\n\nok"],
  [
    "a 100 that nobody asked for",
    "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\nok",
  ],
])("a page with %s is read, on a connection that is then closed", async (_name, reply) => {
  const { send, sockets } = await siteAnswering(reply);
  expect(await send(PAGE)).toMatchObject({ status: 200, text: "ok" });
  await vi.waitFor(() => expect(sockets.map((socket) => socket.destroyed)).toEqual([true, true]), 20_000);
});

test("a POST whose reply is malformed is not sent again", async () => {
  const { failure, asked } = await siteAnswering(FOLDED);
  expect((await failure(PAGE, { method: "POST", body: "q=1" })).message).toBe(
    "site.example did not answer in valid HTTP.",
  );
  expect(asked).toHaveLength(1);
});

test("a cookie with a control byte is dropped from a redirect, and the others are kept", async () => {
  const { send, asked } = await siteAnswering((head) =>
    head.startsWith("GET /page")
      ? "HTTP/1.1 302 Found\r\nset-cookie: a=\x7f\r\nset-cookie: b=\x01\r\nset-cookie: c=1\r\nlocation: /next\r\n\r\n"
      : "HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\nok",
  );
  expect((await send(PAGE)).text).toBe("ok");
  expect(asked.at(-1)).toContain("\r\nCookie: c=1\r\n");
});

test("the second try passes the guard again", async () => {
  const { port, sockets } = await siteAnswering(FOLDED);
  const answers = [["93.184.216.34"], ["10.0.0.1"]];
  const { failure } = testNetwork({}, { dns: { "site.example": () => answers.shift() ?? [] } });
  expect((await failure(`http://site.example:${port}/`)).code).toBe("private_address");
  expect(sockets).toHaveLength(1);
});

test("the second try keeps to the proxy", async () => {
  const { origin, asked } = await siteAnswering(FOLDED);
  const { send, lookups } = testNetwork({ SEARCH_PROXY_URL: origin });
  expect((await send("http://site.example/a")).text).toBe("ok");
  expect(asked.map((head) => head.split(" ")[1])).toEqual(Array(2).fill("http://site.example/a"));
  expect(lookups).toEqual([]);
});

test("both tries write Host first, and every name in its usual case", async () => {
  const { send, asked } = await siteAnswering(FOLDED);
  await send("https://site.example:8443/a-b?c=d:e", {
    headers: { "user-agent": "agent", "accept-language": "de-de" },
    credentials: { "x-api-key": "k" },
  });
  const head = (connection: string) =>
    new RegExp(
      `^GET /a-b\\?c=d:e HTTP/1.1\r\nHost: site.example:8443\r\n(?=[^]*Connection: ${connection}\r\n)(([A-Z][a-z]*-?)+: .*\r\n)+\r\n$`,
    );
  expect(asked).toEqual([expect.stringMatching(head("keep-alive")), expect.stringMatching(head("close"))]);
  for (const line of ["User-Agent: agent", "Accept-Language: de-de", "X-Api-Key: k"]) {
    expect(asked).toEqual(Array(2).fill(expect.stringContaining(`\r\n${line}\r\n`)));
  }
});

test("a POST names its length in the usual case, and its body is left as it is", async () => {
  const { send, asked } = await siteAnswering("HTTP/1.1 204 No Content\r\n\r\n");
  await send(PAGE, { method: "POST", body: "a\r\nb-c: é" });
  expect(asked[0]).toMatch(/\r\nContent-Length: 10\r\n\r\na\r\nb-c: é$/);
});
