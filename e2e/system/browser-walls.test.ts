import { HttpResponse, http } from "msw";
import { expect, test } from "vitest";
import { APP, app, article, draws, shell, useSites } from "./browser/support.js";

const { open, asked, server } = useSites();

const WALL = "<title>Just a moment...</title><p>Verify you are human.</p><script>fetch('/solved')</script>";

test.each([
  ["is the page itself", http.get(APP, () => HttpResponse.html(WALL))],
  [
    "a script draws",
    app("/", `document.title = "Just a moment..."; ${draws("<p>Verify you are human.</p>")}`),
  ],
  [
    "a script draws and would soon pass",
    app(
      "/",
      `root.textContent = "Checking your browser…"; setTimeout(() => { fetch("/solved"); ${article()} }, 2000);`,
    ),
  ],
  ["a script goes on to", app("/", 'location.href = "/wall"')],
  ["answers for the page's data", app("/", 'document.write(await (await fetch("/wall")).text())')],
  [
    "only the browser meets",
    http.get(APP, () => HttpResponse.html(asked("/").length > 1 ? WALL : shell(article()))),
  ],
])("a wall that %s is blocked, and never solved", async (_how, page) => {
  const { readOne } = await open([
    page,
    http.get(`${APP}/wall`, () => HttpResponse.html(WALL, { status: 403 })),
  ]);
  expect((await readOne(APP)).error_code).toBe("blocked");
  expect(asked("/solved")).toEqual([]);
});

test("a vendor's challenge is not loaded, and a page that sets a cookie and reloads gets no further", async () => {
  const vendor = '<script src="/cdn-cgi/challenge-platform/main.js"></script>';
  const { readOne } = await open([app("/", 'document.cookie = "pass=1"; location.reload()', vendor)]);
  expect((await readOne(APP)).error).toBe("The page has no text even in the browser.");
  expect(server().requests.map(({ url, headers }) => [url.pathname, headers.get("cookie")])).toEqual([
    ["/", null],
    ["/", null],
  ]);
});
