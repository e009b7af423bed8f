import { expect, onTestFinished, test } from "vitest";
import { PAGES } from "../../fixtures/pages/handlers.js";
import { HELD_TEXT, PING, post, readCall } from "../contract/http-support.js";

import { headers, startCluster, until } from "./hosting-cluster.js";

const CLIENTS = 16;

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
