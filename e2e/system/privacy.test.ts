import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { pipeline, type Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { backendHandlers, backends } from "../../fixtures/handlers.js";
import { listen, serve } from "../../fixtures/network.js";
import { PAGES, pageHandlers, samplePageHandler } from "../../fixtures/pages/handlers.js";
import { searxngAt } from "../../fixtures/searxng/handlers.js";
import { type FixtureServer, startFixtureServer } from "../../fixtures/server.js";
import type { DelveSourcesOutput, SearchOutput } from "../../src/contract/generated/types.js";
import { mustRun } from "../support/programs.js";
import { CLI, type Env } from "../support/server.js";
import { type Authority, createAuthority, type Identity } from "./proxies/certificates.js";
import { scratchFolder, startMicrosocks, startTinyproxy, startTlsFront } from "./proxies/programs.js";
import { witnessed } from "./proxies/witness.js";

const QUERY = "sqlite confidential checkpoint";
const PASSWORD = "hush-password";
const OWN_NAMES = ["searx.example", "pages.example", "relay.example"];

let authority: Authority;
let everySite: Identity;
let fixtures: FixtureServer;

beforeAll(async () => {
  fixtures = await startFixtureServer([...backendHandlers, ...pageHandlers, samplePageHandler]);
  authority = await createAuthority();
  const backendNames = Object.values(backends).flatMap(({ urls }) =>
    urls.map((pattern) => pattern.split("/")[2]?.replace(/^:\w+/, "*")),
  );
  const names = ["localhost", ...OWN_NAMES, ...backendNames];
  everySite = await authority.issue(names.map((name) => `DNS:${name}`));
});
afterAll(async () => {
  await fixtures.close();
  authority.remove();
});

/** Tinyproxy's way to the internet: a second proxy, whose every tunnel ends at the fixtures. */
async function upstreamSetting(webPort: number): Promise<string> {
  const upstream = createServer().on("connect", (_request, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(webPort, "127.0.0.1"), socket, () => {});
  });
  return `Upstream http 127.0.0.1:${(await listen(upstream)).port}`;
}

interface Way {
  settings: Env;
  /** The one port that the server may connect to. */
  port: number;
  /** microsocks connects to the very port that it is asked for, so only servers on the test's port are in reach. */
  ownPortOnly?: boolean;
}

const proxied = (scheme: string, port: number, host = "127.0.0.1"): Way => ({
  port,
  settings: { SEARCH_PROXY_URL: `${scheme}://me:${PASSWORD}@${host}:${port}` },
});
const tinyproxy = async (webPort: number) =>
  startTinyproxy({ password: PASSWORD }, [await upstreamSetting(webPort)]);
const socks = async () => proxied("socks5h", await startMicrosocks({ password: PASSWORD, names: OWN_NAMES }));

const WAYS: Record<string, (webPort: number) => Promise<Way>> = {
  "an http proxy": async (webPort) => proxied("http", await tinyproxy(webPort)),
  "an https proxy": async (webPort) =>
    proxied("https", await startTlsFront(everySite, await tinyproxy(webPort)), "localhost"),
  "a socks5h proxy": async () => ({ ...(await socks()), ownPortOnly: true }),
  "the relay": async () => ({
    port: fixtures.fixturePort("http:"),
    settings: { SEARCH_SANDBOX_URL: fixtures.relayUrl },
  }),
  "the relay behind a socks5h proxy": async (webPort) => {
    const { port, settings } = await socks();
    const relay = fixtures.relayUrl.replace(fixtures.origin, `https://relay.example:${webPort}`);
    return { port, settings: { ...settings, SEARCH_SANDBOX_URL: relay } };
  },
};

test.each(Object.entries(WAYS))(
  "through %s, a search and a read open no other socket, look up no name and leave no trace",
  async (_name, start) => {
    const webPort = await startTlsFront(everySite, fixtures.fixturePort("https:"));
    const { settings, port, ownPortOnly } = await start(webPort);
    const searxng = `https://searx.example:${webPort}`;
    fixtures.use(...searxngAt(searxng).results);
    const [home, temp] = [scratchFolder(), scratchFolder()];
    const { command, args, evidence } = witnessed([CLI]);
    const env = {
      ...settings,
      HOME: home,
      TMPDIR: temp,
      NODE_EXTRA_CA_CERTS: authority.certificateFile,
      SEARXNG_SERVER_URL: searxng,
      SEARCH_RESPECT_ROBOTS: "true",
      SEARCH_TIMEOUT_MS: "60000",
      SEARCH_LOG_LEVEL: "debug",
    };
    const transport = new StdioClientTransport({ command, args, env, cwd: home, stderr: "pipe" });
    const log = text(transport.stderr as Readable);
    const client = new Client({ name: "privacy-test", version: "1.0.0" });
    onTestFinished(() => client.close());
    await client.connect(transport);

    const call = async (name: string, input: Record<string, unknown>) =>
      (await client.callTool({ name, arguments: input })).structuredContent;
    const sources = ownPortOnly
      ? []
      : ["searxng", "duckduckgo", "web", "wikipedia", "arxiv", "hackernews", "reddit"];
    const { results } = (await call("search", { query: QUERY, sources })) as SearchOutput;
    const picks = ownPortOnly
      ? [`${PAGES}:${webPort}/sample?confidential`]
      : [`${PAGES}/sample?confidential`, `${PAGES}/pdf`];
    const { pages } = (await call("delve_sources", { picks })) as DelveSourcesOutput;
    await client.close();

    expect(results.filter(({ extra }) => extra.error)).toEqual([]);
    expect(new Set(results.flatMap((result) => result.sources)).size).toBeGreaterThan(ownPortOnly ? 0 : 5);
    expect(pages.map((page) => page.error ?? page.content.length > 0)).toEqual(picks.map(() => true));
    expect(await log).toContain("searx.example");
    expect(await log).not.toMatch(/confidential|hush/);
    expect(evidence()).toEqual({ peers: [`127.0.0.1:${port}`], resolverFiles: [], writes: [] });
    expect([...readdirSync(home), ...readdirSync(temp)]).toEqual([]);
  },
);

test("the witness does see a stray connection, a DNS query, a lookup and a file, in a worker too", async () => {
  const stray = await serve();
  const dns = createSocket("udp4").bind(0, "127.0.0.1");
  onTestFinished(() => void dns.close());
  await once(dns, "listening");
  const dnsPort = dns.address().port;
  const leaks = `
    require("node:net").connect(${stray.port}, "127.0.0.1").end();
    const resolver = new (require("node:dns").Resolver)({ timeout: 1, tries: 1 });
    resolver.setServers(["127.0.0.1:${dnsPort}"]);
    resolver.resolve4("leak.example", () => {});
    require("node:dns").lookup("localhost", 4, () => {});
    require("node:fs").writeFileSync("leak", "");
    require("node:fs").unlinkSync("leak");`;
  const script = `new (require("node:worker_threads").Worker)(${JSON.stringify(leaks)}, { eval: true })`;
  const { command, args, evidence } = witnessed(["--eval", script]);
  await mustRun(command, args, { cwd: scratchFolder() });

  const { peers, resolverFiles, writes } = evidence();
  expect(peers).toEqual(expect.arrayContaining([`127.0.0.1:${stray.port}`, `127.0.0.1:${dnsPort}`]));
  expect(resolverFiles).toContain("/etc/hosts");
  expect(writes).toEqual([expect.stringContaining("O_CREAT"), expect.stringContaining("unlink")]);
});
