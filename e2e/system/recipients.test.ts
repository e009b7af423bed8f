// Who hears a query, seen from outside: the packed package runs behind a proxy that records every host.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { HttpResponse, http } from "msw";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { backends, NITTER_FIXTURE_URL, SEARXNG_FIXTURE_URL } from "../../fixtures/handlers.js";
import { listen } from "../../fixtures/network.js";
import { PAGES, typed } from "../../fixtures/pages/handlers.js";
import { SAMPLE_QUERY } from "../../fixtures/queries.js";
import { useFixtures } from "../support/fixtures.js";
import { packTarball } from "../support/pack.js";
import { mustRun } from "../support/programs.js";
import { runProgram } from "../support/server.js";
import { type Authority, createAuthority, type Identity } from "./proxies/certificates.js";
import { startTlsFront } from "./proxies/programs.js";
import { witnessed } from "./proxies/witness.js";
import { startSearx } from "./searx.js";

const fixtures = await useFixtures();
const folder = mkdtempSync(join(tmpdir(), "delve-recipients-"));
const CLI = join(folder, "package/dist/cli.js");
const hostsOf = (id) => backends[id].urls.map((pattern) => pattern.split("/")[2].replace(/^(:\w+|\*)/, "en"));

let authority: Authority;
let everySite: Identity;
beforeAll(async () => {
  await mustRun("tar", ["-xzf", await packTarball()], { cwd: folder });
  authority = await createAuthority();
  const names = [new URL(PAGES).host, ...Object.keys(backends).flatMap(hostsOf)];
  everySite = await authority.issue(names.map((name) => `DNS:${name}`));
});
afterAll(() => {
  authority.remove();
  rmSync(folder, { recursive: true });
});

/** Whatever host it is asked for, the request ends at the fixtures. */
async function startRecordingProxy() {
  const webPort = await startTlsFront(everySite, fixtures.fixturePort("https:"));
  const hosts = new Set<string>();
  const server = createServer(({ url, method, headers }, response) => {
    const { hostname, pathname: path } = new URL(url);
    hosts.add(hostname);
    request({ host: "127.0.0.1", port: fixtures.fixturePort("http:"), path, method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    ).end();
  }).on("connect", ({ url }, socket) => {
    hosts.add(url.split(":")[0]);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(webPort, "127.0.0.1"), socket, () => {});
  });
  const { origin, port } = await listen(server);
  const env = {
    PATH: process.env.PATH,
    SEARCH_PROXY_URL: origin,
    NODE_EXTRA_CA_CERTS: authority.certificateFile,
  };
  /** Each host by the name of its source, and as itself if it has none. */
  const heard = () =>
    [
      ...new Set(
        [...hosts].map((host) => Object.keys(backends).find((id) => hostsOf(id).includes(host)) ?? host),
      ),
    ].sort();
  return { origin, port, env, heard };
}

async function startDelve(env, { command, args } = { command: process.execPath, args: [CLI] }) {
  const client = new Client({ name: "recipients-test", version: "1.0.0" });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ command, args, env, stderr: "ignore" }));
  return client;
}

const hang = async ({ request }) => once(request.signal, "abort").then(() => HttpResponse.error());
/** The fallbacks of a hanging search are asked after half of the time that is left, so it must not be too short. */
const STATES = {
  healthy: { handlers: [], timeoutMs: 30_000 },
  refusing: { handlers: Object.values(backends).flatMap(({ refusal }) => refusal), timeoutMs: 30_000 },
  hanging: { handlers: [http.all("*", hang)], timeoutMs: 6000 },
};

const KEYLESS = "duckduckgo web wikipedia arxiv hackernews reddit";
const SEARXNG = { SEARXNG_SERVER_URL: SEARXNG_FIXTURE_URL };
const NITTER = { X_NITTER_INSTANCE: NITTER_FIXTURE_URL };
const LISTED = { SEARCH_FALLBACKS: "keenable" };
const KEYS = { KEENABLE_API_KEY: "key", EXA_API_KEY: "key", BRAVE_API_KEY: "key", PERPLEXITY_API_KEY: "key" };

/** The settings, the call, who hears it when all is well, and who else does when no one answers. */
const RULE = [
  [{}, "search", {}, KEYLESS, "mwmbl"],
  [{ ...NITTER, ...KEYS }, "search", {}, `${KEYLESS} x`, "mwmbl"],
  [{}, "web_search", {}, "duckduckgo", "mwmbl"],
  [{}, "doctor", {}, KEYLESS, "mwmbl"],
  [SEARXNG, "search", {}, "searxng", ""],
  [SEARXNG, "web_search", {}, "searxng", ""],
  [SEARXNG, "doctor", {}, "searxng", ""],
  [{ ...SEARXNG, SEARCH_SOURCES: "duckduckgo,reddit,x" }, "search", {}, "duckduckgo reddit", ""],
  [{ SEARCH_SOURCES: "wikipedia,reddit" }, "web_search", {}, "wikipedia", "reddit"],
  [{ SEARCH_SOURCES: "reddit,tavily" }, "doctor", {}, "reddit tavily", ""],
  [{}, "search", { sources: ["duckduckgo"] }, "duckduckgo", ""],
  [SEARXNG, "search", { sources: ["exa", "parallel"] }, "exa parallel", ""],
  [NITTER, "search", { sources: ["reddit", "x"] }, "reddit x", "duckduckgo"],
  [SEARXNG, "search", { sources: ["reddit"] }, "reddit", "searxng"],
  [{ ...LISTED, ...NITTER }, "search", {}, `${KEYLESS} x`, "keenable"],
  [{ ...LISTED, ...SEARXNG }, "search", {}, "searxng", "keenable"],
  [{ ...LISTED, ...SEARXNG }, "web_search", {}, "searxng", "keenable"],
  [{ ...LISTED, ...SEARXNG }, "search_web", {}, "searxng", ""],
  [{ ...LISTED, SEARCH_SOURCES: "reddit" }, "search", {}, "reddit", "keenable"],
  [LISTED, "search", { sources: ["duckduckgo"] }, "duckduckgo", "keenable"],
  [{ SEARCH_FALLBACKS: "none" }, "search", {}, KEYLESS, ""],
];

