import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createServer } from "node:tls";
import { expect, test } from "vitest";
import { listen, slowly, testNetwork } from "../../fixtures/network.js";
import { operatingSystem } from "../../src/net/transport/system.js";
import {
  scratchFolder,
  startMicrosocks,
  startTinyproxy,
  startTlsFront,
  startTlsNginx,
} from "./proxies/programs.js";
import { trustedIdentity } from "./proxies/trust.js";

const identity = await trustedIdentity(["DNS:localhost"]);
const UNTIL_CLOSE = "HTTP/1.0 200 OK\r\n\r\nok";

/** Unlike the usual test network, it can dial the programs that a test has started. */
const loopbackNetwork = (settings = {}) =>
  testNetwork({ SEARCH_ALLOW_PRIVATE: "localhost", ...settings }, { system: operatingSystem });

test.each([
  ["as it comes", ""],
  ["closing after every reply", "keepalive_timeout 0;"],
  ["closing after every third request", "keepalive_requests 3;"],
])("a real nginx %s answers thirty requests whole", async (_name, directives) => {
  const root = scratchFolder();
  const body = randomBytes(300_000).toString("hex");
  writeFileSync(join(root, "page"), body);
  const port = await startTlsNginx(identity, root, directives);
  const { send } = loopbackNetwork();
  const get = () => send(`https://localhost:${port}/page`, { onBytes: slowly });
  const responses = [await get(), ...(await Promise.all(Array.from({ length: 29 }, get)))];
  expect(responses[0].headers["x-protocol"]).toBe("HTTP/1.1");
  expect(responses.filter(({ text, isPartial }) => text === body && !isPartial).length).toBe(30);
});

test.each([
  ["directly", async () => ""],
  ["through SOCKS", async () => `socks5h://localhost:${await startMicrosocks()}`],
  ["through an HTTP proxy", async () => `http://localhost:${await startTinyproxy()}`],
  [
    "inside a proxy's TLS",
    async () => `https://localhost:${await startTlsFront(identity, await startTinyproxy())}`,
  ],
])("a body that runs until TLS closes is whole, %s", async (_name, startProxy) => {
  const { port } = await listen(
    createServer(identity, (socket) => socket.once("data", () => socket.end(UNTIL_CLOSE))),
  );
  const { send } = loopbackNetwork({ SEARCH_PROXY_URL: await startProxy() });
  const { text, isPartial } = await send(`https://localhost:${port}/`);
  expect([text, isPartial]).toEqual(["ok", undefined]);
});

test("such a body is partial when the connection under TLS is reset", async () => {
  const { port, sockets } = await listen(
    createServer(identity, (socket) =>
      socket.on("error", () => {}).once("data", () => socket.write(UNTIL_CLOSE)),
    ),
  );
  const onBytes = () => void sockets[0].resetAndDestroy();
  expect(await loopbackNetwork().send(`https://localhost:${port}/`, { onBytes })).toMatchObject({
    text: "ok",
    isPartial: true,
  });
});
