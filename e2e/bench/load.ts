// Many clients make mixed calls on one `serve` process, against fixtures on loopback.
// Options: --calls N, --clients N, and --profile FOLDER for CPU profiles of the server.
import { Agent } from "node:http";
import { availableParallelism } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Worker } from "node:worker_threads";
import { backendHandlers, SEARXNG_FIXTURE_URL } from "../../fixtures/handlers.js";
import { startFixtureServer } from "../../fixtures/server.js";
import { post, type Reply, startServe } from "../contract/http-support.js";
import { serverEnv } from "../support/server.js";
import { KINDS, type Kind, kindOf, loadPageHandlers, requestFor } from "./load/calls.js";

const MEMORY_TARGET_MB = 300;
/** Memory has levelled off when the last quarter's median is within this factor of the third quarter's. */
const LEVEL_FACTOR = 1.1;
const HEALTH_TARGET_MS = 100;
const TOKEN = "a-token-for-the-benchmark";

const { values: options } = parseArgs({
  options: {
    calls: { type: "string", default: "10000" },
    clients: { type: "string", default: "100" },
    profile: { type: "string" },
  },
});
const [calls, clients] = [Number(options.calls), Number(options.clients)];
if (!(calls >= 100 && clients >= 1))
  throw new Error("--calls must be at least 100, and --clients at least 1.");

function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}

const isCleanRefusal = ({ status, headers }: Reply): boolean =>
  (status === 429 || status === 503) && Number(headers["retry-after"]) > 0;

/** `answered`, or else what went wrong. */
function outcomeOf({ status, body }: Reply): string {
  const { result } = JSON.parse(/^data: (.*)/m.exec(body)?.[1] ?? body);
  const { results, pages } = result?.structuredContent ?? {};
  const isGood = !result?.isError && (result?.tools?.length || results?.[0]?.url || pages?.[0]?.content);
  return isGood ? "answered" : `${status} ${body.slice(0, 300)}`;
}

const fixtures = await startFixtureServer([...loadPageHandlers, ...backendHandlers]);
const served = await startServe(
  serverEnv(fixtures, { SEARCH_AUTH_TOKEN: TOKEN, SEARXNG_SERVER_URL: SEARXNG_FIXTURE_URL }),
  ["--behind-gateway"],
  [
    `--import=${new URL("load/usage.js", import.meta.url)}`,
    ...(options.profile ? ["--cpu-prof", `--cpu-prof-dir=${options.profile}`] : []),
  ],
);
process.once("exit", () => served.child.kill());

const outcomes: { kind: Kind; outcome: string; ms: number }[] = [];
let sent = 0;
let refusals = 0;

/** A call that is cleanly refused is made again after its Retry-After, so that every call's work gets done. */
async function postUntilTaken(...request: Parameters<typeof post>): Promise<Reply> {
  for (; ; refusals++) {
    const reply = await post(...request);
    if (!isCleanRefusal(reply)) return reply;
    await pause(Number(reply.headers["retry-after"]) * 1000);
  }
}

/** Each is a caller of its own, on one connection, and sends its next call as soon as the last is answered. */
async function runClient(client: number): Promise<void> {
  const agent = new Agent({ keepAlive: true });
  const identity = { authorization: `Bearer ${TOKEN}`, "x-forwarded-for": `2001:db8:${client}::1` };
  while (sent < calls) {
    const call = sent++;
    const { message, headers } = requestFor(call, client % 2 === 1);
    const started = performance.now();
    const outcome = await postUntilTaken(served.url, message, { agent, headers: { ...headers, ...identity } })
      .then(outcomeOf)
      .catch(String);
    outcomes.push({ kind: kindOf(call), outcome, ms: performance.now() - started });
  }
  agent.destroy();
}

const healthMs: number[] = [];
const probe = new Worker(new URL("load/probe.js", import.meta.url), {
  workerData: new URL("/healthz", served.url).href,
  execArgv: [],
}).on("message", (ms) => healthMs.push(ms));
const started = performance.now();
await Promise.all(Array.from({ length: clients }, (_, client) => runClient(client)));
const seconds = (performance.now() - started) / 1000;
await probe.terminate();
await Promise.all([served.stop(), fixtures.close()]);

const usage = served.logged("usage") as { rssMb: number; peakMb: number; cpuMs: number }[];
const { peakMb = Number.NaN, cpuMs = Number.NaN } = usage.at(-1) ?? {};
const [first, second, third = 0, fourth = 0] = [0, 1, 2, 3].map((quarter) => {
  const samples = usage.slice((usage.length * quarter) / 4, (usage.length * (quarter + 1)) / 4);
  return Math.round(
    percentile(
      samples.map((sample) => sample.rssMb),
      0.5,
    ),
  );
});
const answered = outcomes.filter(({ outcome }) => outcome === "answered");
const failed = outcomes.filter(({ outcome }) => outcome !== "answered");
const spread = (times: number[]): string[] =>
  [0.5, 0.99, 1].map((share) => percentile(times, share).toFixed(0));
const printRow = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

console.log(
  `${clients} clients, ${calls} calls, Node ${process.version}, ${availableParallelism()} cores.\n`,
);
printRow("Call", "Answered", "Median, ms", "99th percentile, ms", "Slowest, ms");
printRow(...Array(5).fill("---"));
for (const kind of KINDS) {
  const times = answered.filter((call) => call.kind === kind).map((call) => call.ms);
  printRow(kind.name, times.length, ...spread(times));
}
printRow("/healthz", healthMs.length, ...spread(healthMs));
console.log(
  `\n${(answered.length / seconds).toFixed(0)} calls answered a second, at ${(cpuMs / answered.length).toFixed(1)} ms of the server's CPU time each.`,
  `${refusals} tries were refused with 429 or 503 and made again; the times include that wait.\n`,
);

const healthP99 = percentile(healthMs, 0.99);
const targets: [string, string | number, boolean][] = [
  ["No call fails, other than by a clean 429 or 503", failed.length, failed.length === 0],
  [`Peak memory under ${MEMORY_TARGET_MB} MB`, peakMb.toFixed(0), peakMb < MEMORY_TARGET_MB],
  [
    "Memory levels off: median MB by quarter",
    [first, second, third, fourth].join(", "),
    fourth < third * LEVEL_FACTOR,
  ],
  [
    `/healthz under ${HEALTH_TARGET_MS} ms at the 99th percentile`,
    healthP99.toFixed(0),
    healthP99 < HEALTH_TARGET_MS,
  ],
];
printRow("Target", "Measured", "Met");
printRow(...Array(3).fill("---"));
for (const [target, measured, met] of targets) printRow(target, measured, met ? "yes" : "no");
for (const { kind, outcome } of failed.slice(0, 3)) console.error(`${kind.name}: ${outcome}`);
if (targets.some(([, , met]) => !met)) process.exitCode = 1;