describe.each(Object.entries(STATES))("with every source %s", (state, { handlers, timeoutMs }) => {
  test.each(RULE)(
    "%j: %s %j goes to %s, and failing that to '%s'",
    async (settings, name, args, first, others) => {
      fixtures.use(...handlers);
      const proxy = await startRecordingProxy();
      const env = { ...proxy.env, ...settings, SEARCH_TOOLS: "all", SEARCH_TIMEOUT_MS: String(timeoutMs) };
      const hasFailed =
        name === "doctor"
          ? (await runProgram(process.execPath, [CLI, "doctor"], { env })).code !== 0
          : (await (await startDelve(env)).callTool({ name, arguments: { query: SAMPLE_QUERY, ...args } }))
              .isError;
      const expected = `${first} ${state === "healthy" ? "" : others}`.trim().split(" ").sort();
      expect([proxy.heard(), Boolean(hasFailed)]).toEqual([expected, state !== "healthy"]);
    },
  );
});

test("`sources` names just those who hear a default search that no one answers", async () => {
  fixtures.use(...STATES.refusing.handlers);
  const proxy = await startRecordingProxy();
  const delve = (...args) => runProgram(process.execPath, [CLI, ...args, "--json"], { env: proxy.env });
  const { recipients } = JSON.parse((await delve("sources")).stdout);
  expect(proxy.heard()).toEqual([]);
  await delve("search", SAMPLE_QUERY);
  expect(proxy.heard()).toEqual(recipients.map(({ source }) => source).sort());
});

test("a choice of sources that is not understood reaches no one", async () => {
  const proxy = await startRecordingProxy();
  const client = await startDelve({ ...proxy.env, ...LISTED, SEARCH_TOOLS: "all" });
  for (const [name, args] of [
    ["search", { sources: ["serxng"] }],
    ["search", { engines: ["searxng"] }],
    ["web_search", { sources: ["searxng"] }],
  ]) {
    const { isError, content } = await client.callTool({ name, arguments: { query: SAMPLE_QUERY, ...args } });
    expect([isError, content[0].text]).toEqual([true, expect.stringContaining("searxng, duckduckgo")]);
  }
  expect(proxy.heard()).toEqual([]);
});

test("with HTTP_PROXY alone, an http page goes through it", async () => {
  const proxy = await startRecordingProxy();
  fixtures.use(http.get("http://pages.example/plain", () => typed("text/plain", "High water is at noon.")));
  const env = { HTTP_PROXY: proxy.origin };
  const { stdout } = await runProgram(process.execPath, [CLI, "read", "http://pages.example/plain"], { env });
  expect([stdout.trim(), proxy.heard()]).toEqual(["High water is at noon.", ["pages.example"]]);
});

test("a search through a real searx, paged to its end, and a question to one result reach no other host", async () => {
  const urls = Array.from({ length: 50 }, (_, n) => `${PAGES}/manual/${n}`);
  const searx = await startSearx({
    hits: (_query, page) =>
      urls
        .slice(25 * page - 25, 25 * page)
        .map((url) => ({ url, title: "SQLite's log", content: "A chapter." })),
  });
  onTestFinished(() => searx.stop());
  const filler = (n) => `<h2>Part ${n}</h2><p>${"Readers and writers go on side by side. ".repeat(20)}</p>`;
  const answer = "A checkpoint runs when the log reaches 1000 pages.";
  const parts = Array.from({ length: 30 }, (_, n) => filler(n)).toSpliced(
    20,
    0,
    `<h2>Checkpoints</h2><p>${answer}</p>`,
  );
  fixtures.use(
    http.get(urls[0], () => typed("text/html", `<title>The log</title><main>${parts.join("")}</main>`)),
  );
  const proxy = await startRecordingProxy();
  const traced = witnessed([CLI]);
  const client = await startDelve(
    { ...proxy.env, SEARXNG_SERVER_URL: searx.url, SEARCH_TIMEOUT_MS: "60000" },
    traced,
  );
  const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;

  const results = [];
  for (let page = 1; page <= 8; page++)
    results.push(...(await call("search", { query: "sqlite log", page })).results);
  const query = "when does a checkpoint run";
  const { pages } = await call("delve_sources", { picks: [results[0]], query, max_chars: 1000 });
  await client.close();

  expect(results.map(({ url }) => url)).toEqual(urls);
  expect(pages).toMatchObject([{ content: expect.stringContaining(answer), truncated: true }]);
  expect(proxy.heard()).toEqual(["pages.example"]);
  expect(fixtures.requests.map(({ url, body }) => url.href + body)).toEqual([urls[0]]);
  const peers = [new URL(searx.url).host, `127.0.0.1:${proxy.port}`];
  expect(traced.evidence()).toEqual({ peers, resolverFiles: [], writes: [] });
});
