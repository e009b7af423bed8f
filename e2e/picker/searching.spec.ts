import { expect } from "@playwright/test";
import { failureOf, numbered, QUERY, RESULTS, searchResult, withNotes } from "./stub/samples.js";
import { test } from "./stub/test.js";

const [guide] = RESULTS;

test("a new search takes the query, the time range and the sources, and carries the model's limits", async ({
  page,
  host,
  ui,
  stage,
}) => {
  const limits = {
    include_domains: ["docs.example"],
    exclude_domains: ["ads.example"],
    language: "de",
    max_results: 5,
    max_per_source: 2,
  };
  await host.show(searchResult(), {
    ...limits,
    sources: "arxiv, newcomer",
    time_range: "Year",
    page: 2,
    read_top: 1,
  });
  await expect(ui.time).toHaveValue("year");
  await expect(ui.button(/^Per source: 2/)).toBeVisible();
  await ui.sources.click();
  await expect(page.getByLabel("newcomer")).toBeChecked();
  await page.getByLabel("newcomer").uncheck();
  await page.getByLabel("OpenAlex").check();
  await ui.time.selectOption("Past week");
  await stage("search-options");

  host.answers.search = ({ query }) => searchResult([...numbered(1), failureOf("arxiv")], { query });
  await ui.query.fill("  tides ");
  await ui.query.press("Enter");
  await ui.button("Retry arXiv").click();
  await expect(ui.failures).toContainText("2 times");
  await ui.button("More results").click();
  await expect(ui.button("No more results")).toBeVisible();
  await ui.button(/^Only docs.example/).click();
  const args = { ...limits, query: "tides", sources: ["arxiv", "openalex"], time_range: "week" };
  const { include_domains: _, ...wider } = args;
  await expect
    .poll(() => host.sent("search"))
    .toEqual([args, { ...args, sources: ["arxiv"], page: 1 }, { ...args, page: 2 }, wider]);
});

test("a selection is collected over several searches, and each list can be returned to", async ({
  host,
  ui,
  stage,
}) => {
  await host.show(searchResult(RESULTS, { corrections: ["write ahead log"] }));
  await ui.card(guide.title).click();
  host.answers.search = ({ query }) => searchResult(numbered(2), { query });
  await ui.button("write ahead log").click();
  await ui.card("number 2.").click();
  await ui.chip("Selected earlier 1").click();
  await expect(ui.checked).toHaveAccessibleName(guide.title);
  await stage("selected-earlier");

  await ui.button(`Back to “${QUERY}”`).click();
  await expect(ui.cards).toHaveCount(6);
  await expect(ui.query).toHaveValue(QUERY);
  await ui.delve.click();
  await expect(ui.tabs).toHaveText([guide.title, "Result number 2."]);
});

test("the empty and the failed screen can search, and a slow search gives way to a later one", async ({
  host,
  ui,
}) => {
  await host.show({ isError: true, content: [{ type: "text", text: "No." }] });
  host.answers.search = ({ query }) =>
    searchResult(query === "nothing" ? [] : numbered(query.length), { query });
  const release = host.hold("search", ({ query }) => query === "slow");
  const search = async (query) => {
    await ui.query.fill(query);
    await ui.button(/^Search$/).click();
  };
  await search("nothing");
  await expect(ui.heading("No results")).toBeVisible();
  await search("slow");
  await search("quick");
  await expect(ui.cards).toHaveCount(5);
  release();
  await expect.poll(() => host.sent("cancel")).toContainEqual({ query: "slow" });
  await expect(ui.query).toHaveValue("quick");
});

test("a retry brings the source's answers, and replaces its failure and its notes", async ({
  page,
  host,
  ui,
}) => {
  const first = searchResult([guide, failureOf("searxng")], {
    notes: ["searxng: The fallback gave no results either."],
  });
  await host.show(withNotes(first, { duckduckgo: ["DuckDuckGo was slow."] }));
  const extras = {
    answers: [{ text: "Forty-two." }],
    infoboxes: [{ title: "WAL", content: "A log." }],
    corrections: ["wall"],
  };
  const again = searchResult([{ ...numbered(1)[0], source: "searxng" }], extras);
  host.answers.search = () => withNotes(again, { searxng: ["Some engines failed."] });
  await ui.button("1 source failed").click();
  await expect(ui.button("Retry SearXNG")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(ui.progress).toHaveText("2 results");
  await expect(ui.checkbox("Result number 1.")).toBeFocused();
  await expect(page.locator("summary")).toHaveText(["Answer Forty-two.", "WAL A log."]);
  await expect(ui.button("wall")).toBeVisible();
  await expect(page.locator(".note")).toHaveText(["DuckDuckGo was slow.", "Some engines failed."]);
});

test("a retry that empties the chosen chip says so, and shows all results", async ({ page, host, ui }) => {
  await host.show();
  await ui.chip("X failed").click();
  host.answers.search = () => searchResult([]);
  await ui.button("Retry X").click();
  await expect(ui.chip("All")).toHaveAttribute("aria-pressed", "true");
  await expect(ui.cards).toHaveCount(6);
  await expect(page.getByText("No new results came.")).toBeVisible();
});

test("the filter matches what a card shows, and nothing that it hides", async ({ host, ui }) => {
  await host.show();
  for (const [text, count] of Object.entries({ "hacker news": 2, https: 0, "blog.example": 1, "/abs/": 0 })) {
    await ui.filter.fill(text);
    await expect(ui.cards).toHaveCount(count);
  }
});

test("words meant for the model are not shown", async ({ page, host }) => {
  const advice = "Name it in `sources` to give it its full time.";
  const result = searchResult([guide, { ...failureOf("x"), next_step: advice }], {
    notes: [`X was slow. ${advice}`],
  });
  await host.show(withNotes(result, { duckduckgo: ["X was slow."] }));
  await expect(page.locator(".note")).toHaveText("X was slow.");
  await expect(page.locator("body")).not.toContainText("Name it in");
});

test("where the host drops the notes for a person, they are asked for, and the model's are never shown", async ({
  host,
  ui,
}) => {
  const result = searchResult([guide], { notes: ["time_range could not be applied to: wikipedia."] });
  host.answers.search = () => withNotes(result, { duckduckgo: ["Not filtered by time."] });
  const release = host.hold("search");
  await host.notify("ontoolinput", { arguments: { query: QUERY } });
  const told = host.notify("ontoolresult", result);
  await expect(ui.cards).toHaveCount(1);
  await expect(ui.notes).toHaveText(/did not pass on here/);
  release();
  await told;
  await expect(ui.notes).toHaveText("Not filtered by time.");
});
