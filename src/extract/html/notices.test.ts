import { expect, test } from "vitest";
import { extractDocument } from "../extract.js";

const verdict = (html: string) =>
  extractDocument(
    { url: "https://pages.example/", mediaType: "text/html", body: Buffer.from(html) },
    { extractor: "builtin" },
  ).then(
    () => "content",
    (failure) => failure.code,
  );

const BANNER =
  "<p>We and our partners use cookies to show personalised ads. You can change your choices at any time.</p><button>Accept all</button>";
const OUTDATED = "<h1>Your browser is out of date</h1><p>Please update it, or use Firefox or Chrome.</p>";
const TEXT =
  "<p>High water is at noon today. The east channel is closed for dredging until the end of April. Boats should use the west one.</p>";
const SCRIPT = '<script src="/app.js"></script>';

test.each([
  [
    "a consent service's page",
    "blocked",
    `<p>${"Käytämme evästeitä. ".repeat(90)}</p><form action="https://consent.google.com/save"></form>`,
  ],
  ["a page that is only a cookie banner", "blocked", BANNER],
  [
    "one in German",
    "blocked",
    '<p>Wir verwenden Cookies für Werbung.</p><input type="submit" value="Alle akzeptieren">',
  ],
  ["an app under a banner", "needs_javascript", `${BANNER}<div id="root"></div>${SCRIPT}`],
  ["an outdated browser", "blocked", OUTDATED],
  [
    "an unsupported one",
    "blocked",
    "<p>This browser is no longer supported. Please switch to a supported browser.</p>",
  ],
  ["an app that says so before it starts", "needs_javascript", OUTDATED + SCRIPT],
  ["a short page with a banner", "content", TEXT + BANNER],
  ["a short page with that warning", "content", `<p>Your browser is out of date.</p>${TEXT}`],
  ["a cookie policy", "content", `<title>Cookie policy</title>${BANNER}`],
  [
    "a recipe",
    "content",
    "<p>We bake our cookies for ten minutes. Let them cool on a rack before you serve them.</p><button>Got it</button>",
  ],
  [
    "a question on that warning",
    "content",
    '<p>Why does Chrome say "your browser is not supported" after an update?</p>',
  ],
])("%s is %s", async (_name, expected, html) => {
  expect(await verdict(html)).toBe(expected);
});
