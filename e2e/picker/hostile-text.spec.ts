import { expect } from "@playwright/test";
import { everyPage, failureOf, RESULTS, searchResult, withNotes } from "./stub/samples.js";
import { test } from "./stub/test.js";

const MARKUP = '<img src="https://tracker.example/a.png" onerror="alert(1)"><script>alert(2)</script>';
const ACTIVE = "body :is(img, iframe, object, form, style, a, [href], [src], [onerror]), main script";
const [guide] = RESULTS;

test("markup in a result stays text, and only an http(s) result can be picked", async ({
  page,
  host,
  ui,
  stage,
}) => {
  const url = "javascript:alert(3)";
  const extra = {
    authors: MARKUP,
    pdf: url,
    permalink: "file:///notes.txt",
    answer: MARKUP,
    citations: [url],
  };
  await host.show(
    withNotes(
      searchResult(
        [{ ...guide, title: MARKUP, snippet: MARKUP, passages: MARKUP, url, extra }, failureOf("x", MARKUP)],
        {
          query: MARKUP,
          corrections: [MARKUP],
          answers: [{ text: MARKUP, url }],
          infoboxes: [{ title: MARKUP, content: MARKUP, url, links: [{ title: MARKUP, url }] }],
        },
      ),
      { duckduckgo: [MARKUP] },
    ),
  );
  await expect(ui.cards.getByRole("heading")).toHaveText(MARKUP);
  await expect(page.locator(ACTIVE)).toHaveCount(0);
  await expect(page.getByRole("link")).toHaveCount(0);
  await expect(ui.checkbox(MARKUP)).toBeDisabled();
  await expect(ui.button("Select all")).toBeDisabled();
  await stage("hostile-results");
});

test("a page runs nothing, loads nothing, and links only to http(s)", async ({ page, host, ui, stage }) => {
  const content = [
    MARKUP,
    "Inline <b onclick=alert(4)>markup</b>, &lt;i&gt;entities&lt;/i&gt; &amp;amp; `a &amp; b` \\*stars\\*.",
    "![pixel](https://tracker.example/b.png) [![badge](https://tracker.example/c.png)](https://ok.example/?a=1&amp;b=2)",
    "[one](javascript:alert(5)) [two](JaVaScRiPt&#58;alert(6)) [three](data:text/html,x) <mailto:a@b.example>",
    "###### A deep heading\n\n- [x] done\n\n| | |\n|-|-|\n| a<br>b | c |",
  ].join("\n\n");
  await host.show();
  host.answers.delve_sources = everyPage({ content, title: MARKUP, author: MARKUP });
  await ui.card(guide.title).dblclick();
  const prose = ui.article.locator(".prose");
  await expect(prose).toContainText(MARKUP);
  await expect(prose).toContainText(
    "<b onclick=alert(4)>markup</b>, <i>entities</i> &amp; a &amp; b *stars*.",
  );
  await expect(page.locator(ACTIVE)).toHaveCount(0);
  await expect(prose.getByRole("link")).toHaveText(["[Image: pixel]", "[Image: badge]"]);
  await prose.getByText("three").click();
  await prose.getByText("badge").click();
  await expect.poll(() => host.sent("openLink")).toEqual(["https://ok.example/?a=1&b=2"]);
  await stage("hostile-page");
});

test("emphasis works all along a long paragraph, and stray marks stay text", async ({ host, ui }) => {
  await host.show();
  const content = `${"Some **bold `*` text** and [a link](/a_b) here. ".repeat(100)}\n\n${"a * b ".repeat(400)}`;
  host.answers.delve_sources = everyPage({ content });
  await ui.card(guide.title).dblclick();
  await expect(ui.article.locator("strong")).toHaveText(Array(100).fill("bold * text"));
  await expect(ui.article.locator("em")).toHaveCount(0);
});

test("a page nested thousands deep is still shown", async ({ host, ui }) => {
  await host.show();
  host.answers.delve_sources = everyPage({ content: `${">".repeat(5900)} the bottom` });
  await ui.card(guide.title).dblclick();
  await expect(ui.article).toContainText("the bottom");
  expect(await ui.article.locator("blockquote").count()).toBeLessThan(20);
});
