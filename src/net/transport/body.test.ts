import { randomBytes } from "node:crypto";
import { pipeline, Readable } from "node:stream";
import { brotliCompressSync, constants, createGzip, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { serveBytes, slowly, testNetwork, testSite } from "../../../fixtures/network.js";
import { Failure } from "../../contract/failure.js";
import { withDeadline } from "../deadline.js";

const PAGE = "https://site.example/page";
const TEXT = "Some text to compress. ".repeat(500);
const MB = 1024 * 1024;

const brotli = (data: string | Buffer) =>
  brotliCompressSync(data, { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } });
const CODINGS: [string, string, (data: string | Buffer) => Buffer][] = [
  ["gzip", "gzip", gzipSync],
  ["gzip under its old name", "X-GZIP", gzipSync],
  ["deflate", "deflate", deflateSync],
  ["raw deflate", "deflate", deflateRawSync],
  ["brotli", "br", brotli],
  ["stacked codings", "deflate, gzip,br", (data) => brotli(gzipSync(deflateSync(data)))],
];

const siteSending = (body: string | Buffer, coding: string, status = 200) =>
  testSite((_request, response) => response.writeHead(status, { "content-encoding": coding }).end(body));

function* endless() {
  while (true) yield Buffer.alloc(64 * 1024);
}

test.each(CODINGS)(
  "%s is decompressed, and counted afterwards to the byte",
  async (_name, coding, compress) => {
    const { send, failure } = await siteSending(compress(TEXT), coding);
    expect((await send(PAGE, { maxBytes: () => TEXT.length })).text).toBe(TEXT);
    expect((await failure(PAGE, { maxBytes: () => TEXT.length - 1 })).code).toBe("too_large");
  },
);

test.each(CODINGS)("a bomb of %s is stopped at the limit", async (_name, coding, compress) => {
  const { failure } = await siteSending(compress(Buffer.alloc(40 * MB)), coding);
  const onBytes = vi.fn();
  expect(await failure(PAGE, { onBytes })).toMatchObject({
    code: "too_large",
    message: "The reply from site.example is larger than 15 MB.",
  });
  expect(onBytes.mock.lastCall?.[0]).toBeLessThanOrEqual(15 * MB);
});

test.each(CODINGS)("%s that stops early is unparseable", async (_name, coding, compress) => {
  const { failure } = await siteSending(compress(TEXT).subarray(0, -12), coding);
  expect(await failure(PAGE)).toMatchObject({
    code: "unparseable",
    message: expect.stringContaining("cut short"),
  });
});

test("only gzip, deflate and Brotli are offered", async () => {
  const { send, requests } = await testSite();
  await send(PAGE);
  expect(requests[0]?.headers["accept-encoding"]).toBe("gzip, deflate, br");
});

test("a huge inner layer that decompresses to nothing is too large", async () => {
  const emptyMembers = Buffer.concat(Array(100_000).fill(gzipSync("")));
  const { failure } = await siteSending(gzipSync(emptyMembers), "gzip, gzip");
  expect((await failure(PAGE, { maxBytes: () => MB })).code).toBe("too_large");
});

test.each([
  ["gzip", "could not be decompressed"],
  ["br", "could not be decompressed"],
  ["zstd", "not asked for"],
  ["compress", "not asked for"],
  ["gzip,gzip,gzip,gzip", "not asked for"],
])("plain text labelled %s is unparseable", async (coding, words) => {
  const { failure } = await siteSending(TEXT, coding);
  expect(await failure(PAGE)).toMatchObject({ code: "unparseable", message: expect.stringContaining(words) });
});

test.each([
  ["identity", TEXT],
  ["UTF-8", TEXT],
  ["gzip", ""],
])("a body labelled %s with nothing to decompress is taken as it is", async (coding, body) => {
  expect((await (await siteSending(body, coding)).send(PAGE)).text).toBe(body);
});

test.each(CODINGS)("junk after the end of %s is ignored, as in browsers", async (_name, coding, compress) => {
  const long = randomBytes(100_000).toString("hex");
  for (const junk of ["\0\0\0\0", "\n", "<!-- served from the cache -->"]) {
    for (const text of [TEXT, long]) {
      const { send } = await siteSending(Buffer.concat([compress(text), Buffer.from(junk)]), coding);
      expect((await send(PAGE)).text).toBe(text);
    }
  }
});

test("junk is ignored after a gzip stream whose header has every optional field", async () => {
  const plain = gzipSync(TEXT);
  const header = Buffer.from([0x1f, 0x8b, 8, 4 | 8 | 16, 0, 0, 0, 0, 0, 3]);
  const parts = [header, Buffer.from("\x02\0abname\0comment\0"), plain.subarray(10), Buffer.from("junk")];
  expect((await (await siteSending(Buffer.concat(parts), "gzip")).send(PAGE)).text).toBe(TEXT);
});

/** The checksum is the first four of a gzip stream's last eight bytes, and the length is the rest. */
function damagedAt(fromEnd: number) {
  const gzip = gzipSync(TEXT);
  gzip[gzip.length - fromEnd] ^= 1;
  return gzip;
}

