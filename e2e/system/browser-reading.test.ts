import { HttpResponse, http } from "msw";
import { expect, test } from "vitest";
import { builtSites, DOCSIFY, SWAGGER_UI } from "../../fixtures/pages/sites-built.js";
import { productAgent } from "../../src/net/headers.js";
import { APP, app, article, draws, PROSE, shell, useSites } from "./browser/support.js";
import { BUILDS } from "./builds.js";

const RENDERED = "The page needs scripts, so it was rendered in a browser.";
const { open, asked, server } = useSites(builtSites(BUILDS, { hidden: true }));

test("docsify is read, with each route as a page of its own", async () => {
  const { readOne } = await open();
  const home = await readOne(DOCSIFY);
  expect(home.content).toContain("The sea rises twice a day");
  expect(home.notes).toEqual([RENDERED]);

  const guide = await readOne(`${DOCSIFY}#/guide`);
  expect(guide.content).toMatch(/Read the table from left to right.*## .*Spring tides/s);
  expect(guide.content).not.toContain("The sea rises");
  expect(guide).toMatchObject({ final_url: `${DOCSIFY}#/guide`, notes: [RENDERED] });
  expect((await readOne(DOCSIFY)).content).toBe(home.content);
});

test("Swagger UI is read", async () => {
  const { content, notes } = await (await open()).readOne(SWAGGER_UI);
  expect(notes).toEqual([RENDERED]);
  for (const text of [
    "Tide API",
    "/harbours/{id}/tides",
    "List the tides of a harbour",
    "Report a measured tide",
  ])
    expect(content).toContain(text);
});

test("an app fetches its text by GET, by POST to another site, through a redirect and in a worker", async () => {
  const cors = { "access-control-allow-origin": APP };
  const { readOne } = await open([
    app(
      "/",
      `const got = (...request) => fetch(...request).then((reply) => reply.text());
      const posted = { method: "POST", headers: { "content-type": "application/json" }, body: '{"name":"Étaples"}' };
      const inWorker = new Promise((resolve) => new Worker("/worker.js").onmessage = ({ data }) => resolve(data));
      const parts = await Promise.all([got("/old"), got("https://api.example/query", posted), inWorker]);
      ${article('parts.join(" ")')}`,
    ),
    http.get(`${APP}/old`, () => HttpResponse.redirect(`${APP}/new`)),
    http.get(`${APP}/new`, () => HttpResponse.text("High water is at noon.")),
    http.get(`${APP}/worker.js`, () =>
      HttpResponse.text('fetch("/new").then((reply) => postMessage("Status " + reply.status + "."))', {
        headers: { "content-type": "text/javascript" },
      }),
    ),
    http.post("https://api.example/query", async ({ request }) =>
      HttpResponse.text(`${((await request.json()) as { name: string }).name} is open.`, { headers: cors }),
    ),
  ]);
  expect(await readOne(APP)).toMatchObject({
    title: "Harbour app",
    content: expect.stringContaining(`${PROSE}\n\nHigh water is at noon. Étaples is open. Status 200.`),
  });
});

test("a page cannot read another site's reply without its consent, even through a redirect of its own", async () => {
  const { readOne } = await open([
    app("/", article('await fetch("/away").then((reply) => reply.text(), () => "It was withheld.")')),
    http.get(`${APP}/away`, () => HttpResponse.redirect("https://other.example/text")),
    http.get("https://other.example/text", () => HttpResponse.text("Not for you.")),
  ]);
  expect((await readOne(APP)).content).toContain("It was withheld.");
  expect(asked("/text")).toHaveLength(1);
});

test("text that comes after a pause, or behind a dialog, is waited for", async () => {
  const script = `root.textContent = "Loading…"; alert("Welcome"); setTimeout(() => { ${article()} }, 1200);`;
  expect((await (await open([app("/", script)])).readOne(APP)).content).toContain(PROSE);
});

test("open shadow roots, their slots and the page's own frames are read in place", async () => {
  const { readOne } = await open([
    app(
      "/",
      `customElements.define("tide-card", class extends HTMLElement {
        connectedCallback() {
          this.attachShadow({ mode: "open" }).innerHTML =
            "<style>:host { display: block }</style><h2><slot name=title>Untitled</slot></h2><p>" + PROSE + "</p>";
        }
      });
      ${draws(`<main><tide-card><span slot="title">Springs</span><p>In no slot.</p></tide-card>
        <iframe src="/frames/own"></iframe><iframe src="https://ads.example/advert"></iframe></main>`)}`,
    ),
    http.get(`${APP}/frames/own`, () => HttpResponse.html('<p>Framed, with <a href="more">more</a>.</p>')),
  ]);
  expect((await readOne(APP, { scope: "page" })).content).toBe(
    `## Springs\n\n${PROSE}\n\nFramed, with [more](${APP}/frames/more).`,
  );
  expect(asked("/advert")).toEqual([]);
});

const HIDDEN = {
  display: "display: none",
  visibility: "visibility: hidden",
  opacity: "opacity: 0",
  away: "position: absolute; left: -5000px",
  tiny: "font-size: 1px",
  clear: "color: transparent",
  white: "color: white",
  same: "color: #123; background: #123",
  flat: "height: 0; overflow: hidden",
  clipped: "position: absolute; clip: rect(0 0 0 0)",
  scaled: "transform: scale(0)",
  indented: "text-indent: -9999px",
};
const SHOWN = {
  gradient: "color: transparent; background: linear-gradient(red, blue); background-clip: text",
  inverse: "color: white; background: black",
  overlay: "color: white; position: relative",
  boxless: "display: contents",
  fading: "opacity: 0; animation: appear 60s forwards",
  below: "margin-top: 5000px; opacity: 0; transition: opacity 1s",
};

test.each(["main", "page"] as const)(
  "in scope %s, what a linked style sheet hides is left out",
  async (scope) => {
    const rules = Object.entries({ ...HIDDEN, ...SHOWN });
    const paragraphs = rules.map(
      ([name], index) => `<p class="c${index}">This sentence is the ${name} one.</p>`,
    );
    const { readOne } = await open([
      app(
        "/",
        `document.body.style.cssText = "height: 0; overflow: hidden; opacity: 0";
      window.getComputedStyle = () => ({});
      ${draws(`<main aria-hidden="true"><h1>Notes</h1><p>${PROSE}</p>${paragraphs.join("")}
        <form><input name="childNodes"></form><x-y @click="go" style="display: block"></x-y>
        <details><summary>Fees</summary><p>This sentence is the folded one.</p></details>
        <div role="tabpanel" class="c1"><p>This sentence is the tabbed one.</p><p class="c0">This sentence is the nested one.</p></div>
        <p>${PROSE}</p><article class="c0"><h1>Planted</h1>${"<p>This sentence is the planted one.</p>".repeat(200)}</article></main>`)}`,
        '<link rel="stylesheet" href="/style.css">',
      ),
      http.get(`${APP}/style.css`, () =>
        HttpResponse.text(
          `@keyframes appear { to { opacity: 1 } } ${rules.map(([, rule], index) => `.c${index} { ${rule} }`).join("")}`,
          { headers: { "content-type": "text/css" } },
        ),
      ),
    ]);
    const { content } = await readOne(APP, { scope });
    expect(content.match(/(?<=is the )\w+(?= one)/g)).toEqual([...Object.keys(SHOWN), "folded", "tabbed"]);
  },
);

test.each([
  ["links", "main"],
  ["main", "links"],
] as const)(
  "scopes %s and then %s come from one rendering, though the shell has a menu",
  async (...scopes) => {
    const script = article(`'See the <a href="/fees">harbour fees</a>.'`);
    const { readOne } = await open([app("/", script, '<nav><a href="/about">About</a></nav>')]);
    const expected = { links: `[harbour fees](${APP}/fees)`, main: PROSE, page: `[About](${APP}/about)` };
    for (const scope of [...scopes, "page"] as const) {
      const page = await readOne(APP, { scope });
      expect(page).toMatchObject({ content: expect.stringContaining(expected[scope]), notes: [RENDERED] });
    }
    // Once without the browser, and once for it.
    expect(asked("/")).toHaveLength(2);
  },
);

test.each([undefined, "Tide reader/2"])(
  "with SEARCH_USER_AGENT %s, the browser poses as nothing",
  async (agent) => {
    const script = `await fetch("/data"); ${article('[navigator.userAgent, navigator.webdriver, navigator.language].join(" ")')}`;
    const { readOne } = await open([app("/", script)], { SEARCH_USER_AGENT: agent, SEARCH_LANGUAGE: "de" });
    const name = agent ?? productAgent();
    expect((await readOne(APP)).content).toContain(`${name} true de`);
    expect(asked("/data")).toHaveLength(1);
    for (const { headers } of server().requests) {
      expect(headers.get("user-agent")).toBe(name);
      expect([...headers].join()).not.toMatch(/chrom|mozilla|sec-ch/i);
    }
  },
);

test("cookies and storage last for one page", async () => {
  const script = `await fetch("/data"); ${article('"Stored: " + localStorage.length')} localStorage.seen = 1; document.cookie = "late=1";`;
  const { readOne } = await open([
    http.get(`${APP}/first`, () =>
      HttpResponse.html(shell(script), { headers: { "set-cookie": "visit=1; HttpOnly" } }),
    ),
    app("/second", script),
  ]);
  await readOne(`${APP}/first`);
  expect((await readOne(`${APP}/second`)).content).toContain("Stored: 0");
  expect(asked("/data").map(({ headers }) => headers.get("cookie"))).toEqual(["visit=1", null]);
});

test("a login in the address goes to its own origin alone, and is in no final address", async () => {
  const script = `await fetch("/data"); await fetch("https://other.example/text", { mode: "no-cors" }); ${article()}`;
  const { readOne } = await open([app("/", script)]);
  expect((await readOne("https://me:hush@app.example/")).final_url).toBe(`${APP}/`);
  const logins = ["/data", "/text"].map((path) => asked(path)[0].headers.get("authorization"));
  expect(logins).toEqual([`Basic ${btoa("me:hush")}`, null]);
});

test("a page that runs out of memory fails alone", async () => {
  const { readOne } = await open([
    app("/greedy", "for (const kept = []; ; ) kept.push(new Array(1e6).fill(0.5));"),
    app("/", article()),
  ]);
  expect((await readOne(`${APP}/greedy`)).error).toBe("The page crashed in the browser.");
  expect((await readOne(APP)).content).toContain(PROSE);
});

test("images, media, fonts and beacons are not asked for", async () => {
  const media = `<img src="/a.png"><video src="/a.mp4" autoplay></video><audio src="/a.mp3" autoplay></audio>
    <style>@font-face { font-family: a; src: url(/a.woff2) } p { font-family: a; background: url(/b.png) }</style>`;
  const { readOne } = await open([
    app("/", `navigator.sendBeacon("/beacon", "x"); ${article(JSON.stringify(media))}`),
  ]);
  expect((await readOne(APP)).content).toContain(PROSE);
  expect(server().requests.map(({ url }) => url.pathname)).toEqual(["/", "/"]);
});

test("a script's redirect is followed without its cookies, and not for ever", async () => {
  const { readOne } = await open([
    app("/", 'document.cookie = "pass=1"; location.replace("/plain")'),
    http.get(`${APP}/plain`, () => HttpResponse.html(`<p>${PROSE}</p>`)),
    app("/loop", 'location.search += "a"'),
  ]);
  expect(await readOne(APP)).toMatchObject({ final_url: `${APP}/plain`, content: PROSE });
  expect(asked("/plain").map(({ headers }) => headers.get("cookie"))).toEqual([null]);
  expect((await readOne(`${APP}/loop`)).error).toBe("The page's scripts redirected more than 2 times.");
});

test("a request that fails is named, in a note or in the error", async () => {
  const { readOne } = await open([
    app("/partly", `await fetch("/data"); ${article()}`),
    app("/empty", 'root.textContent = "Loading…"; await fetch("/data");'),
    http.get(`${APP}/data`, () => new HttpResponse(null, { status: 500 })),
  ]);
  const cause = "app.example answered HTTP 500 (Internal Server Error).";
  expect((await readOne(`${APP}/partly`)).notes?.[1]).toBe(
    `1 request of the page failed, so some of it may be missing. ${cause}`,
  );
  expect(await readOne(`${APP}/empty`)).toMatchObject({
    error_code: "needs_javascript",
    error: expect.stringContaining(cause),
  });
});

test("a page that never stops loading gives what it has, and says so", async () => {
  const { readOne } = await open([
    app("/", `${article()} fetch("/never");`),
    http.get(`${APP}/never`, () => new Promise<never>(() => {})),
  ]);
  const { content, notes } = await readOne(APP);
  expect(content).toContain(PROSE);
  expect(notes?.[1]).toContain("still loading");
});
