// Redraws docs/picker.png: `npx tsx e2e/picker/screenshot.ts`.
import { chromium } from "@playwright/test";
import { findBrowser } from "./browser.js";
import { controlsOf } from "./controls.js";
import { openPicker } from "./stub/host.js";
import { RESULTS, searchResult } from "./stub/samples.js";

const HEIGHT_PX = 694;
const browser = await chromium.launch({ executablePath: findBrowser() });
const newPage = (width: number, height: number) => browser.newPage({ viewport: { width, height } });

async function shoot(width: number, theme: string, delve: boolean): Promise<string> {
  const page = await newPage(width, HEIGHT_PX);
  const host = await openPicker(page, { theme, containerDimensions: { height: HEIGHT_PX } });
  const ui = controlsOf(page);
  await host.show(searchResult(RESULTS));
  for (const { title } of [RESULTS[0], RESULTS[2]]) await ui.card(title).click();
  if (delve) {
    await ui.delve.click();
    await ui.sharing.getByText("accepted 2 pages").waitFor();
  }
  await page.mouse.move(0, 0);
  return `<img width="${width}" src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`;
}

const images = [await shoot(900, "light", false), await shoot(420, "dark", true)];
const sheet = await newPage(1392, HEIGHT_PX + 72);
await sheet.setContent(`
  <style>
    body { display: flex; flex-wrap: wrap; gap: 12px 24px; margin: 24px 24px 0; background: #eceef3 }
    img { border-radius: 14px; box-shadow: 0 0 0 1px #0002 }
    p { margin: 0; color: #474c58; font: 14px system-ui, sans-serif }
  </style>
  ${images.join("")}
  <p><b>Sample data.</b> These results and pages are constructed, and their sites do not exist.</p>`);
await sheet.screenshot({ path: "docs/picker.png" });
await browser.close();
