// On every screen, Tab goes through the controls in the order in which they stand.
import { expect } from "@playwright/test";
import { allFailed, failureOf, inParts, longText, RESULTS, searchResult } from "./stub/samples.js";
import { test } from "./stub/test.js";

/** The steps of Tab that go neither down nor to the right. Runs in the page, where the order of Tab is that of the elements. */
function backwardSteps() {
  for (const scroller of document.querySelectorAll("*")) scroller.scrollTop = 0;
  const stops = [...document.querySelectorAll("button, input, select, summary, [tabindex]")].filter(
    (stop) => stop.tabIndex >= 0 && !stop.disabled && stop.checkVisibility() && !stop.matches(".scroller"),
  );
  return stops.slice(1).flatMap((to, at) => {
    const from = stops[at];
    // What scrolls stands where its frame does, and a card or a column is gone through before the next.
    const boxOf = (one, other) => {
      const frames = [".scroller", ".strip", ".source-menu", ".card", ".text"].map((name) =>
        one.closest(name),
      );
      return (frames.find((frame) => frame && !frame.contains(other)) ?? one).getBoundingClientRect();
    };
    const [a, b] = [boxOf(from, to), boxOf(to, from)];
    const goesOn = b.top >= a.bottom - 2 || (b.left >= a.right - 2 && b.bottom > a.top);
    const leavesOutline = from.closest(".outline") && to.closest(".text");
    return goesOn || leavesOutline ? [] : `${from.outerHTML.slice(0, 90)} to ${to.outerHTML.slice(0, 90)}`;
  });
}

for (const [width, maxHeight] of [
  [900, 680],
  [360, 680],
  [360, 400],
]) {
  test(`at ${width} by ${maxHeight}, Tab follows the order on screen`, async ({ page, host, ui, stage }) => {
    const check = async (name) => {
      expect(await page.evaluate(backwardSteps), name).toEqual([]);
      await stage(name);
    };
    await page.setViewportSize({ width, height: 680 });
    await host.notify("onhostcontextchanged", { containerDimensions: { maxHeight } });
    const results = [{ ...RESULTS[0], passages: "A passage." }, ...RESULTS.slice(1), failureOf("x")];
    await host.show(searchResult(results, { corrections: ["wall"] }), { language: "de" });
    await check("list");

    host.answers.delve_sources = inParts(longText(5).replaceAll(".4 is", ".4 [link](/a) is"));
    await ui.button(`Delve into ${RESULTS[0].title}`).click();
    await expect(ui.sharing).toContainText("accepted 1 page.");
    await check("page");

    await ui.back.click();
    host.answers.search = () => allFailed(failureOf("duckduckgo"));
    await ui.time.selectOption("Past week");
    await ui.query.press("Enter");
    await expect(ui.progress).toHaveText("No source answered");
    await check("failed");
    await ui.sources.click();
    await check("sources");
  });
}

test("the outline is one stop for Tab, and the arrows move within it", async ({ page, host, ui }) => {
  await host.show();
  host.answers.delve_sources = inParts(longText(30));
  await ui.card(RESULTS[0].title).dblclick();
  await ui.outline.getByText("Outline").focus();
  for (const key of ["Tab", "End", "ArrowUp"]) await page.keyboard.press(key);
  await expect(ui.button("Section 28")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(ui.button("Read more")).toBeFocused();
  await page.keyboard.press("Shift+Tab");
  await expect(ui.button("Section 28")).toBeFocused();
});
