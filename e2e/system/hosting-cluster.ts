import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { backendHandlers } from "../../fixtures/handlers.js";
import { pageHandlers } from "../../fixtures/pages/handlers.js";
import { startFixtureServer } from "../../fixtures/server.js";
import { holdPages, startServe } from "../contract/http-support.js";
import { freePort, startProgram } from "../support/programs.js";
import { ROOT, serverEnv } from "../support/server.js";

const TOKEN = "a-token-for-tests";
export const headers = { authorization: `Bearer ${TOKEN}` };
export const until = (condition) => vi.waitUntil(condition, 120_000);

/** Real nginx on deploy/nginx.conf, with only the replicas and the port changed. */
async function startNginx(replicas) {
  const folder = mkdtempSync(join(tmpdir(), "delve-nginx-"));
  const port = await freePort();
  const site = readFileSync(join(ROOT, "deploy/nginx.conf"), "utf8")
    .replace("127.0.0.1:3001 ", `${new URL(replicas[0].url).host} `)
    .replace(/server 127\.0\.0\.1:3002 (.*)/, (_, options) =>
      replicas
        .slice(1)
        .map(({ url }) => `server ${new URL(url).host} ${options}`)
        .join("\n"),
    )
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

export async function startCluster(settings, count = 2) {
  const held = holdPages();
  const fixtures = await startFixtureServer([held.handler, ...backendHandlers, ...pageHandlers]);
  onTestFinished(() => fixtures.close());
  async function startReplica(port = "0") {
    const env = serverEnv(fixtures, { SEARCH_AUTH_TOKEN: TOKEN, ...settings });
    const replica = await startServe(env, ["--behind-gateway", "--port", port]);
    onTestFinished(() => replica.stop("SIGKILL"));
    return replica;
  }
  const replicas = await Promise.all(Array.from({ length: count }, () => startReplica()));
  return { url: await startNginx(replicas), replicas, startReplica, fixtures, held };
}
