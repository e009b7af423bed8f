import { expect } from "@playwright/test";
import { withAnchors } from "../../src/text/anchored.js";
import { refuse } from "./stub/host.js";
import { failureOf, numbered, QUERY, RESULTS, searchResult, withNotes } from "./stub/samples.js";
import { test } from "./stub/test.js";

const [guide, wiki, paper, fsync] = RESULTS;

test("a card shows its site, its sources and their details", async ({ host, ui, stage }) => {
  await host.show();
  await expect(ui.progress).toHaveText("6 results · 1 source failed");
  await expect(ui.card(guide.title)).toContainText(/docs\.example.*412 points.*138 comments.*Mar 14, 2025/);
  await expect(ui.card(guide.title).locator(".badge")).toHaveText(["DuckDuckGo", "Hacker News"]);
  await expect(ui.card(paper.title)).toContainText(/Sample Storage Group.*Nov 2, 2024.*PDF/);
  await expect(ui.card(fsync.title)).toContainText(/1,287 points1 commentAug 21, 2025/);
  await expect(ui.card("log file")).toContainText("via SearXNG");
  await stage("results");
});

test("the selection survives both filters, and hidden picks are delved too", async ({ host, ui, stage }) => {
  await host.show();
  await expect(ui.delve).toBeDisabled();
  await ui.card(guide.title).click();
  await ui.checkbox(paper.title).click();
  await ui.card(fsync.title).click();
  await ui.card(fsync.title).click();
  await expect(ui.delve).toHaveText("Delve into selected (2)");
  await stage("selected");

  await ui.chip("DuckDuckGo 3").click();
  await expect(ui.cards).toHaveCount(3);
  await ui.filter.fill("  CAFE replay ");
  await expect(ui.progress).toContainText("1 of 6 results");
  await ui.button("Select all").click();
  await expect(ui.delve).toHaveText("Delve into selected (3)");
  await stage("filtered");

  await ui.delve.click();
  await expect(ui.tabs).toHaveCount(3);
  const urls = () => host.sent("delve_sources").map(({ picks }) => picks[0].url);
  await expect.poll(urls).toEqual([guide, paper, RESULTS[5]].map(({ url }) => url));
});

test("a filter that matches nothing offers the way out, and Clear empties the selection", async ({
  host,
  ui,
  stage,
}) => {
  await host.show();
  await ui.button("Select all").click();
  await ui.filter.fill("zebra");
  await stage("no-match");
  await ui.button("Show all results").click();
  await expect(ui.filter).toHaveValue("");
  await expect(ui.checked).toHaveCount(6);
  await ui.button("Clear").click();
  await expect(ui.checked).toHaveCount(0);
});

test("a double click delves into that card alone and leaves the selection as it was", async ({
  host,
  ui,
}) => {
  await host.show();
  await ui.card(guide.title).click();
  await ui.card(paper.title).dblclick();
  await expect(ui.tabs).toHaveText([paper.title]);
  await ui.back.click();
  await expect(ui.checked).toHaveAccessibleName(guide.title);
});

test("more results are added without duplicates, until there are none", async ({ host, ui }) => {
  await host.show(searchResult(RESULTS), { page: "2", time_range: "year", read_top: 2 });
  await ui.card(guide.title).click();
  host.answers.search = () =>
    searchResult([guide, { ...wiki, url: `${wiki.url}/?utm_source=feed` }, ...numbered(2)]);
  await ui.button("More results").click();
  await expect(ui.cards).toHaveCount(8);
  await expect(ui.checkbox("Result number 1.")).toBeFocused();
  await expect(ui.checked).toHaveAccessibleName(guide.title);
  await ui.button("More results").click();
  await expect(ui.button("No more results")).toBeDisabled();
  expect(host.sent("search")).toEqual([3, 4].map((page) => ({ query: QUERY, time_range: "year", page })));
});

test("a failure to get more results is never shown as the end of them", async ({ host, ui, stage }) => {
  await host.show(searchResult(RESULTS));
  host.answers.search = refuse;
  await ui.button("More results").click();
  await expect(ui.alert).toHaveText("The search failed: Method not found");
  await stage("warning");

  host.answers.search = () => ({
    ...searchResult([failureOf("arxiv"), failureOf("duckduckgo")]),
    isError: true,
  });
  for (const calls of [2, 3]) {
    await ui.button(/^More results/).click();
    await expect.poll(() => host.sent("search")).toHaveLength(calls);
    await expect(ui.button(/^More results/)).toBeEnabled();
  }
  await expect(ui.button("Retry arXiv")).toBeVisible();
  expect(host.sent("search").map((args) => args.page)).toEqual([2, 2, 2]);
});

