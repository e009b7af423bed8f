import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/picker/browser.js";

// The time-outs only end a hung test.
export default defineConfig({
  testDir: "e2e/picker",
  testMatch: "*.spec.ts",
  timeout: 180_000,
  expect: { timeout: 45_000 },
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 900, height: 680 },
    launchOptions: launchOptions(),
  },
});
