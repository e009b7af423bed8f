import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { getMcpConfigForManifest, unpackExtension } from "@anthropic-ai/mcpb";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { http } from "msw";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { homeWith } from "../../fixtures/homes.js";
import { PAGES, typed } from "../../fixtures/pages/handlers.js";
import { hasShared } from "../../fixtures/shared.js";
import { loadPages } from "../bench/extraction/pages.js";
import { useFixtures } from "../support/fixtures.js";
import { packTarball } from "../support/pack.js";
import { mustRun } from "../support/programs.js";
import { expectValid } from "../support/schema.js";
import { blocksOf, ROOT, serverEnv } from "../support/server.js";
import { startSearx } from "./searx.js";

const fixtures = await useFixtures();
const outside = mkdtempSync(join(tmpdir(), "delve-install-"));
afterAll(() => rmSync(outside, { recursive: true }));

/** npm's own settings and proxy, without what `npm run` adds about this checkout. */
const npmEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_(local_prefix|loglevel))|SEAR)/.test(name),
  ),
);

async function installInto(name, spec) {
  const cwd = join(outside, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{"type":"module"}');
  await mustRun("npm", ["install", "--no-audit", "--no-fund", spec], { cwd, env: npmEnv });
  return cwd;
}

async function repacked(cwd) {
  await mustRun("tar", ["-czf", "built.tgz", "-C", "node_modules", "delve-search"], { cwd });
  return join(cwd, "built.tgz");
}

const cursorEntry = (home) =>
  JSON.parse(readFileSync(join(home, ".cursor/mcp.json"), "utf8")).mcpServers.delve;

/** Starts a client's entry with an empty PATH, and has it read a PDF, which needs the package's worker and data. */
async function pdfReadBy({ command, args, env }) {
  const client = new Client({ name: "system-test", version: "1.0.0" });
  await client.connect(
    new StdioClientTransport({ command, args, env: { ...env, ...serverEnv(fixtures), PATH: "" } }),
  );
  onTestFinished(() => client.close());
  return blocksOf(
    await client.callTool({ name: "delve_sources", arguments: { picks: [`${PAGES}/pdf`] } }),
  ).join();
}

describe.each([
  ["npm pack", packTarball],
  // This installs the last commit, and builds it.
  ["a git URL", async () => `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`],
])("installed from %s", (name, findSpec) => {
  let cwd = "";
  beforeAll(async () => {
    cwd = await installInto(name, await findSpec());
  });

  test("it is one package under 25 MB, with its changelog and the licences of what it bundles", () => {
    const modules = join(cwd, "node_modules");
    expect(readdirSync(modules).filter((entry) => !entry.startsWith("."))).toEqual(["delve-search"]);
    const sizes = readdirSync(modules, { recursive: true }).map((file) => statSync(join(modules, file)).size);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(25e6);
    expect(readdirSync(join(modules, "delve-search"))).toContain("CHANGELOG.md");
    const licences = readFileSync(join(modules, "delve-search/dist/THIRD_PARTY_LICENSES.txt"), "utf8").split(
      "\n",
    );
    expect(licences).toEqual(
      expect.arrayContaining([
        "socks",
        "zod",
        "pdfjs-dist",
        "marked",
        "@modelcontextprotocol/server",
        "undici",
        "@llamaindex/liteparse-wasm",
        "numfmt",
        "@cf-wasm/photon",
      ]),
    );
  });

  test("setup through npx writes a command that outlives npx's cache", async () => {
    const home = homeWith();
    // A new cache could not build from git without the registry, so it is given the package that was built.
    const spec = name === "npm pack" ? await findSpec() : await repacked(cwd);
    const env = { PATH: process.env.PATH, HOME: home, npm_config_cache: join(home, "cache") };
    await mustRun("npx", ["--offline", "-y", "--package", spec, "delve-search", "setup", "cursor", "--yes"], {
      cwd: home,
      env,
    });
    rmSync(join(home, "cache"), { recursive: true });
    expect(await pdfReadBy(cursorEntry(home))).toContain("Tide tables");
  });

  test.skipIf(!hasShared)(
    "through npx, it searches a real searx and reads a real page (needs ../shared)",
    async () => {
      const page = loadPages("tune").find(({ type }) => type === "article");
      const url = `${fixtures.origin}/real-page`;
      fixtures.use(http.get(url, () => typed("text/html", page.html)));
      const searx = await startSearx({
        hits: [{ url, title: "A real page", content: "From the stub engine." }],
      });
      onTestFinished(() => searx.stop());
      const client = new Client({ name: "system-test", version: "1.0.0" });
      const env = {
        SEARXNG_SERVER_URL: searx.url,
        SEARCH_ALLOW_PRIVATE: "127.0.0.1",
      };
      await client.connect(
        new StdioClientTransport({ command: "npx", args: ["--offline", "delve-search"], cwd, env }),
      );
      onTestFinished(() => client.close());

      const web = await client.callTool({ name: "search_web", arguments: { query: "real page" } });
      expect(JSON.parse(blocksOf(web)[1])).toMatchObject([{ url, title: "A real page" }]);
      const found = (await client.callTool({ name: "search", arguments: { query: "real page" } }))
        .structuredContent;
      expectValid("tools/search.output.json", found);
      expect(found.results).toMatchObject([{ url, source: "searxng" }]);
      const read = await client.callTool({
        name: "delve_sources",
        arguments: { picks: found.results, max_chars: 20_000 },
      });
      expectValid("tools/delve_sources.output.json", read.structuredContent);

      const wordsOf = (text) => text.toLowerCase().match(/\p{L}+/gu);
      const extracted = new Set(wordsOf(read.structuredContent.pages[0].content));
      const opening = wordsOf(page.text).slice(0, 200);
      expect(opening.filter((word) => extracted.has(word)).length).toBeGreaterThan(180);
    },
  );

  test("a TypeScript program can use the library, which starts nothing when imported", async () => {
    writeFileSync(
      join(cwd, "consumer.ts"),
      `import { createClient, extractPage, Failure, type Page } from "delve-search";
      const title: string = extractPage("<title>Tides</title><p>High water is at noon.</p>", "${PAGES}/").title;
      const client = createClient({ SEARCH_SANDBOX_URL: "${fixtures.relayUrl}", SEARCH_TIMEOUT_MS: 60000 });
      const { results } = await client.search({ query: "wal", sources: ["wikipedia"] });
      const pages: Page[] = (await client.read("${PAGES}/pdf")).pages;
      // @ts-expect-error The declarations know that a query is needed.
      const refusal = await client.search({ page: 2 }).catch((error: unknown) => error instanceof Failure && error.code);
      await client.close();
      console.log(JSON.stringify([title, results[0]?.source, pages[0]?.title, refusal]));`,
    );
    const options = { cwd, env: serverEnv(fixtures) };
    const tsc = [
      join(ROOT, "node_modules/typescript/bin/tsc"),
      "--strict",
      "--module",
      "nodenext",
      "consumer.ts",
    ];
    await mustRun(process.execPath, tsc, options);
    const printed = await mustRun(process.execPath, ["consumer.js"], options);
    expect(JSON.parse(printed)).toEqual(["Tides", "wikipedia", "Tide tables", "invalid_input"]);

    const probe =
      'await import("delve-search"); setImmediate(() => console.log(process.getActiveResourcesInfo()))';
    const active = await mustRun(process.execPath, ["--input-type=module", "-e", probe], options);
    expect(active.replace(/'(Immediate|PipeWrap|CloseReq)',?|\s/g, "")).toBe("[]");
  });
});

describe("a fresh clone, made as on Windows and in a path with spaces and accents", () => {
  const cwd = join(outside, "Zoë's clone");
  const env = { ...npmEnv, ...serverEnv(fixtures), NO_PROXY: "127.0.0.1" };
  beforeAll(() => mustRun("git", ["clone", "--quiet", "-c", "core.autocrlf=true", ROOT, cwd]));

  test("has the repository's own bytes", async () => {
    const files = (await mustRun("git", ["ls-files", "--eol"], { cwd })).trim().split("\n");
    expect(files.filter((line) => !/^i\/(\S+) +w\/\1 /.test(line))).toEqual([]);
  });

  test("npm start installs, builds and keeps standard output clean", async () => {
    const printed = await mustRun(
      "npm",
      ["start", "--", "search", "sqlite wal", "-s", "wikipedia", "--json"],
      { cwd, env },
    );
    expect(JSON.parse(printed).results[0].source).toBe("wikipedia");
    expect(await mustRun("npm", ["start", "read", `${PAGES}/article`], { cwd, env })).toMatch(
      /^# How tides work\n/,
    );
  });

  test("npm start setup works without the -- that PowerShell drops", async () => {
    const home = homeWith({ ".cursor/": "" });
    const options = { cwd, env: { ...serverEnv(fixtures), HOME: home, npm_config_update_notifier: "false" } };
    await mustRun("npm", ["start", "setup", "cursor", "--print"], options);
    expect(readdirSync(join(home, ".cursor"))).toEqual([]);
    await mustRun("npm", ["start", "setup", "--yes"], options);
    expect(await pdfReadBy(cursorEntry(home))).toContain("Tide tables");
  });

  test("its generated files are current, and the tests that compare saved text pass", async () => {
    await mustRun("npm", ["run", "generate:check"], { cwd, env });
    expect(
      await mustRun("npx", ["vitest", "run", "--project", "unit", "saved", "spec/"], { cwd, env }),
    ).toContain("passed");
  });
});

test("the .mcpb file starts with its form left as it is, and with a setting filled in", async () => {
  const home = homeWith();
  const [mcpbPath, outputDir] = [join(home, "delve.mcpb"), join(home, "unpacked")];
  await mustRun("npm", ["run", "bundle", mcpbPath], { cwd: ROOT });
  await unpackExtension({ mcpbPath, outputDir, silent: true });
  const manifest = JSON.parse(readFileSync(join(outputDir, "manifest.json"), "utf8"));
  const entryWith = (userConfig) =>
    getMcpConfigForManifest({
      manifest,
      extensionPath: outputDir,
      systemDirs: {},
      userConfig,
      pathSeparator: "/",
    });

  const entry = await entryWith({});
  expect(JSON.stringify(entry)).not.toContain("user_config");
  expect(await pdfReadBy({ ...entry, command: process.execPath })).toContain("Tide tables");
  const { args, env } = await entryWith({ SEARCH_SOURCES: "arxiv, wikipedia" });
  const { recipients } = JSON.parse(await mustRun(process.execPath, [...args, "sources", "--json"], { env }));
  expect(recipients.map(({ source }) => source).sort()).toEqual(["arxiv", "wikipedia"]);
  expect(manifest.user_config.GITHUB_TOKEN.sensitive).toBe(true);
});
