// The shipped HTML in a sandboxed frame under the default CSP, with the real AppBridge and the built server.
import { test as base, expect } from "@playwright/test";
import { controlsOf } from "../controls.js";
import { startSampleDemo } from "./start.js";

export const test = base.extend({
  viewport: { width: 1000, height: 1300 },

  /** The server's settings. */
  settings: [{}, { option: true }],

  demo: async ({ settings }, use) => {
    const demo = await startSampleDemo(settings);
    await use(demo);
    await demo.close();
  },

  /** Opens the demo as a host with these quirks. The picker may cause no error, CSP violation or request. */
  open: async ({ page, demo }, use) => {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => {
      // The SDK in the host's own page finds out by trying that it may not use eval.
      if (message.type() === "error" && !message.location().url.endsWith("/page.js"))
        problems.push(message.text());
    });
    page.on("request", (sent) => {
      const byPicker = sent.frame() !== page.mainFrame() && sent.url() !== `${demo.url}picker`;
      if (byPicker) problems.push(`Requested ${sent.url()}`);
    });
    await use(async (...quirks) => {
      await page.goto(`${demo.url}?${quirks.join("&")}`);
      const ui = controlsOf(page.frameLocator("iframe"));
      await expect(ui.progress).toContainText("result");
      return ui;
    });
    expect(problems).toEqual([]);
  },
});
