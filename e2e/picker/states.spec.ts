import { expect } from "@playwright/test";
import { everyPage, failureOf, numbered, QUERY, RESULTS, searchResult } from "./stub/samples.js";
import { test } from "./stub/test.js";

test("a search is shown loading, then cancelled, and can be run again", async ({ page, host, ui, stage }) => {
  await host.notify("ontoolinput", { arguments: { query: QUERY } });
  await expect(ui.progress).toHaveText("Searching…");
  await stage("loading");
  await host.notify("ontoolcancelled", { reason: "You stopped the reply." });
  await expect(ui.heading("The search was cancelled")).toBeVisible();
  await expect(page.getByText("You stopped the reply.")).toBeVisible();
  await stage("cancelled");
  await ui.button("Search again").click();
  await expect(ui.cards).toHaveCount(6);
});

test("an empty list says whether every source answered", async ({ page, host, ui, stage }) => {
  await host.show(searchResult([]));
  await expect(ui.heading("No results")).toBeVisible();
  await stage("empty");
  await host.show(searchResult([failureOf("reddit")]));
  await expect(page.getByText("The sources that answered found nothing.")).toBeVisible();
});

test("when every source failed, one button searches again, and each cause is said once", async ({
  page,
  host,
  ui,
  stage,
}) => {
  const failures = ["duckduckgo", "arxiv", "reddit"].map((source) => failureOf(source, "The proxy is down."));
  const failed = { ...searchResult(failures), isError: true };
  await host.show(failed);
  await expect(ui.heading("Every source failed")).toBeVisible();
  await expect(page.getByText("The proxy is down.")).toHaveCount(1);
  await expect(ui.button("Retry")).toHaveCount(0);
  await expect(ui.query).toHaveValue(QUERY);
  await stage("all-failed");

  host.answers.search = () => failed;
  await ui.button("Search again").click();
  await expect.poll(() => host.sent("search")).toHaveLength(1);
  await expect(ui.progress).toHaveText("No source answered");
  await expect(ui.button("Search again")).toBeFocused();
  host.answers.search = () => searchResult([RESULTS[2]]);
  await ui.button("Search again").click();
  await expect(ui.progress).toHaveText("1 result");
});

test("a refused call is explained to a person, with the tool's own words on request", async ({
  page,
  host,
  stage,
}) => {
  await host.show({
    isError: true,
    content: [{ type: "text", text: "time_range must be day or week.\n[invalid_input: Call again.]" }],
  });
  const words = page.getByText("time_range must be day or week.", { exact: true });
  await expect(page.getByText("Check the query, the sources and the limits")).toBeVisible();
  await expect(words).toBeHidden();
  await page.getByText("Technical details").click();
  await expect(words).toBeVisible();
  await stage("refused");
});

test("results come from the JSON text when the host drops structuredContent", async ({ host, ui }) => {
  await host.show({ content: [...searchResult().content, { type: "text", text: "6 results." }] });
  await expect(ui.cards).toHaveCount(6);
});

test("the host's colours, font and height are used", async ({ page, host, ui }) => {
  await host.show(searchResult(numbered(30)));
  await host.notify("onhostcontextchanged", {
    styles: { variables: { "--color-background-primary": "rgb(250, 249, 245)", "--font-sans": "serif" } },
    containerDimensions: { maxHeight: 400 },
  });
  const body = page.locator("body");
  await expect(body).toHaveCSS("background-color", "rgb(250, 249, 245)");
  await expect(body).toHaveCSS("font-family", "serif");
  await expect(body).toHaveCSS("height", "400px");
  await expect(ui.delve).toBeInViewport();
});

test("full screen is offered only by a host that has it, and fills the frame", async ({
  page,
  host,
  ui,
  stage,
}) => {
  await host.show();
  await ui.button("Full screen").click();
  await page.setViewportSize({ width: 1440, height: 900 });
  await expect(ui.button("Leave full screen")).toBeVisible();
  await expect(page.locator("body")).toHaveCSS("height", "900px");
  await stage("full-screen");
  await host.notify("onhostcontextchanged", { displayMode: "inline", availableDisplayModes: ["inline"] });
  await expect(ui.button(/full screen/i)).toBeHidden();
});

test("long and right-to-left text fits in 320 pixels", async ({ page, host, ui, stage }) => {
  await page.setViewportSize({ width: 320, height: 680 });
  const arabic = {
    ...RESULTS[1],
    title: "ما هو سجل الكتابة المسبقة؟",
    snippet: "يُكتب كل تغيير في السجل أولاً (WAL).",
  };
  const long = { ...RESULTS[0], title: "Unbroken".repeat(30), url: `https://${"long.".repeat(20)}example/` };
  await host.show(searchResult([arabic, long, failureOf("x")], { query: "a very long query ".repeat(20) }));
  await expect(ui.heading(arabic.title)).toHaveCSS("direction", "rtl");
  await ui.button("Select all").click();
  await stage("narrow");

  const wide = `\`\`\`\n${"wide ".repeat(40)}\n\`\`\`\n\n|${" heading |".repeat(9)}\n|${"-|".repeat(9)}\n|${" cell |".repeat(9)}`;
  const content = `## القاعدة\n\n${arabic.snippet}\n\n- أولاً\n- ثانياً\n\n> ${arabic.snippet}\n\n## Code\n\n${wide}`;
  host.answers.delve_sources = everyPage({ content, language: "ar" });
  await ui.delve.click();
  await expect(ui.sharing).toContainText("accepted 2 pages.");
  await expect(ui.article.getByText("ثانياً")).toHaveCSS("direction", "rtl");
  await expect(ui.article.locator("blockquote")).toHaveCSS("direction", "rtl");
  await stage("narrow-page");
});

test("a search that the host refused is not made by the picker in its place", async ({ page, host }) => {
  await host.show({ isError: true, content: [{ type: "text", text: "The user declined this call." }] });
  await expect(page.getByText("The user declined this call.")).toBeVisible();
  expect(host.sent("search")).toEqual([]);
});
