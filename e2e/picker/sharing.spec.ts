import { expect } from "@playwright/test";
import { BUDGET_CHARS } from "../../ui/share/briefing.js";
import { refuse, timeOut } from "./stub/host.js";
import { everyPage, numbered, RESULTS, searchResult } from "./stub/samples.js";
import { test } from "./stub/test.js";

const [guide, , paper] = RESULTS;
const ASK = "Ask the assistant to go on";

test("pages are called shared only once the host accepts them, and earlier picks are kept", async ({
  host,
  ui,
}) => {
  await host.show();
  const release = host.hold("updateModelContext");
  await ui.card(guide.title).dblclick();
  await expect(ui.sharing).toHaveText("Waiting for the host…");
  await expect(ui.button(ASK)).toBeDisabled();
  release();
  await expect(ui.sharing).toHaveText(
    "Shared 1 page with the assistant. It gets the text with your next message.",
  );

  await ui.back.click();
  await ui.card(paper.title).dblclick();
  await expect(ui.sharing).toContainText("Shared 2 pages");
  const context = host.sent("updateModelContext").at(-1);
  expect(context).toContain(`> URL: ${guide.url}`);
  expect(context).toContain(`> URL: ${paper.url}`);
  expect(host.sent("sendMessage")).toEqual([]);

  await ui.button(ASK).click();
  await expect(ui.sharing).toContainText("It was asked to go on.");
  expect(host.sent("sendMessage")).toEqual(["Please go on, using the pages that I picked in Delve."]);
});

test("no turn starts while pages load, or from the second half of a double click", async ({ host, ui }) => {
  await host.show();
  await ui.card(guide.title).dblclick();
  await expect(ui.sharing).toContainText("Shared 1 page");
  await ui.back.click();
  const release = host.hold("delve_sources");
  await ui.card(paper.title).dblclick();
  await expect(ui.button(ASK)).toBeDisabled();
  release();
  await expect(ui.button(ASK)).toBeEnabled();
  await ui.button(ASK).dispatchEvent("click", { detail: 2 });
  await ui.button(ASK).click();
  await expect(ui.sharing).toHaveText("Shared 2 pages with the assistant. It was asked to go on.");
  expect(host.sent("sendMessage")).toHaveLength(1);
});

test("a refused request to go on does not undo the sharing", async ({ host, ui }) => {
  await host.show();
  host.answers.sendMessage = refuse;
  await ui.card(guide.title).dblclick();
  await ui.button(ASK).click();
  await expect(ui.sharing).toHaveText(
    "Shared 1 page with the assistant. The host refused the message, so ask in the chat.",
  );
});

test("when context is refused, each text goes once in a message, and reading on starts no turn", async ({
  host,
  ui,
  stage,
}) => {
  await host.show();
  host.answers.updateModelContext = refuse;
  await ui.card(guide.title).dblclick();
  await expect(ui.sharing).toContainText("Sent 1 page to the assistant, quoted as web content.");
  expect(host.sent("sendMessage")).toEqual([expect.stringMatching(/quoted web content.*\n> ## The rule/s)]);
  await stage("sent");

  await ui.button("Read more").click();
  await expect(ui.sharing).toContainText("Text from 1 page has not been sent");
  await expect(ui.article).toContainText("Only part of the text below is shared");
  expect(host.sent("sendMessage")).toHaveLength(1);
  await ui.button("Send as a message").click();
  await expect(ui.article).toContainText("The text below is shared");
  expect(host.sent("sendMessage")[1]).toContain("> ## Checkpoints");
  expect(host.sent("sendMessage")[1]).not.toContain("The rule");
});

test("when both ways fail, the person is told, and can try again", async ({ host, ui, stage }) => {
  await host.show();
  host.answers.updateModelContext = refuse;
  host.answers.sendMessage = () => ({ isError: true });
  await ui.card(guide.title).dblclick();
  await expect(ui.sharing).toHaveText("The host refused: text from 1 page has not reached the assistant.");
  await expect(ui.article).toContainText("Not shared with the assistant");
  await stage("not-shared");

  host.answers.sendMessage = timeOut;
  await ui.button("Send again").click();
  await expect(ui.sharing).toContainText("may not have reached the assistant");
  host.answers.sendMessage = () => ({});
  await ui.button("Send again").click();
  await expect(ui.sharing).toContainText("Sent 1 page");
});

test("what the budget cuts or leaves out is counted, and the latest picks come first", async ({
  host,
  ui,
  stage,
}) => {
  await host.show(searchResult([guide, ...numbered(12)]));
  host.answers.delve_sources = everyPage({ content: "Twenty characters.. ".repeat(300) });
  await ui.card(guide.title).dblclick();
  await expect(ui.sharing).toContainText("Shared 1 page");
  await ui.back.click();
  await ui.filter.fill("number");
  await ui.button("Select all").click();
  await ui.delve.click();
  await expect(ui.sharing).toContainText(
    "Shared 12 pages with the assistant. 12 shortened to fit. 1 left out.",
  );
  await expect(ui.article).toContainText("Only part of the text below is shared");
  await stage("over-budget");

  const context = host.sent("updateModelContext").at(-1);
  expect(context.length).toBeLessThanOrEqual(BUDGET_CHARS);
  expect(context).not.toContain(guide.url);
  await ui.tabs.last().click();
  await expect(ui.article).toContainText("Not shared with the assistant");
});
