import { HttpResponse, http } from "msw";
import { describe, expect, test } from "vitest";
import { openReader } from "../../../fixtures/pages/reader.js";
import { sitesBench } from "../../../fixtures/pages/sites-bench.js";
import { TIDES_API } from "../../../fixtures/pages/sites-built.js";

// Each shell is constructed after the one that its program writes.

const { fixtures, read, serve, asked } = await sitesBench();
const SITE = "https://app.example";
const APP = `${SITE}/docs/`;
const MOUNT = '<div id="app"></div><script src="/app.js"></script>';
const alternate = (href: string) => `<link rel="alternate" type="text/markdown" href="${href}">${MOUNT}`;

describe("a Markdown alternate", () => {
  test("is read in a shell's place, from a tag or a header", async () => {
    serve(`${APP}index.md`, "# Tides\n\nAt noon.", "application/octet-stream");
    serve(APP, alternate("index.md"));
    const expected = {
      title: "Tides",
      content: "# Tides\n\nAt noon.",
      notes: [expect.stringContaining("Markdown")],
    };
    expect(await read(APP)).toMatchObject(expected);
    const link = '</a.css>; rel=preload, <index.md>; rel="alternate"; type="text/markdown"';
    fixtures.use(http.get(APP, () => HttpResponse.html(MOUNT, { headers: { link } })));
    expect(await read(APP)).toMatchObject(expected);
  });

  test("of a shell that is heavy enough for a worker is found without a second download", async () => {
    serve(`${APP}index.md`, "At noon.", "text/markdown");
    serve(APP, alternate("index.md") + "<i></i>".repeat(20_000));
    expect((await read(APP)).content).toBe("At noon.");
    expect(asked()).toHaveLength(2);
  });

  test("is left alone when the page has text", async () => {
    serve(APP, '<link rel="alternate" type="text/markdown" href="index.md"><p>At noon.</p>');
    expect((await read(APP)).content).toBe("At noon.");
    expect(asked()).toHaveLength(1);
  });

  test("that is the shell again does not pass for text", async () => {
    serve(`${APP}*`, `<!doctype html>${alternate("index.md")}`);
    expect(await read(APP)).toMatchObject({
      error_code: "needs_javascript",
      error: expect.stringContaining("A web page came"),
    });
  });

  test("passes the address guard and robots.txt, and must be on the web", async () => {
    serve(`${SITE}/robots.txt`, "User-agent: *\nDisallow: /*.md", "text/plain");
    serve("*/index.md", "Never read.", "text/markdown");
    for (const [href, cause, robots] of [
      [`${fixtures.origin}/index.md`, /not on the public internet/, "false"],
      ["index.md", /robots/, "true"],
      ["file:///index.md", /not a valid http/, "false"],
    ] as const) {
      serve(APP, alternate(href));
      const page = await read(APP, { SEARCH_RESPECT_ROBOTS: robots });
      expect(page).toMatchObject({ error_code: "needs_javascript", error: expect.stringMatching(cause) });
    }
    expect(asked().join()).not.toContain("index.md");
  });
});

