import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect as baseExpect, chromium } from "@playwright/test";
import { onTestFinished, test } from "vitest";
import { backendHandlers } from "../../fixtures/handlers.js";
import { samplePageHandler } from "../../fixtures/pages/handlers.js";
import { startFixtureServer } from "../../fixtures/server.js";
import { launchOptions } from "../picker/browser.js";
import { controlsOf } from "../picker/controls.js";
import { freePort, mustRun, startProgram } from "../support/programs.js";
import { CLI, ROOT } from "../support/server.js";

const INSPECTOR = join(ROOT, "node_modules/.bin/mcp-inspector");
const WAIT_LIMIT_MS = 90_000;
const expect = baseExpect.configure({ timeout: WAIT_LIMIT_MS });

/** Starts Inspector's web interface over the built server, and gives its address. */
async function startInspector(): Promise<string> {
  const fixtures = await startFixtureServer([...backendHandlers, samplePageHandler]);
  const home = await mkdtemp(join(tmpdir(), "delve-inspector-"));
  onTestFinished(() => fixtures.close());
  onTestFinished(() => rm(home, { recursive: true, force: true }));

  const port = await freePort();
  const server = [process.execPath, CLI, "-e", `SEARCH_SANDBOX_URL=${fixtures.relayUrl}`];
  const inspector = await startProgram(process.execPath, [INSPECTOR, "--web", ...server], {
    ready: port,
    env: {
      PATH: process.env.PATH,
      HOME: home,
      HOST: "127.0.0.1",
      CLIENT_PORT: String(port),
      MCP_SANDBOX_PORT: String(await freePort()),
      MCP_APP_ORIGIN_PORT: String(await freePort()),
      MCP_INSPECTOR_API_TOKEN: "inspector-test",
      MCP_INSPECTOR_SECRET_STORE: "memory",
      MCP_AUTO_OPEN_ENABLED: "false",
    },
  });
  onTestFinished(() => inspector.stop());
  return `http://127.0.0.1:${port}/?MCP_INSPECTOR_API_TOKEN=inspector-test`;
}

test("in MCP Inspector's Apps tab, picked pages arrive as a quoted message", async () => {
  await mustRun(process.execPath, ["--import", "tsx", "e2e/picker/ensure-browser.ts"], { cwd: ROOT });
  const url = await startInspector();
  const browser = await chromium.launch(launchOptions());
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1600, height: 1100 } });
  page.setDefaultTimeout(WAIT_LIMIT_MS);
  // Whatever Inspector's own page asks for, nothing leaves this machine.
  await page.route(
    ({ hostname }) => !["127.0.0.1", "localhost"].includes(hostname),
    (route) => route.abort(),
  );

  await page.goto(url);
  await page.getByRole("switch").first().click({ force: true });
  await page.getByText("Apps", { exact: true }).click();
  await page
    .getByRole("button", { name: /^Search/ })
    .first()
    .click();
  await page.getByTestId("apps-form").getByLabel("query").first().fill("sqlite write-ahead log");
  await page.getByTestId("open-app").click();

  const ui = controlsOf(page.frameLocator("iframe").frameLocator("iframe"));
  await ui.card("Running SQLite in production").click();
  await ui.chip("arXiv").click();
  await ui.card("Verifying Crash Recovery").click();
  await expect(ui.delve).toHaveText("Delve into selected (2)");
  await ui.delve.click();
  await expect(ui.article).toContainText("This page is sample data.");

  // Inspector has no updateModelContext.
  await expect(ui.sharing).toContainText("took a message with the text of 2 pages");
  const messages = page.getByTestId("apps-messages");
  await expect(messages).toContainText("URL: https://blog.example/sqlite-wal-in-production");
  await expect(messages).toContainText(/(A page, as quoted web content.*){2}/s);
  await ui.back.click();
  await expect(ui.card("Verifying Crash Recovery")).toContainText("Read");
});