test.each([
  ["a bad checksum", [damagedAt(8)]],
  ["a bad length", [damagedAt(4)]],
  ["a bad checksum before junk", [damagedAt(8), Buffer.from("junk")]],
  ["a bad checksum in its second stream", [gzipSync(TEXT), damagedAt(8)]],
])("gzip with %s is not taken for whole", async (_name, parts) => {
  const { failure } = await siteSending(Buffer.concat(parts), "gzip");
  expect((await failure(PAGE)).message).toContain("could not be decompressed");
});

test("junk after two gzip streams costs neither of them", async () => {
  const parts = [gzipSync("High "), gzipSync("water"), Buffer.from("junk")];
  expect((await (await siteSending(Buffer.concat(parts), "gzip")).send(PAGE)).text).toBe("High water");
});

test.each(["identity", "gzip"])("an endless %s body is too large, and is hung up on", async (coding) => {
  const { failure, sockets } = await testSite((_request, response) => {
    response.setHeader("content-encoding", coding);
    const source = Readable.from(endless());
    pipeline(coding === "gzip" ? [source, createGzip(), response] : [source, response], () => {});
  });
  expect((await failure(PAGE)).code).toBe("too_large");
  await vi.waitFor(() => expect(sockets[0]?.destroyed).toBe(true), 20_000);
});

test("a dripping body ends at the deadline", async () => {
  const { send } = await testSite((_request, response) => {
    const timer = setInterval(() => response.write("a"), 5);
    response.on("close", () => clearInterval(timer));
  });
  const dripping = withDeadline("The page", 100, undefined, (signal) => send(PAGE, { signal }));
  await expect(dripping).rejects.toMatchObject({ code: "timeout" });
});

test("a body is refused unread by its declared length, or by its type", async () => {
  const { failure } = await testSite((_request, response) =>
    response.writeHead(200, { "content-length": 16 * MB, "content-type": "Video/MP4; a=b" }).flushHeaders(),
  );
  expect((await failure(PAGE)).code).toBe("too_large");
  const maxBytes = (mediaType: string, url: string) => {
    throw new Failure("unsupported_type", `${mediaType} ${url}`);
  };
  expect((await failure(PAGE, { maxBytes })).message).toBe(`video/mp4 ${PAGE}`);
});

test.each([
  "content-length: 100\r\n\r\nshort",
  "connection: close\r\ncontent-length: 100\r\n\r\nshort",
  "transfer-encoding: chunked\r\n\r\n5\r\nshort\r\n",
  "connection: close\r\ntransfer-encoding: chunked\r\n\r\n5\r\nshort\r\n",
])("a body that is cut short is unparseable, and is not asked for again: %j", async (rest) => {
  const { port, sockets } = await serveBytes((socket) => socket.end(`HTTP/1.1 200 OK\r\n${rest}`));
  const { failure } = testNetwork({}, { fixturePort: () => port });
  expect(await failure(PAGE)).toMatchObject({
    code: "unparseable",
    message: expect.stringContaining("cut short"),
  });
  expect(sockets).toHaveLength(1);
});

test.each([64 * 1024, 65 * 1024, MB].flatMap((size) => [[size, true] as const, [size, false] as const]))(
  "%i bytes arrive whole when the server hangs up on a slow reader (length declared: %s)",
  async (size, declared) => {
    const body = randomBytes(size);
    const head = `HTTP/1.1 200 OK\r\nconnection: close\r\n${declared ? `content-length: ${size}\r\n` : ""}\r\n`;
    const { port } = await serveBytes((socket) => socket.end(Buffer.concat([Buffer.from(head), body])));
    const response = await testNetwork({}, { fixturePort: () => port }).send(PAGE, { onBytes: slowly });
    expect(body.equals(response.body)).toBe(true);
  },
);

test("an abort ends a request whose reader is waiting", async () => {
  const { send } = await testSite();
  const controller = new AbortController();
  const onBytes = () => new Promise<void>(() => controller.abort(new Error("Cancelled")));
  await expect(send(PAGE, { onBytes, signal: controller.signal })).rejects.toThrow("Cancelled");
});

test("the body of an error never hides its status", async () => {
  const broken = await siteSending("not gzip", "gzip", 429);
  expect((await broken.send(PAGE)).status).toBe(429);
  const { send } = await testSite((_request, response) =>
    pipeline(Readable.from(endless()), response.writeHead(404), () => {}),
  );
  const { status, body } = await send(PAGE, { maxBytes: () => expect.unreachable() });
  expect(status).toBe(404);
  expect(body.length).toBeLessThanOrEqual(MB);
});

test.each([
  ['Text/HTML; Charset="Shift_JIS"', "text/html", "Shift_JIS"],
  [["text/plain; charset=latin1", "text/html"], "text/html", "latin1"],
  [[], "", undefined],
])("the content type %j is split into its type and charset", async (header, mediaType, charset) => {
  const { send } = await testSite((_request, response) => response.setHeader("content-type", header).end());
  expect(await send(PAGE)).toMatchObject({ mediaType, charset });
});
