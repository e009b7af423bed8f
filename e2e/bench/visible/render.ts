import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { findBrowser } from "../../picker/browser.js";
import type { Sample } from "../extraction/pages.js";
import { type Run, readRuns } from "./runs.js";

/** Nothing listens there: the request is answered inside the browser. */
const ADDRESS = "http://localhost/page";
/** The page can load nothing, run nothing and lead nowhere. */
const HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy": "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'",
};

async function openTab(): Promise<Page> {
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-quic"],
  });
  return browser.newPage({ javaScriptEnabled: false, offline: true, viewport: { width: 1280, height: 800 } });
}

async function render(tab: Page, html: string): Promise<Run[]> {
  await tab.unrouteAll();
  await tab.route("**", (route) =>
    route.request().url() === ADDRESS ? route.fulfill({ headers: HEADERS, body: html }) : route.abort(),
  );
  await tab.goto(ADDRESS);
  // tsx names inner functions with a helper, which the page lacks.
  return JSON.parse(await tab.evaluate(`{ const __name = (f) => f; JSON.stringify((${readRuns})()) }`));
}

/** Each page's text as Chromium lays it out. With a `folder`, a page is rendered once for all runs. */
export async function* renderPages(
  pages: Sample[],
  folder?: string,
): AsyncGenerator<{ page: Sample; runs: Run[] }> {
  let tab: Page | undefined;
  if (folder) mkdirSync(folder, { recursive: true });
  try {
    for (const page of pages) {
      const file = folder && join(folder, `${page.split}-${page.id}.json`);
      if (file && existsSync(file)) {
        yield { page, runs: JSON.parse(readFileSync(file, "utf8")) };
        continue;
      }
      tab ??= await openTab();
      const runs = await render(tab, page.html);
      if (file) writeFileSync(file, JSON.stringify(runs));
      yield { page, runs };
    }
  } finally {
    await tab?.context().browser()?.close();
  }
}
