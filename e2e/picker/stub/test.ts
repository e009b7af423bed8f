import { test as base, expect } from "@playwright/test";
import axe from "axe-core";
import { controlsOf } from "../controls.js";
import { openPicker } from "./host.js";

export const test = base.extend({
  /** No CSP applies here, so a request or a script that slipped through would show. */
  host: async ({ page }, use) => {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("dialog", (dialog) => problems.push(`A script ran: ${dialog.message()}`) && dialog.dismiss());
    await page.route("**", (route) => problems.push(`Requested ${route.request().url()}`) && route.abort());
    await use(await openPicker(page));
    expect(problems).toEqual([]);
  },

  ui: ({ page }, use) => use(controlsOf(page)),

  /** Saves a screenshot in each theme, and checks that axe finds nothing and that nothing overflows. */
  stage: ({ page, host }, use, testInfo) =>
    use(async (name) => {
      if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
      for (const theme of ["dark", "light"]) {
        await host.notify("onhostcontextchanged", { theme });
        const path = testInfo.outputPath(`${name}-${theme}.png`);
        await page.locator("body").screenshot({ path, animations: "disabled" });
        const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
        const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
        expect(found, `axe on ${name}, ${theme}`).toEqual([]);
      }
      const overflowing = await page
        .locator("html, .scroller")
        .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length);
      expect(overflowing, `sideways scrolling on ${name}`).toBe(0);
    }),
});
