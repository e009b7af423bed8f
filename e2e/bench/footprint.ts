// Delve beside mcp-searxng: both on Node 24, taking turns, against one loopback backend.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { SEARXNG_FIXTURE_URL } from "../../fixtures/handlers.js";
import { packTarball } from "../support/pack.js";
import { CACHE, mustRun, node24 } from "../support/programs.js";
import { loadPages } from "./extraction/pages.js";
import { RELAY_DELAY_MS, startBackend } from "./footprint/backend.js";
import { openSession, type Session } from "./footprint/session.js";

const PEER = "mcp-searxng@2.4.0";
const STARTS = 21;
const FIRST_READS = 7;
const SEARCHES = 31;
const DEFAULT_SEARCHES = 9;
/** Longer than any backend's pacing, which is not what is being measured. */
const BETWEEN_DEFAULT_SEARCHES_MS = 6500;
const IDLE_MS = 2000;

const nodeFolder = await node24();
const node = join(nodeFolder, "node");
const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? Number.NaN;
const median = (values: number[]) => percentile(values, 0.5);

async function install(name: string, spec: string) {
  const folder = join(CACHE, "footprint", name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), "{}");
  const env = { ...process.env, PATH: nodeFolder + delimiter + process.env.PATH };
  await mustRun("npm", ["install", "--prefix", folder, "--ignore-scripts", "--loglevel=error", spec], {
    env,
  });
  const modules = join(folder, "node_modules");
  const files = readdirSync(modules, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return {
    script: join(modules, name, "dist/cli.js"),
    packages: Object.keys(JSON.parse(readFileSync(join(modules, ".package-lock.json"), "utf8")).packages)
      .length,
    megabytes: files.reduce((sum, file) => sum + statSync(join(file.parentPath, file.name)).size, 0) / 1e6,
    hasLicences: existsSync(join(modules, name, "dist/THIRD_PARTY_LICENSES.txt")),
  };
}

const pages = loadPages("tune").filter((_, index) => index % 5 === 0);
const backend = await startBackend(pages.map((page) => page.html));
const installed = {
  delve: await install("delve-search", await packTarball()),
  peer: await install("mcp-searxng", PEER),
};
const openDelve = (env = {}) =>
  openSession(node, installed.delve.script, { SEARCH_ALLOW_PRIVATE: "127.0.0.1", ...env });
const openPeer = () =>
  openSession(node, installed.peer.script, {
    SEARXNG_URL: backend.origin,
    MCP_HTTP_ALLOW_PRIVATE_URLS: "true",
    MCP_TOOL_RATE_MAX: "10000",
  });

/** The medians of two measurements that take turns. A round in which either fails counts for neither. */
async function inTurns(rounds: number, ...both: ((round: number) => Promise<number>)[]) {
  const times: number[][] = [];
  for (let round = 0; round < rounds; round++) {
    const pair: number[] = [];
    for (const measure of both) pair.push(await measure(round).catch(() => Number.NaN));
    if (!pair.some(Number.isNaN)) times.push(pair);
  }
  if (times.length < rounds * 0.8) throw new Error(`Only ${times.length} of ${rounds} rounds succeeded.`);
  const sides = both.map((_, side) => times.map((pair) => pair[side] ?? 0));
  const [first = 0, second = 0] = sides.map(median);
  return { first, second, rounds: times.length, slowest: sides.map((side) => percentile(side, 0.95)) };
}

const timeStart = (open: () => Promise<Session>) => async () => {
  const session = await open();
  await session.close();
  return session.startMs;
};
const residentMegabytes = async ({ pid }: Session) =>
  Number(await mustRun("ps", ["-o", "rss=", "-p", `${pid}`])) / 1024;
const definitionChars = ({ tools }: Session) =>
  JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })))
    .length;

const start = await inTurns(STARTS, timeStart(openDelve), timeStart(openPeer));
const delve = await openDelve({ SEARXNG_SERVER_URL: backend.origin });
const peer = await openPeer();
await pause(IDLE_MS);
const idle = [await residentMegabytes(delve), await residentMegabytes(peer)] as const;

const pageUrl = (round: number) => `${backend.origin}/page/${round}`;
const read = await inTurns(
  pages.length,
  async (round) => (await delve.call("delve_sources", { picks: [pageUrl(round)], max_chars: 20_000 })).ms,
  async (round) => (await peer.call("web_url_read", { url: pageUrl(round) })).ms,
);

let queries = 0;
// Each query is new, so that neither cache answers it. The pause keeps clear of Delve's pacing.
const timeSearch =
  (session: Session, tool: string, hits: number, args = {}) =>
  async () => {
    await pause(100);
    return (await session.call(tool, { query: `write-ahead logging ${queries++} ${hits}`, ...args })).ms;
  };
const searxngOnly = { sources: ["searxng"], max_per_source: 10 };
const search = await inTurns(
  SEARCHES,
  timeSearch(delve, "search", 10, searxngOnly),
  timeSearch(peer, "searxng_web_search", 10),
);
const scale = await inTurns(
  SEARCHES,
  timeSearch(delve, "search_web", 100),
  timeSearch(delve, "search_web", 1000),
);
await pause(IDLE_MS);
const used = [await residentMegabytes(delve), await residentMegabytes(peer)] as const;

