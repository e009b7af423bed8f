import { expect } from "@playwright/test";
import { http } from "msw";
import { typed } from "../../../fixtures/pages/handlers.js";
import { test as base } from "./test.js";

export const BLOG = "https://blog.example/sqlite-wal-in-production";

export const test = base.extend({
  /** Delves into a result whose address answers with what `body` gives. */
  delve: ({ demo, open }, use) =>
    use(async (type, body) => {
      demo.fixtures.use(http.get(BLOG, () => typed(type, body())));
      const ui = await open("textOnly");
      await ui.card("Running SQLite in production").dblclick();
      await expect(ui.progress).toHaveText("1 page read");
      return ui;
    }),
});