test("a failed source gives its cause, and a retry asks that source alone", async ({
  page,
  host,
  ui,
  stage,
}) => {
  await host.show();
  await ui.chip("X failed").click();
  const failures = page.getByRole("list", { name: "Sources that failed" });
  await expect(failures).toContainText("X failed. It asked us to slow down.Wait a little");
  await stage("failed-source");

  host.answers.search = () => searchResult([failureOf("x", "It timed out.")]);
  const release = host.hold("search");
  await ui.button("Retry X").click();
  await expect(ui.button("Retrying")).toBeDisabled();
  release();
  await expect(failures).toContainText("X failed 2 times. It timed out.");
  await expect(ui.button("Retry X")).toBeFocused();

  host.answers.search = () => searchResult([{ ...numbered(1)[0], source: "x" }]);
  await ui.button("Retry X").click();
  await expect(ui.chip("X 1")).toBeVisible();
  await expect(failures).toBeHidden();
  expect(host.sent("search")[0]).toEqual({ query: QUERY, sources: ["x"], page: 1 });
});

test("links open through the host without selecting, and a refusal shows the address", async ({
  host,
  ui,
}) => {
  await host.show();
  await ui.card(paper.title).getByRole("link", { name: "PDF" }).click();
  host.answers.openLink = () => ({ isError: true });
  await ui.card(paper.title).getByRole("link", { name: "Open in the browser" }).click();
  await expect(ui.alert).toHaveText(`The chat app did not open ${paper.url}`);
  expect(host.sent("openLink")).toEqual([paper.extra.pdf, paper.url]);
  await expect(ui.checked).toHaveCount(0);
});

test("answers, infoboxes, notes, passages and corrections are shown", async ({ page, host, ui, stage }) => {
  const extra = { answer: "The log comes **first** [1].", citations: [guide.url] };
  const results = [
    { ...guide, passages: "## The rule\n\nFlush the log *before* the page." },
    { ...wiki, passages_error: { code: "timeout", message: "It took too long.", next_step: "Try again." } },
    { ...fsync, source: "perplexity", extra },
  ];
  const attributes = [{ label: "Also called", value: "Journalling" }];
  await host.show(
    withNotes(
      searchResult(results, {
        answers: [{ text: "By logging each change first.", url: wiki.url }],
        infoboxes: [
          { title: "WAL", content: "A technique.", attributes, links: [{ title: "Manual", url: guide.url }] },
        ],
        corrections: ["write ahead log"],
      }),
      { arxiv: ["arXiv has no time filter."] },
    ),
  );
  await stage("answers");
  for (const title of ["Answer", "WAL", "Perplexity’s answer"]) await ui.heading(title).click();
  await ui.card(guide.title).getByText("Best passages").click();
  for (const text of [
    "arXiv has no time filter.",
    "By logging each change first.",
    "Journalling",
    "The log comes first [1].",
    "[1] docs.example",
    "Flush the log before the page.",
    "No passages: It took too long.",
  ]) {
    await expect(page.getByText(text).filter({ visible: true })).toBeVisible();
  }
  await expect(ui.checked).toHaveCount(0);
  await stage("passages");

  host.answers.search = ({ query }) => searchResult(numbered(1), { query });
  await ui.button("write ahead log").click();
  await expect(ui.query).toHaveValue("write ahead log");
  await expect(ui.cards).toHaveText([/Result number 1/]);
});

test("picking, reading and coming back all work by keyboard", async ({ page, host, ui, stage }) => {
  await host.show();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await ui.chip("All").focus();
  await press("Tab", "Tab", "Enter");
  await expect(ui.chip("DuckDuckGo")).toHaveAttribute("aria-pressed", "true");
  await expect(ui.chip("DuckDuckGo")).toBeFocused();
  await press("Space");
  await ui.filter.focus();
  await expect(page.getByText("Ctrl+Enter")).toBeHidden();
  await press("Tab", "Space", "ArrowRight", "Space", "End", "Home", "ArrowDown");
  await expect(ui.checkbox(fsync.title)).toBeFocused();
  await expect(ui.card(fsync.title)).toHaveCSS("outline-style", "solid");
  await expect(page.getByText("Ctrl+Enter")).toBeVisible();
  await stage("keyboard");

  await press("Control+Enter");
  await expect(ui.tabs).toHaveText([guide.title, wiki.title]);
  await press("ArrowRight");
  await expect(ui.tabs.last()).toBeFocused();
  await expect(ui.article.getByRole("heading", { level: 2 })).toHaveText(wiki.title);
  await press("Tab", "Tab", "Enter");
  await expect.poll(() => host.sent("openLink")).toEqual([wiki.url]);

  await press("Escape");
  await expect(ui.checkbox(fsync.title)).toBeFocused();
  await press("Enter");
  await expect(ui.tabs.first()).toHaveText(fsync.title);
});

test("a card's passages come without the marks by which a model cites them", async ({ host, ui }) => {
  const content = "## Rule\n\nFlush it.\n\n[…]\n\n- One\n- Two, see [#12] too";
  const passages = ["Flush", "- Two"].map((start, at) => ({
    url: `${guide.url}#part-${at}`,
    index: content.indexOf(start),
  }));
  await host.show(searchResult([{ ...guide, passages: withAnchors({ content, passages }) }]));
  await expect(ui.cards.locator(".prose :is(p, li)")).toHaveText([
    "Flush it.",
    "[…]",
    "One",
    "Two, see [#12] too",
  ]);
});
