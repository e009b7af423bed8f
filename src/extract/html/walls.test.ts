import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { shellHtml, sitePage, wallHtml } from "../../../fixtures/pages/html.js";
import { hasShared, sharedPath } from "../../../fixtures/shared.js";
import { extractDocument } from "../extract.js";

const verdict = (html: string | Uint8Array) =>
  extractDocument(
    { url: "https://pages.example/", mediaType: "text/html", body: Buffer.from(html) },
    { extractor: "builtin" },
  ).then(
    () => "content",
    (failure) => failure.code,
  );

test.each([
  ["a managed challenge", wallHtml],
  [
    "a challenge in another language",
    "<title>Un instant…</title><p>Vérification en cours<script>_cf_chl_opt={}</script>",
  ],
  ["a challenge with no text at all", '<iframe src="https://geo.captcha-delivery.com/captcha/"></iframe>'],
  [
    "a bare denial",
    "<title>Access Denied</title><h1>Access Denied</h1>You don't have permission to access this server.",
  ],
  [
    "a form with a CAPTCHA",
    '<title>Shop</title><form><p>Please verify that you’re a human.</p><div class="g-recaptcha"></div></form>',
  ],
  [
    "a wall with the site's name in its title",
    `<title>Attention Required! | Edge</title><h1>Sorry, you have been blocked</h1><p>${"This site uses a security service. ".repeat(15)}`,
  ],
  [
    "an unknown vendor's wall in another language",
    '<title>Вы не робот?</title><p>Подтвердите.</p><form action="/checkcaptcha"></form>',
  ],
  ["a sensor page", '<div id="sec-if-cpt-container"><p>Powered and protected by</p></div>'],
])("%s is blocked", async (_name, html) => {
  expect(await verdict(html)).toBe("blocked");
});

test.each([
  ["an app with a notice", shellHtml],
  ["an app with none", '<title>App</title><div id="app"></div><script src="/app.js"></script>'],
  ["a spinner", '<div id="root"><p>Loading…</p></div><script type="module" src="/app.js"></script>'],
  ["an app under a banner", '<p>Tide app, 2026</p><div id="__next"></div><script src="/app.js"></script>'],
  [
    "an app with only a footer",
    '<main></main><footer>© 2026 Tide Ltd</footer><script src="/app.js"></script>',
  ],
  [
    "an app that loads a CAPTCHA",
    '<noscript>Please enable JavaScript.</noscript><script src="/recaptcha/api.js"></script>',
  ],
])("%s needs JavaScript", async (_name, html) => {
  expect(await verdict(html)).toBe("needs_javascript");
});

const filler = "<p>Such tests were first used to keep scripts from opening mail accounts in bulk.</p>";

test.each([
  [
    "a short article about CAPTCHAs",
    sitePage(
      "How a CAPTCHA works",
      `<p class="captcha-example">It says “verify you are human” or "checking your browser".</p>${filler}`,
    ),
  ],
  [
    "an encyclopedia entry named CAPTCHA",
    sitePage("CAPTCHA", `<p>It asks you to prove you are human.</p>${filler.repeat(30)}`),
  ],
  [
    "a stub named CAPTCHA",
    sitePage(
      "CAPTCHA",
      `<img src="captcha.png"><p>It asks you to prove you are human.</p>${filler.repeat(3)}`,
    ),
  ],
  [
    "a short page whose form asks for proof",
    `<title>Contact</title>${filler.repeat(4)}<form><p>Prove you are human.</p><div class="g-recaptcha"></div></form>`,
  ],
  ["a dictionary entry named Blocked", sitePage("Blocked", filler.repeat(4))],
  [
    "a contact form with a CAPTCHA",
    sitePage("Contact", '<p>Write to the harbour office.</p><div class="g-recaptcha"></div>'),
  ],
  [
    "a short page behind Cloudflare",
    `${sitePage("Hours", "<p>Open from nine.</p>")}<script src="/cdn-cgi/challenge-platform/main.js"></script>`,
  ],
  ["a short page with analytics", '<p>Closed today.</p><script src="/count.js"></script>'],
  [
    "a short page whose comments need scripts",
    `${sitePage("Hours", filler.repeat(2))}<script src="/c.js"></script><noscript>Please enable JavaScript to view the comments.</noscript>`,
  ],
  [
    "a short answer about JavaScript",
    `${sitePage("Does the form work offline?", "<p>Yes. It was built to be sent from any browser at sea, and the whole of it works without JavaScript.</p>")}<script src="/c.js"></script>`,
  ],
  [
    "a page that begins with the word Loading",
    '<p>Loading bays open at six.</p><script src="/count.js"></script>',
  ],
  [
    "a manual's page named CAPTCHA",
    `<title>CAPTCHA | Docs</title><h1 id="captcha">CAPTCHA</h1>${filler.repeat(4)}`,
  ],
  [
    "a bare form with a CAPTCHA",
    '<p>Write to us.</p><form><textarea></textarea><div class="g-recaptcha"></div></form>',
  ],
  [
    "a bare page behind Cloudflare",
    '<p>Open from nine.</p><script src="/cdn-cgi/challenge-platform/main.js"></script>',
  ],
])("%s is content", async (_name, html) => {
  expect(await verdict(html)).toBe("content");
});

test("an empty page without scripts has no content", async () => {
  expect(await verdict('<title>Nothing</title><script type="application/ld+json">{}</script>')).toBe(
    "no_content",
  );
});

test
  .skipIf(!hasShared)
  .each([
    "searxng/public-instance-challenge.html",
    "duckduckgo-html/blocked.html",
    "duckduckgo-lite/blocked.html",
    "reddit/blocked.html",
    "nitter/challenge-xcancel.html",
    "mojeek/captcha.html",
  ])("the real wall %s is blocked (needs ../shared)", async (file) => {
  expect(await verdict(readFileSync(sharedPath(`backends/${file}`)))).toBe("blocked");
});

test.skipIf(!hasShared)(
  "of 499 real pages, only the one that is a wall is blocked (needs ../shared)",
  { timeout: 300_000 },
  async () => {
    const ids = Object.keys(JSON.parse(readFileSync(sharedPath("pages/tune/truth.json"), "utf8")));
    const verdicts: string[] = [];
    for (const id of ids)
      verdicts.push(await verdict(gunzipSync(readFileSync(sharedPath(`pages/tune/${id}.html.gz`)))));
    expect(ids.filter((_, index) => verdicts[index] === "blocked")).toEqual(["0551"]);
    expect(verdicts.filter((code) => code === "needs_javascript").length).toBeLessThanOrEqual(1);
  },
);
