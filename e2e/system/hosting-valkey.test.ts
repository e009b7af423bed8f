import { setTimeout as pause } from "node:timers/promises";
import { http } from "msw";
import { expect, onTestFinished, test } from "vitest";
import { backends } from "../../fixtures/handlers.js";
import { PAGES } from "../../fixtures/pages/handlers.js";
import { connectRedis } from "../../src/net/redis.js";
import { createSharedStore } from "../../src/throttle/shared-store.js";
import { PING, post } from "../contract/http-support.js";
import { condaProgram, freePort, startProgram } from "../support/programs.js";
import { headers, startCluster, until } from "./hosting-cluster.js";

async function startValkey(given?: number) {
  const port = given ?? (await freePort());
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--requirepass", "p@ss"];
  const valkey = await startProgram(await condaProgram("valkey-server", "valkey-server"), args, {
    ready: port,
  });
  onTestFinished(() => valkey.stop("SIGKILL"));
  return { ...valkey, port, url: `redis://:p%40ss@127.0.0.1:${port}` };
}

async function connect(url: string) {
  const redis = await connectRedis(new URL(url), () => {});
  onTestFinished(redis.close);
  return redis;
}

async function startShared(settings = {}) {
  const valkey = await startValkey();
  const cluster = await startCluster(
    { SEARCH_REDIS_URL: valkey.url, SEARCH_FALLBACKS: "none", SEARCH_TIMEOUT_MS: "60000", ...settings },
    3,
  );
  const call = async (name, args) => {
    const { body } = await post(
      cluster.url,
      { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } },
      { headers },
    );
    return body;
  };
  const search = (source: string, query: string) => call("search", { query, sources: [source] });
  const sentTo = (host: string) => cluster.fixtures.requests.filter(({ url }) => url.host === host);
  return { ...cluster, valkey, call, search, sentTo };
}

const times = (count: number, run) => Promise.all(Array.from({ length: count }, (_, n) => run(n)));

test("the shared store gives each turn once, and counts the wait of those ahead", async () => {
  const { url } = await startValkey();
  const [one, other] = await times(2, async () => createSharedStore(await connect(url)));
  const quotas = [{ requests: 5, perMs: 3_600_000 }];
  const waits = await times(12, (n) => (n % 2 ? one : other).take("backend", quotas));
  expect(waits.filter((waitMs) => waitMs === 0).length).toBeLessThanOrEqual(5);
  const third = createSharedStore(await connect(url));
  expect(Math.round((await third.waitMs("backend", quotas, 0)) / 3_600_000)).toBe(1);
  expect(Math.round((await third.waitMs("backend", quotas, 5)) / 3_600_000)).toBe(2);
  await third.giveBack("backend");
  expect(await third.take("backend", quotas)).toBe(0);
});

test("three replicas together keep to DuckDuckGo's two limits, and the store holds only counters", async () => {
  const { search, fixtures, replicas, valkey } = await startShared();
  const arrivals = [];
  fixtures.use(http.all(backends.duckduckgo.urls[0], () => void arrivals.push(Date.now())));
  const startedAt = Date.now();
  const answers = await times(15, (n) => search("duckduckgo", `private matter ${n}`));

  expect(replicas.map((replica) => replica.logged("call").length > 0)).toEqual([true, true, true]);
  expect([arrivals.length, answers.filter((answer) => answer.includes("rate_limited")).length]).toEqual([
    10, 5,
  ]);
  // A busy machine can only delay a request, so each is held to the earliest time that its turn could come.
  expect(arrivals.filter((at, n) => at - startedAt < Math.floor(n / 2) * 2000)).toEqual([]);

  const { client } = await connect(valkey.url);
  const keys = (await client.keys("*")).sort();
  expect(keys).toEqual([expect.stringMatching(/^delve:calls:[\da-f]{16}$/), "delve:turns:duckduckgo"]);
  expect((await client.lRange(keys[1], 0, -1)).join()).toMatch(/^[\d,]+$/);
});

test("one replica's refusal rests all three", async () => {
  const { search, fixtures, sentTo } = await startShared();
  fixtures.use(...backends.hackernews.refusal);
  await search("hackernews", "first");
  for (const answer of await times(6, (n) => search("hackernews", `later ${n}`)))
    expect(answer).toContain("It rests for another");
  expect(sentTo("hn.algolia.com")).toHaveLength(1);
});

test("a caller's rate is counted across the replicas", async () => {
  const { url } = await startShared({ SEARCH_CALLS_PER_MINUTE: "4" });
  const replies = [];
  for (let n = 0; n < 6; n++) replies.push(await post(url, PING, { headers }));
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 200, 429, 429]);
  expect(Number(replies[5].headers["retry-after"])).toBeGreaterThan(0);
});

test.each(["SIGKILL", "SIGSTOP"])(
  "after %s to Valkey no call is lost, each replica says so once, and sharing comes back",
  async (signal) => {
    const { search, call, replicas, valkey } = await startShared({ SEARCH_CALLS_PER_MINUTE: "1000000" });
    const answers = [];
    let loading = true;
    onTestFinished(() => {
      loading = false;
    });
    const load = times(6, async (client) => {
      for (let n = 0; loading; n++) {
        answers.push(
          await (n % 3
            ? call("delve_sources", { picks: [`${PAGES}/text`] })
            : search("mwmbl", `query ${client} ${n}`)),
        );
        await pause(20);
      }
    });
    const logged = (event: string) => replicas.map((replica) => replica.logged(event).length);
    await until(() => answers.length > 20);
    valkey.child.kill(signal);
    await until(() => logged("shared_limits_down").every(Boolean));
    const soFar = answers.length;
    await until(() => answers.length > soFar + 40);
    expect(logged("shared_limits_down")).toEqual([1, 1, 1]);

    if (signal === "SIGSTOP") valkey.child.kill("SIGCONT");
    else await startValkey(valkey.port);
    await until(() => logged("shared_limits_back").every(Boolean));
    loading = false;
    await load;
    expect(answers.filter((answer) => !/High water is at noon|sqlite\.org/.test(answer))).toEqual([]);
    expect(replicas.map((replica) => replica.output()).join()).not.toMatch(/p@ss|p%40ss/);
  },
);

test("a replica starts and answers when Valkey is not there at all", async () => {
  const { url, replicas } = await startCluster({ SEARCH_REDIS_URL: `127.0.0.1:${await freePort()}` });
  expect((await post(url, PING, { headers })).status).toBe(200);
  expect(replicas.map((replica) => replica.logged("shared_limits_down").length)).toEqual([1, 1]);
});
