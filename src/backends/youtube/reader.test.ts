import { expect, test } from "vitest";
import { sitesBench } from "../../../fixtures/pages/sites-bench.js";

// Constructed in the structure of YouTube's replies.

const { fixtures, read, serve, redirect } = await sitesBench();
const WATCH = "https://www.youtube.com/watch";
const ID = "sample_1234";
const videoDetails = {
  videoId: ID,
  title: "Tides",
  author: "Harbour",
  lengthSeconds: "3725",
  shortDescription: "# Not a heading };\nSee https://pages.example/a_b_.",
};
const chapter = (simpleText: string, ms: number) => ({
  chapterRenderer: { title: { simpleText }, timeRangeStartMillis: ms },
});
const page = (
  player: object,
) => `<script>var ytInitialPlayerResponse = ${JSON.stringify(player)};var more = {};</script>
<script>var ytInitialData = ${JSON.stringify([chapter("Start", 0), chapter('The "Moon"', 65_000), chapter("Start", 0)])};</script>`;

test.each([
  `${WATCH}?v=${ID}&t=5s`,
  `youtu.be/${ID}?si=x`,
  `m.youtube.com/shorts/${ID}`,
  `www.youtube-nocookie.com/embed/${ID}`,
])("%s gives the video's details, and says that there is no transcript", async (url) => {
  serve(WATCH, page({ videoDetails }));
  expect(await read(url)).toMatchObject({
    notes: [expect.stringContaining("no transcript")],
    content: [
      "# Tides",
      "Video by Harbour · length 1:02:05",
      "## Description",
      "\\# Not a heading };  \nSee <https://pages.example/a_b_>.",
      "## Chapters",
      `- [0:00](${WATCH}?v=${ID}&t=0s) Start\n- [1:05](${WATCH}?v=${ID}&t=65s) The "Moon"`,
    ].join("\n\n"),
  });
  expect(fixtures.requests.map(({ url }) => url.href)).toEqual([`${WATCH}?v=${ID}`]);
});

test.each([
  ["a consent page", () => redirect(WATCH, "https://consent.youtube.com/m")],
  ["a demand to sign in", () => serve(WATCH, page({ playabilityStatus: { status: "LOGIN_REQUIRED" } }))],
  ["a refusal", () => serve(WATCH, 429)],
])("after %s, oEmbed gives the title and the channel", async (_name, arrange) => {
  serve(
    "https://consent.youtube.com/m",
    '<p>We use cookies.</p><form action="https://consent.youtube.com/save"></form>',
  );
  serve("https://www.youtube.com/oembed", { title: "Tides", author_name: "Harbour" });
  arrange();
  expect(await read(`youtu.be/${ID}`)).toMatchObject({
    content: "# Tides\n\nVideo by Harbour",
    notes: [
      expect.stringMatching(/(?:blocked|rate_limited).*chapters are missing/),
      expect.stringContaining("no transcript"),
    ],
  });
});

test("a video that is gone is an error, and not the page's footer", async () => {
  serve(WATCH, `${page({ playabilityStatus: { status: "ERROR" } })}<p>About, Press, Copyright</p>`);
  expect(await read(`youtu.be/${ID}`)).toMatchObject({
    content: "",
    error: expect.stringContaining("not available"),
  });
});
