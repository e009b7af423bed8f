import { backendHandlers } from "../../../fixtures/handlers.js";
import { samplePageHandler } from "../../../fixtures/pages/handlers.js";
import { startFixtureServer } from "../../../fixtures/server.js";
import { connect, type Env, serverEnv } from "../../support/server.js";
import { serveHostPage } from "./server.js";

const SAMPLE =
  "Sample data. Whatever the query, the results are about SQLite, and no request leaves this machine.";
const LIVE = "Live. Your queries go to the real sources, with the settings in your environment.";

async function startHost(env: Env, label: string) {
  const client = await connect(env);
  const page = await serveHostPage(client, label);
  return { url: page.url, client, close: () => Promise.all([page.close(), client.close()]) };
}

/** The built server and the host page, over fixtures. */
export async function startSampleDemo(settings: Env = {}) {
  const fixtures = await startFixtureServer([...backendHandlers, samplePageHandler]);
  const host = await startHost(serverEnv(fixtures, { SEARCH_LOG_LEVEL: "warn", ...settings }), SAMPLE);
  return { ...host, fixtures, close: () => Promise.all([host.close(), fixtures.close()]) };
}

export function startLiveDemo() {
  return startHost(process.env, LIVE);
}
