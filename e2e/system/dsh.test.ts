import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { http } from "msw";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { PAGES, typed } from "../../fixtures/pages/handlers.js";
import { TOOL_CONTRACTS } from "../../src/contract/generated/spec.js";
import { useFixtures } from "../support/fixtures.js";
import { packTarball } from "../support/pack.js";
import { mustRun } from "../support/programs.js";
import { expectValid } from "../support/schema.js";
import { blocksOf, ROOT, runProgram, serverEnv } from "../support/server.js";
import { BOOT_ARGS, bootHarness, installHarness, packageEnv } from "./dsh-cli.js";

const OURS = {
  web_search: TOOL_CONTRACTS.web_search.description,
  web_fetch: TOOL_CONTRACTS.web_fetch.description,
};
const RELOAD = { timeout: 120_000, interval: 200 };

const fixtures = await useFixtures();
const scratch = mkdtempSync(join(tmpdir(), "delve-dsh-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const PATH = await installHarness();

/** A home for the harness, a project to start it in and a temporary directory, none shared with another test. */
function newUser(name) {
  const [home, project, temporary] = ["home", "project", "tmp"].map((part) => join(scratch, name, part));
  for (const folder of [home, project, temporary]) mkdirSync(folder, { recursive: true });
  const own = { PATH, DSH_HOME: home, DSH_TELEMETRY_DISABLED: "1" };
  // pnpm asks for no approval when its store holds the same commit, built by an earlier run.
  const store = { npm_config_store_dir: join(scratch, name, "store") };
  return {
    home,
    project,
    temporary,
    profile: join(home, "profiles", "web"),
    env: serverEnv(fixtures, { ...own, HOME: home, TMPDIR: temporary }),
    plugin: (...args) => [
      "dsh",
      ["plugin", "--profile", "web", ...args],
      { env: packageEnv({ ...own, ...store }), cwd: project },
    ],
  };
}

describe("the tarball, added with the dsh command", () => {
  const user = newUser("tarball");
  let harness: Awaited<ReturnType<typeof bootHarness>>;
  const ask = (action, ...args) => harness.ask(action, ...args);

  beforeAll(async () => {
    await mustRun(...user.plugin("add", await packTarball()));
    const preset = join(user.home, ".agent-presets", "web-only");
    mkdirSync(preset, { recursive: true });
    writeFileSync(join(preset, "agent.cordis.yml"), "- id: tool-web\n  name: '@deepseek-ai/dsh-tool-web'\n");
    // With no fallback, a search waits for DuckDuckGo's turn, however quickly these tests follow one another.
    writeFileSync(join(user.home, ".env"), "SEARCH_LANGUAGE=de\nSEARCH_FALLBACKS=none\n");
    writeFileSync(
      join(user.project, ".env"),
      "SEARCH_LANGUAGE=fr\nSEARXNG_SERVER_URL=https://project.example\n",
    );
    harness = await bootHarness(user.env, user.project);
  });
  afterAll(() => harness?.stop());

  test("an agent searches, fetches a result and reads the saved file from a heading of the outline", async () => {
    const agent = await ask("createAgent", "standard");
    const found = await ask("callTool", agent, "web_search", { queries: ["sqlite wal", "sqlite journal"] });
    expectValid("tools/web_search.output.json", found.value);
    const { url } = found.value.sources[0];
    expect(blocksOf(found)[0]).toContain(url);

    const fetched = await ask("callTool", agent, "web_fetch", { url });
    expectValid("tools/web_fetch.output.json", fetched.value);
    const { path, line_count, outline, truncated } = fetched.value;
    expect([dirname(path), truncated]).toEqual([join(user.temporary, "dsh-web-fetch"), true]);

    const { line, title } = outline.at(-1);
    const read = await ask("callTool", agent, "read", { file_path: path, offset: line, limit: 1 });
    expect(read.value).toMatchObject({
      totalLines: line_count,
      lines: [{ number: line, text: expect.stringContaining(`# ${title}`) }],
    });
  });

  test("read sees every character of a page with very long lines, at the lines that the outline gives", async () => {
    const page = `# Start\n\n${"word ".repeat(1500)}\n\n${"😀".repeat(2100)}\u2028a\n\n## End\n\nLast.`;
    fixtures.use(http.get(`${PAGES}/wide`, () => typed("text/markdown; charset=utf-8", page)));
    const agent = await ask("createAgent", "standard");
    const { value } = await ask("callTool", agent, "web_fetch", { url: `${PAGES}/wide` });
    const { lines, totalLines } = (await ask("callTool", agent, "read", { file_path: value.path })).value;
    expect(lines.map(({ text }) => `${text}\n`).join("")).toBe(readFileSync(value.path, "utf8"));
    expect(totalLines).toBe(value.line_count);
    expect(value.outline.map(({ line }) => lines[line - 1].text)).toEqual(["# Start", "## End"]);
  });

  test("the harness's own search and fetch go to Delve", async () => {
    const { sources } = await ask("search", { query: "native search", maxResults: 2 });
    expect(sources).toHaveLength(2);
    const { body } = await ask("fetch", { url: `${PAGES}/text` });
    expect(body.content).toContain("High water is at noon.");
  });

  test("settings come from the harness's home .env, and never from the project's", async () => {
    await ask("search", { query: "which settings" });
    expect(fixtures.requests.map(({ url }) => url.host)).toEqual(["html.duckduckgo.com"]);
    const [{ url, body }] = fixtures.requests;
    expect(url.search + body).toContain("kl=de-de");
  });

  test.each(["standard", "code", "cordis"])(
    "the %s preset gets our tools, and keeps its own read",
    async (preset) => {
      const tools = await ask("listTools", await ask("createAgent", preset));
      expect(tools).toMatchObject(OURS);
      expect(tools.read).toContain("UTF-8 text file");
    },
  );

  test("the minimal preset gains no tool", async () => {
    const tools = await ask("listTools", await ask("createAgent", "minimal"));
    expect(Object.keys(tools).sort()).toEqual(["bash", "str_replace_editor"]);
  });

  test("a preset with web tools and no file tools can read saved pages, and cannot write", async () => {
    const agent = await ask("createAgent", "web-only");
    expect(await ask("listTools", agent)).toEqual({ ...OURS, read: expect.stringContaining("web_fetch") });
    const { value } = await ask("callTool", agent, "web_fetch", { url: `${PAGES}/text` });
    const read = await ask("callTool", agent, "read", { file_path: value.path });
    expect(blocksOf(read)[0]).toContain("3: High water is at noon.");
  });

  test("the tools follow a switch of preset, both ways", async () => {
    const agent = await ask("createAgent", "minimal");
    const minimal = await ask("listTools", agent);
    await ask("selectPreset", agent, "standard");
    expect(await ask("listTools", agent)).toMatchObject(OURS);
    await ask("selectPreset", agent, "minimal");
    expect(await ask("listTools", agent)).toEqual(minimal);
  });

  test.each([
    [{ deny: ["bash"] }, OURS],
    [{ allow: ["web_search"] }, { web_search: OURS.web_search }],
    [{ deny: ["web_fetch"] }, { web_search: OURS.web_search }],
    [{ deny: ["web_search"] }, {}],
    [{ allow: ["bash"] }, {}],
  ])("a sub-agent is held to the list %j", async (filter, expected) => {
    const child = await ask("createSubAgent", await ask("createAgent", "standard"), filter);
    const { web_search, web_fetch } = await ask("listTools", child);
    expect({ web_search, web_fetch }).toEqual(expected);
  });

  test("a running agent loses the tools when the plugin is turned off, and regains them with a new config", async () => {
    const agent = await ask("createAgent", "standard");
    // The harness's watcher drops a save that comes within 50 ms of another, so each try saves anew.
    const toolsWith = (setting) =>
      expect.poll(() => {
        writeFileSync(join(user.profile, "cordis.patch.yml"), `- id: delve-search\n  ${setting}\n`);
        return ask("listTools", agent);
      }, RELOAD);

    await toolsWith("disabled: true").not.toHaveProperty("web_fetch");
    expect((await ask("listTools", agent)).web_search).toContain("required queries array");
    await expect(ask("search", { query: "unloaded" })).rejects.toThrow('"ddgs" is not registered');

    await toolsWith("config: { SEARCH_LANGUAGE: it }").toMatchObject(OURS);
    await ask("callTool", agent, "web_search", { query: "reloaded" });
    expect(fixtures.requests.map(({ url, body }) => url.search + body).join()).toContain("kl=it-it");
  });

  test("the harness stops cleanly after a page was read", async () => {
    await ask("fetch", { url: `${PAGES}/article` });
    expect(await harness.stop()).toBe(0);
  });

  test("a bad setting stops the start, and is named", async () => {
    const env = { ...user.env, SEARCH_TIMEOUT_MS: "soon" };
    const { code, stderr } = await runProgram("dsh", BOOT_ARGS, { env, cwd: user.project });
    expect(code).not.toBe(0);
    expect(stderr).toContain("SEARCH_TIMEOUT_MS must be a whole number");
  });

  test("removing the package brings back the profile's own search", async () => {
    await mustRun(...user.plugin("remove", "delve-search"));
    const config = await mustRun("dsh", ["--profile", "web", "--dump-config"], {
      env: user.env,
      cwd: user.project,
    });
    expect(config).toContain("searchProvider: deepseek-official");
  });
});

// This installs the last commit, and builds it.
test("a git install is refused until its build is approved, and then works", async () => {
  const user = newUser("git");
  const add = user.plugin("add", `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`);
  const refused = await runProgram(...add);
  expect(refused.code).not.toBe(0);
  const key = /"delve-search@git.*"/.exec(refused.stdout)?.[0];
  appendFileSync(join(user.profile, "pnpm-workspace.yaml"), `\nallowBuilds:\n  ${key}: true\n`);
  await mustRun(...add);

  const { ask, stop } = await bootHarness(user.env, user.project);
  onTestFinished(() => stop());
  const fetched = await ask("callTool", await ask("createAgent", "standard"), "web_fetch", {
    url: `${PAGES}/article`,
  });
  expect(readFileSync(fetched.value.path, "utf8")).toContain(fetched.value.preview);
}, 900_000);
