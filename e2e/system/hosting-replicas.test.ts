import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { PAGES, pageHandlers } from "../../fixtures/pages/handlers.js";
import { startFixtureServer } from "../../fixtures/server.js";
import { HELD_TEXT, holdPages, PING, post, readCall, startServe } from "../contract/http-support.js";
import { freePort, startProgram } from "../support/programs.js";
import { ROOT, serverEnv } from "../support/server.js";

const CLIENTS = 16;
const TOKEN = "a-token-for-tests";
const headers = { authorization: `Bearer ${TOKEN}` };
const until = (condition) => vi.waitUntil(condition, 120_000);

/** Real nginx on deploy/nginx.conf, with only the ports changed. */
async function startNginx(replicas) {
  const folder = mkdtempSync(join(tmpdir(), "delve-nginx-"));
  const port = await freePort();
  const site = readFileSync(join(ROOT, "deploy/nginx.conf"), "utf8")
    .replace("127.0.0.1:3001 ", `${new URL(replicas[0].url).host} `)
    .replace("127.0.0.1:3002 ", `${new URL(replicas[1].url).host} `)
    .replace("127.0.0.1:8000", `127.0.0.1:${port}`);
  const tempPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid nginx.pid; events {} http { access_log off; ${tempPaths.join(" ")}\n${site}}`,
  );
  const nginx = await startProgram("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    env: { PATH: `${process.env.PATH}${delimiter}/usr/sbin` },
    ready: port,
  });
  onTestFinished(() => nginx.stop().then(() => rmSync(folder, { recursive: true })));
  return `http://127.0.0.1:${port}/mcp`;
}

async function startCluster(settings) {
  const held = holdPages();
  const fixtures = await startFixtureServer([held.handler, ...pageHandlers]);
  onTestFinished(() => fixtures.close());
  async function startReplica(port = "0") {
    const env = serverEnv(fixtures, { SEARCH_AUTH_TOKEN: TOKEN, ...settings });
    const replica = await startServe(env, ["--behind-gateway", "--port", port]);
    onTestFinished(() => replica.stop("SIGKILL"));
    return replica;
  }
  const replicas = await Promise.all([startReplica(), startReplica()]);
  return { url: await startNginx(replicas), replicas, startReplica, fixtures, held };
}

test("no call is lost or run twice while each replica in turn is stopped under load", async () => {
  const { url, replicas, startReplica, fixtures, held } = await startCluster({
    SEARCH_CALLS_PER_MINUTE: "0",
  });
  const call = (page) => post(url, readCall(page), { headers }).then(({ body }) => body, String);
  const answered = (replica) => replica.logged("call").length;

  // nginx takes turns, so each replica has one of these in hand when the first is stopped.
  const longCalls = Promise.all([call(held.url(1)), call(held.url(2))]);
  await until(() => held.signals.length === 2);
  const answers = [];
  let sent = 0;
  let loading = true;
  onTestFinished(() => {
    loading = false;
  });
  const load = Array.from({ length: CLIENTS }, async () => {
    while (loading) answers.push(await call(`${PAGES}/text?call=${sent++}`));
  });
  await until(() => replicas.every((replica) => answered(replica) > 50));

  const firstExit = replicas[0].stop("SIGTERM");
  await until(() => replicas[0].logged("draining").length > 0);
  held.release();
  expect(await longCalls).toEqual([expect.stringContaining(HELD_TEXT), expect.stringContaining(HELD_TEXT)]);
  expect(await firstExit).toBe(0);

  const restarted = await startReplica(new URL(replicas[0].url).port);
  await until(() => answered(restarted) > 50);
  expect(await replicas[1].stop("SIGTERM")).toBe(0);
  const soFar = answers.length;
  await until(() => answers.length > soFar + 50);
  loading = false;
  await Promise.all(load);

  expect(answers.filter((answer) => !answer.includes("High water is at noon."))).toEqual([]);
  expect(fixtures.requests).toHaveLength(sent + 2);
});

test("through nginx a token is still needed, and a client cannot choose its own address", async () => {
  const { url } = await startCluster({ SEARCH_CALLS_PER_MINUTE: "1" });
  const statuses = [];
  for (const host of [1, 2, 3]) {
    statuses.push(
      (await post(url, PING, { headers: { ...headers, "x-forwarded-for": `192.0.2.${host}` } })).status,
    );
  }
  // Each replica counts for itself.
  expect(statuses).toEqual([200, 200, 429]);
  expect((await post(url, PING)).status).toBe(401);
});