/** A new server's first read, straight after a search that the backend takes a usual time over. */
const timeFirstRead =
  (open: () => Promise<Session>, search: [string, object], read: (url: string) => [string, object]) =>
  async (round: number) => {
    const session = await open();
    await session.call(...search);
    const { ms } = await session.call(...read(pageUrl(round)));
    await session.close();
    return ms;
  };
const firstRead = await inTurns(
  FIRST_READS,
  timeFirstRead(
    () => openDelve({ SEARXNG_SERVER_URL: backend.origin }),
    ["search", { query: "slow 10", ...searxngOnly }],
    (url) => ["delve_sources", { picks: [url], max_chars: 20_000 }],
  ),
  timeFirstRead(openPeer, ["searxng_web_search", { query: "slow 10" }], (url) => ["web_url_read", { url }]),
);

const keyless = await openDelve();
const relayed = await openDelve({
  SEARCH_SANDBOX_URL: `${backend.origin}/relay?url=`,
  SEARXNG_SERVER_URL: SEARXNG_FIXTURE_URL,
  SEARCH_SOURCES: "searxng,duckduckgo,web,wikipedia,arxiv,hackernews,reddit,x",
  SEARCH_CACHE_SECONDS: "0",
});
const overheads: number[] = [];
for (let round = 0; round < DEFAULT_SEARCHES; round++) {
  const { ms, text } = await relayed.call("search", { query: "sqlite write-ahead logging" });
  if (text.includes("\nFailed:")) throw new Error(`A source failed: ${text.split("\nFailed:")[1]}`);
  overheads.push(ms - RELAY_DELAY_MS);
  await pause(BETWEEN_DEFAULT_SEARCHES_MS);
}
await Promise.all([delve, peer, keyless, relayed].map((session) => session.close()));
backend.close();

const ms = (value: number) => `${value.toFixed(1)} ms`;
const mb = (value: number) => `${value.toFixed(1)} MB`;
const times = (value: number) => `${value.toFixed(2)}×`;
const size = ({ packages, megabytes }: typeof installed.delve) => `${packages}, ${mb(megabytes)}`;
const { packages, megabytes, hasLicences } = installed.delve;
const rows: [measure: string, delve: string, peer: string, ratio: string, target?: string, met?: boolean][] =
  [
    [
      "Spawn to `tools/list`",
      ms(start.first),
      ms(start.second),
      times(start.second / start.first),
      "2.5× as fast",
      start.second / start.first >= 2.5,
    ],
    [
      `Reading a page (${read.rounds} of ${pages.length})`,
      ms(read.first),
      ms(read.second),
      times(read.second / read.first),
      "2.5× as fast",
      read.second / read.first >= 2.5,
    ],
    [
      "The same, 95th percentile",
      ms(read.slowest[0] ?? 0),
      ms(read.slowest[1] ?? 0),
      times((read.slowest[1] ?? 0) / (read.slowest[0] ?? 0)),
    ],
    [
      "The first read, after a search",
      ms(firstRead.first),
      ms(firstRead.second),
      times(firstRead.second / firstRead.first),
      "faster",
      firstRead.first < firstRead.second,
    ],
    [
      "Idle memory",
      mb(idle[0]),
      mb(idle[1]),
      times(idle[0] / idle[1]),
      "at most 0.7×",
      idle[0] / idle[1] <= 0.7,
    ],
    ["Memory after these calls", mb(used[0]), mb(used[1]), times(used[0] / used[1])],
    [
      "Packages installed, and their size",
      size(installed.delve),
      size(installed.peer),
      "",
      "1, under 25 MB, with licences",
      packages === 1 && megabytes < 25 && hasLicences,
    ],
    [
      "Default tools' definitions, characters",
      `${definitionChars(keyless)}`,
      `${definitionChars(peer)}`,
      "",
      "at most 3,200",
      definitionChars(keyless) <= 3200,
    ],
    ["The same with `search_web`", `${definitionChars(delve)}`, "", ""],
    [
      "A SearXNG search, 10 hits",
      ms(search.first),
      ms(search.second),
      times(search.second / search.first),
      "under 20 ms",
      search.first < 20,
    ],
    [
      "A search of 8 sources, beyond the backends",
      ms(median(overheads)),
      "",
      "",
      "under 20 ms",
      median(overheads) < 20,
    ],
    [
      "100 hits, then 1,000",
      `${ms(scale.first)}, ${ms(scale.second)}`,
      "",
      times(scale.second / scale.first),
      "at most 10×",
      scale.second / scale.first <= 10,
    ],
  ];
console.log(`| Measure | Delve | ${PEER} | Ratio | Target | |\n| --- | --- | --- | --- | --- | --- |`);
for (const [measure, ours, theirs, ratio, target = "", met] of rows) {
  console.log(
    `| ${[measure, ours, theirs, ratio, target, target && (met ? "met" : "MISSED")].join(" | ")} |`,
  );
}