describe("docsify", () => {
  const docsify = (settings = "") =>
    serve(
      APP,
      `<nav><a href="https://pages.example/">Code</a></nav><div id="app">加载中</div><script>window.$docsify = {\n${settings}\n}</script>`,
    );

  test.each([
    ["", "", "/docs/README.md"],
    ["#/guide", "", "/docs/guide.md"],
    ["#/guide.md", "// basePath: '/old/',", "/docs/guide.md"],
    ["#/de/", "basePath: '/text',", "/text/de/README.md"],
    ["#/", 'homepage: "start.md"', "/docs/start.md"],
    ["", "routerMode: 'history', ext: '.txt'", "/docs/README.txt"],
  ])("the route %j with the settings %j is the file %s", async (route, settings, file) => {
    docsify(settings);
    serve(SITE + file, "# Tides", "text/markdown");
    expect(await read(APP + route)).toMatchObject({
      content: "# Tides",
      notes: [expect.stringContaining(file)],
    });
  });

  test("the home page begins with its cover, and does without a sidebar that is missing", async () => {
    docsify("coverpage: true, loadSidebar: true");
    serve(`${APP}_coverpage.md`, "> Twice a day.", "text/markdown");
    serve(`${APP}README.md`, "# Tides", "text/markdown");
    expect((await read(APP)).content).toBe("> Twice a day.\n\n# Tides");
  });

  test("routes are kept apart, and links lead to routes in every scope", async () => {
    docsify();
    serve(
      `${APP}a.md`,
      "# A\n\n[`b`](b.md#two) ![Chart](c.png ':size=50')\n\n`f[0](#x)`\n\n```\n[b](b.md)\n```",
      "text/markdown",
    );
    serve(`${APP}b.md`, "# B\n\n## One\n\nFirst.\n\n## Second :id=two\n\nAt noon.", "text/markdown");
    const { readOne } = await openReader(fixtures);
    expect((await readOne(`${APP}#/a`, { scope: "links" })).content).toBe(`- [\`b\`](${APP}#/b?id=two)`);
    expect((await readOne(`${APP}#/a`)).content).toContain(
      `![Chart](${APP}c.png)\n\n\`f[0](#x)\`\n\n\`\`\`\n[b](b.md)\n`,
    );
    expect((await readOne(`${APP}#/b?id=two`)).content).toBe("## Second\n\nAt noon.");
    const filler = "The harbour is quiet.\n\n".repeat(100);
    serve(
      `${APP}c.md`,
      `# C\n\n${filler}## Neaps :id=neaps\n\nLeast range.\n\n## Rest\n\n${filler}`,
      "text/markdown",
    );
    const { passages } = await readOne(`${APP}#/c`, { query: "least range", max_chars: 500 });
    expect(passages?.[0].url).toBe(`${APP}#/c?id=neaps`);
  });
});

describe("the OpenAPI document is found", () => {
  const SWAGGER = '<div id="swagger-ui"></div>';
  const started = (name: string) =>
    `${SWAGGER}<script src="swagger-ui-bundle.js"></script><script src="${name}"></script>`;
  const inline = {
    openapi: "3.0.0",
    info: { title: "Tide API" },
    paths: { "/a": { get: { summary: "A }" } } },
  };

  test.each([
    [
      "in a script",
      `${SWAGGER}<script>track({ url: "https://sample.example/" })</script><script>SwaggerUIBundle({ oauth2RedirectUrl: '/a', url: '/tide\\u002Dapi' })</script>`,
      "",
    ],
    ["on Redoc's element", '<redoc spec-url="/tide-api"></redoc><script src="/redoc.js"></script>', ""],
    ["in Redoc's call", '<div id="redoc-container"></div><script>Redoc.init("../tide-api", {})</script>', ""],
    [
      "in the settings that springdoc names",
      started("swagger-initializer.js"),
      'url: "https://sample.example/", "configUrl" : "/settings"',
    ],
    [
      "in Swashbuckle's script",
      started("index.js"),
      `JSON.parse('{"urls":[{"url":"/tide-api","name":"v1"}]}')`,
    ],
    [
      "whole in the script of swagger-ui-express",
      started("./swagger-ui-init.js"),
      `var options = { "swaggerDoc": ${JSON.stringify(inline)}, "customOptions": {} };`,
    ],
  ])("%s", async (_name, html, script) => {
    serve(`${APP}*.js`, script, "text/javascript");
    serve(APP, html);
    serve(`${SITE}/settings`, { url: "/tide-api" });
    serve(`${SITE}/tide-api`, TIDES_API, "text/plain");
    expect((await read(APP)).content).toMatch(/^# Tide API.*^## GET \//ms);
    expect(asked().join()).not.toMatch(/bundle|sample\.example/);
  });

  test("first among several, and the others are named", async () => {
    serve(
      APP,
      `${SWAGGER}<script>SwaggerUIBundle({ urls: [{ url: "v1.json" }, { url: "v2.json" }] })</script>`,
    );
    serve(`${APP}v1.json`, inline);
    expect((await read(APP)).notes).toContain(`The page offers 1 other document: <${APP}v2.json>`);
  });

  test("but other JSON is not taken for it", async () => {
    serve(APP, `${SWAGGER}<script>SwaggerUIBundle({ url: "v1.json" })</script>`);
    serve(`${APP}v1.json`, { error: "Sign in" });
    expect(await read(APP)).toMatchObject({
      error_code: "needs_javascript",
      error: expect.stringContaining("not an OpenAPI"),
    });
  });
});
