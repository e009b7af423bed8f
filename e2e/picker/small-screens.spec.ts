import { expect } from "@playwright/test";
import { failureOf, inParts, longText, numbered, RESULTS, searchResult } from "./stub/samples.js";
import { test } from "./stub/test.js";

test.use({ viewport: { width: 360, height: 680 } });

const [guide] = RESULTS;
const PANELS = {
  answers: [{ text: "By logging each change first. ".repeat(9) }],
  infoboxes: [{ title: "Write-ahead logging", content: "A family of techniques. ".repeat(20) }],
};

/** Whether both ends of the focused control, or of the top of a tall one, are in sight and covered by nothing. */
async function focusIsInView() {
  // A strip's arrows follow its scroll event, which comes just before the next frame is painted.
  await new Promise(requestAnimationFrame);
  const control = document.activeElement;
  const title = control.matches(".card input") && control.closest(".card").querySelector("h2");
  return [control, title || control].every((part) => {
    const { left, right, top, bottom } = [...part.getClientRects()][0];
    const middle = Math.min((top + bottom) / 2, top + 30);
    const xs = [left + 4, right - 4];
    if (bottom - top > 100) return bottom > 0 && top < innerHeight;
    // The pointer passes through a disabled button.
    const owner = part.ariaDisabled === "true" ? part.parentElement : part;
    return xs.every((x) => owner.contains(document.elementFromPoint(x, middle)));
  });
}

async function tabThrough(page, last, key = "Tab") {
  do {
    await page.keyboard.press(key);
    const name = await page.evaluate("document.activeElement.outerHTML.slice(0, 200)");
    expect(await page.evaluate(focusIsInView), name).toBe(true);
  } while (!(await last.evaluate((control) => control === document.activeElement)));
}

for (const maxHeight of [680, 300]) {
  test(`at a height of ${maxHeight}, a card shows at once, and the focus is always in view`, async ({
    page,
    host,
    ui,
    stage,
  }) => {
    await host.notify("onhostcontextchanged", { containerDimensions: { maxHeight } });
    await host.show(searchResult(undefined, PANELS));
    await expect(ui.heading(guide.title)).toBeInViewport({ ratio: 1 });
    await stage("list");
    await tabThrough(page, ui.delve);
    await tabThrough(page, ui.query, "Shift+Tab");

    host.answers.delve_sources = inParts(longText(5).replaceAll(".4 is", ".4 [link](/a) is"));
    await ui.button("Select all").press("Enter");
    await ui.delve.press("Enter");
    await expect(ui.sharing).toContainText("accepted 6 pages.");
    await stage("page");
    for (const _ of RESULTS) {
      await page.keyboard.press("ArrowRight");
      expect(await page.evaluate(focusIsInView)).toBe(true);
    }
    await tabThrough(page, ui.ask);
    await tabThrough(page, ui.back, "Shift+Tab");
  });
}

test("the chips and the tabs show that there is more, and a failed source comes first", async ({
  page,
  host,
  ui,
}) => {
  const arrows = page.locator(".strip-arrow").filter({ visible: true });
  await host.show(searchResult([...RESULTS, failureOf("x")]));
  await expect(ui.chip("X failed")).toBeInViewport({ ratio: 1 });
  await expect(arrows).toHaveClass([/right/]);
  await arrows.click();
  await expect(arrows).toHaveClass([/left/, /right/]);
  await ui.button("1 source failed").click();
  await expect(ui.button("Retry X")).toBeInViewport({ ratio: 1 });

  await ui.button("Select all").click();
  await ui.delve.click();
  await expect(arrows).toHaveClass([/right/]);
  await page.keyboard.press("End");
  await expect(arrows).toHaveClass([/left/]);
});

test("Delve stays where it is when the pointer takes over from the keyboard", async ({ page, host, ui }) => {
  await host.show(searchResult(numbered(1)));
  await ui.filter.focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await expect(page.getByText("Ctrl+Enter")).toBeVisible();
  const box = await ui.delve.boundingBox();
  await page.mouse.move(box.x + 20, box.y + 20);
  await page.mouse.down();
  expect(await ui.delve.boundingBox()).toEqual(box);
  await page.mouse.up();
  await expect(ui.tabs).toHaveCount(1);
});

test("the outline is at hand anywhere in a page, and makes way for the text", async ({
  page,
  host,
  ui,
  stage,
}) => {
  await host.show();
  host.answers.delve_sources = inParts(longText(12));
  await ui.card(guide.title).dblclick();
  await ui.button("Read more").focus();
  const opener = ui.outline.getByText("Outline");
  await expect(opener).toBeInViewport({ ratio: 1 });
  await opener.click();
  await stage("outline");
  await page.keyboard.press("Escape");
  await expect(opener).toBeFocused();
  await page.keyboard.press("Enter");
  await ui.button("Section 6").click();
  await expect(ui.heading("Section 6")).toBeFocused();
  expect(await page.evaluate(focusIsInView)).toBe(true);
});
