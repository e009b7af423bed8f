import { expect } from "@playwright/test";
import { BUDGET_CHARS } from "../../ui/share/briefing.js";
import { refuse, timeOut } from "./stub/host.js";
import { everyPage, numbered, RESULTS, searchResult } from "./stub/samples.js";
import { test } from "./stub/test.js";

const [guide, , paper] = RESULTS;

test("the bar claims only what the host has accepted, and earlier picks are kept", async ({ host, ui }) => {
  await host.show();
  const release = host.hold("updateModelContext");
  await ui.card(guide.title).dblclick();
  await expect(ui.sharing).toHaveText("Waiting for the chat app…");
  release();
  await expect(ui.sharing).toHaveText(
    "The chat app accepted 1 page. Not every app passes pages on until you ask.",
  );

  await ui.back.click();
  await ui.card(paper.title).dblclick();
  await expect(ui.sharing).toContainText("accepted 2 pages.");
  expect(host.sent("sendMessage")).toEqual([]);
  await ui.ask.click();
  await expect(ui.sharing).toHaveText(
    "The chat app took a message with links to 2 pages. If it waits in the message box, send it.",
  );
  for (const text of [host.sent("updateModelContext").at(-1), ...host.sent("sendMessage")]) {
    for (const { url } of [guide, paper]) expect(text).toContain(`> URL: ${url}`);
  }
});

for (const twice of ["Enter", "a click"]) {
  test(`${twice} twice on Ask starts one turn`, async ({ page, host, ui }) => {
    await host.show();
    await ui.card(guide.title).dblclick();
    await expect(ui.sharing).toContainText("accepted 1 page.");
    await (twice === "Enter" ? ui.ask.press("Enter") : ui.ask.dblclick());
    await expect(ui.sharing).toContainText("took a message");
    await page.keyboard.press("Enter");
    // Exchanges go in turn, so a second message would come before this context.
    await ui.button("Read more").click();
    await expect.poll(() => host.sent("updateModelContext")).toHaveLength(2);
    expect(host.sent("sendMessage")).toHaveLength(1);
  });
}

test("a double click that was not aimed at a card reads and selects nothing", async ({ host, ui }) => {
  await host.show(searchResult(numbered(12)));
  await ui.filter.fill("zebra");
  await ui.button("Show all results").dblclick();
  await expect(ui.cards).toHaveCount(12);
  await ui.checkbox("Result number 1.").dblclick();
  await expect(ui.delve).toHaveText("Delve into selected (0)");
  await expect(ui.checked).toHaveCount(0);
  expect(host.sent("delve_sources")).toEqual([]);
});

test("Enter that is held on More results reads nothing", async ({ page, host, ui }) => {
  await host.show(searchResult(RESULTS));
  host.answers.search = () => searchResult(numbered(1));
  await ui.button("More results").focus();
  await page.keyboard.down("Enter");
  await expect(ui.checkbox("Result number 1.")).toBeFocused();
  await page.keyboard.down("Enter");
  await expect(ui.tabs).toHaveCount(0);
});

test("a refused request to go on does not undo the sharing", async ({ host, ui }) => {
  await host.show();
  host.answers.sendMessage = refuse;
  await ui.card(guide.title).dblclick();
  await ui.ask.click();
  await expect(ui.sharing).toHaveText("The chat app refused the message, so ask in the chat.");
  await expect(ui.article).toContainText("The chat app accepted the text below");
});

test("when context is refused, each text goes once in a message, and reading on starts no turn", async ({
  host,
  ui,
  stage,
}) => {
  await host.show();
  host.answers.updateModelContext = refuse;
  await ui.card(guide.title).dblclick();
  await expect(ui.sharing).toContainText("took a message with the text of 1 page.");
  expect(host.sent("sendMessage")).toEqual([expect.stringMatching(/quoted web content.*\n> ## The rule/s)]);
  await stage("sent");

  await ui.button("Read more").click();
  await expect(ui.sharing).toContainText("Text from 1 page has not been sent");
  await expect(ui.article).toContainText("accepted part of the text below");
  expect(host.sent("sendMessage")).toHaveLength(1);
  await ui.button("Send as a message").click();
  await expect(ui.article).toContainText("accepted the text below");
  expect(host.sent("sendMessage")[1]).toContain("> ## Checkpoints");
  expect(host.sent("sendMessage")[1]).not.toContain("## The rule");
});

test("when both ways fail, the person is told, and can try again", async ({ host, ui, stage }) => {
  await host.show();
  host.answers.updateModelContext = refuse;
  host.answers.sendMessage = () => ({ isError: true });
  await ui.card(guide.title).dblclick();
  await expect(ui.sharing).toHaveText("The chat app refused the text of 1 page.");
  await expect(ui.article).toContainText("has not accepted this text");
  await stage("not-shared");

  host.answers.sendMessage = timeOut;
  await ui.button("Send again").click();
  await expect(ui.sharing).toContainText("did not confirm the message");
  host.answers.sendMessage = () => ({});
  await ui.button("Send again").click();
  await expect(ui.sharing).toContainText("took a message with the text of 1 page.");
});

test("what the budget cuts or leaves out is counted, and a page that is turned to comes back in", async ({
  host,
  ui,
  stage,
}) => {
  await host.show(searchResult(numbered(30)));
  host.answers.delve_sources = everyPage({ content: "Twenty characters.. ".repeat(300) });
  await ui.button("Select all").click();
  await ui.delve.click();
  await expect(ui.sharing).toContainText("accepted 29 pages. 28 shortened to fit. 1 left out.");
  await stage("over-budget");
  const context = () => host.sent("updateModelContext").at(-1);
  expect(context().length).toBeLessThanOrEqual(BUDGET_CHARS);
  expect(context()).not.toContain("many.example/30");

  await ui.tabs.first().press("End");
  await expect(ui.article).toContainText("The chat app accepted the text below");
  expect(context()).toContain("many.example/30");
});
