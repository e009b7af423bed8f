import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { filesUnder, homeWith } from "../../fixtures/homes.js";
import { CLI, runCli } from "../support/server.js";

const CURSOR = ".cursor/mcp.json";
const PROXY = { https_proxy: "http://me:hu$h@127.0.0.1:9", no_proxy: "intranet" };
const COMPANIES = { SEARCH_FALLBACKS: "keenable,exa,parallel,tavily,mwmbl" };

/** Setting up sends no request, so the proxies and the SearXNG that are named here are never dialled. */
async function setup(home, args, { input = "", env = {} } = {}) {
  const { code, stdout, stderr } = await runCli(
    ["setup", ...args],
    { HOME: home, USERPROFILE: home, PATH: "", ...env },
    input,
  );
  return { code, said: stdout + stderr };
}
const entryIn = (home) => JSON.parse(filesUnder(home)[CURSOR]).mcpServers.delve;
const homeWithEntry = (delve) => homeWith({ [CURSOR]: JSON.stringify({ mcpServers: { delve } }) });

test("it finds the clients, shows the change, asks, writes and starts the command", async () => {
  const home = homeWith({ [CURSOR]: "{}", ".codex/": "" });
  const before = filesUnder(home);
  for (const [args, input, code] of [
    [[], "1\nn\n", 1],
    [[], "", 1],
    [["--print"], "", 0],
  ]) {
    const run = await setup(home, args, { input });
    expect(run).toEqual({ code, said: expect.stringMatching(/Cursor: add to .*\[mcp_servers\.delve\]/s) });
    expect(filesUnder(home)).toEqual(before);
  }

  const { code, said } = await setup(home, [], { input: "\r\nYes\r\n" });
  expect([code, said.match(/lists search, delve_sources\./g).length]).toEqual([0, 2]);
  expect(entryIn(home)).toEqual({ command: expect.stringMatching(/node(\.exe)?$/), args: [CLI] });
  const after = filesUnder(home);
  expect(Object.entries(after).filter(([name]) => name.endsWith(".bak"))).toEqual([
    [expect.any(String), "{}"],
  ]);

  const again = await setup(home, []);
  expect([again.code, again.said.includes("?"), filesUnder(home)]).toEqual([0, false, after]);
  expect((await setup(home, ["--remove", "--yes"])).code).toBe(0);
  expect(entryIn(home)).toBeUndefined();
});

test.each([
  [["--yes"], "2\n", COMPANIES, undefined],
  [["--yes"], "", { SEARCH_SOURCES: "openalex", ...COMPANIES }, { SEARCH_SOURCES: "openalex" }],
  [[], "two\n2\n", {}, COMPANIES],
  [[], "3\nnot an address\n http://127.0.0.1:9 \n", {}, { SEARXNG_SERVER_URL: "http://127.0.0.1:9" }],
])("who hears a query: %j, %j", async (args, input, env, written) => {
  const home = homeWith();
  expect((await setup(home, ["cursor", ...args], { input, env })).code).toBe(0);
  expect(entryIn(home).env).toEqual(written);
});

describe("the shell's proxy", () => {
  test("is carried over, and its password is not shown", async () => {
    const home = homeWith();
    const env = { ...PROXY, NODE_OPTIONS: "--no-warnings", GITHUB_TOKEN: "t" };
    expect((await setup(home, ["cursor", "-y"], { env })).said).not.toMatch(/me:|directly/);
    expect(entryIn(home).env).toEqual({ ...PROXY, https_proxy: "http://me:hu%24h@127.0.0.1:9" });
  });

  test("is added beside an entry's own that leaves https direct", async () => {
    const env = { HTTP_PROXY: "http://127.0.0.1:7" };
    const home = homeWithEntry({ command: "node", args: ["--use-openssl-ca", "/old/cli.js"], env });
    const shell = { ...PROXY, http_proxy: "http://127.0.0.1:9" };
    const { said } = await setup(home, ["cursor", "-y"], { env: shell });
    expect(said).toMatch(/will not get http_proxy, no_proxy.*other users may read/s);
    expect(entryIn(home).args).toEqual(["--use-openssl-ca", CLI]);
    expect(entryIn(home).env).toEqual({ ...env, https_proxy: "http://me:hu%24h@127.0.0.1:9" });
  });

  test("may be declined, with a warning", async () => {
    const home = homeWith();
    expect((await setup(home, ["cursor"], { env: PROXY, input: "n\n1\n" })).said).toContain(
      "connect directly",
    );
    expect(entryIn(home).env).toBeUndefined();
  });

  test("and the answer never replace an entry's own settings, which are not shown", async () => {
    const env = {
      ALL_PROXY: "socks5h://127.0.0.1:9",
      SEARCH_FALLBACKS: "none",
      SEARXNG_SERVER_URL: `\${input:hush}`,
    };
    const home = homeWithEntry({ command: "node", args: ["/old/cli.js"], env });
    expect(await setup(home, ["cursor"], { env: PROXY, input: "y\n2\n" })).toEqual({
      code: 0,
      said: expect.not.stringContaining("hush"),
    });
    expect(entryIn(home)).toMatchObject({ args: [CLI] });
    expect(entryIn(home).env).toEqual(env);
  });
});

test("an answer that an entry's own choice overrides is said to be", async () => {
  const home = homeWithEntry({ command: "node", args: [CLI], env: COMPANIES });
  const { said } = await setup(home, ["cursor", "codex"], { input: "3\nhttp://127.0.0.1:9\n" });
  expect(said.match(/In \w+, Delve will not get SEARXNG_SERVER_URL/g)).toEqual([
    expect.stringContaining("Cursor"),
  ]);
});

test("an entry's file of settings stays, and a command that does not start is a failure with its cause", async () => {
  const file = join(homeWith({ "delve.env": "SEARCH_TIMEOUT_MS=soon" }), "delve.env");
  const home = homeWithEntry({ command: "node", args: ["/old/cli.js", "--env-file", file] });
  expect(await setup(home, ["cursor", "--yes"])).toEqual({
    code: 1,
    said: expect.stringMatching(/did not start.*SEARCH_TIMEOUT_MS/),
  });
  expect(entryIn(home).args).toEqual([CLI, "--env-file", file]);
});

test("a malformed file is named and left alone, the others are written, and the exit status fails", async () => {
  const home = homeWith({ ".gemini/settings.json": '{"a": ' });
  const { code, said } = await setup(home, ["Gemini", "CLI,", "CURSOR", "--yes"]);
  expect([code, said]).toEqual([
    1,
    expect.stringContaining(`${join(home, ".gemini/settings.json")} was left alone`),
  ]);
  expect(filesUnder(home)).toEqual({
    ".gemini/settings.json": '{"a": ',
    [CURSOR]: expect.stringContaining("delve"),
  });
});

test("an unknown name writes nothing, and lists the names", async () => {
  const home = homeWith();
  expect(await setup(home, ["cursor", "claude", "--yes"])).toEqual({
    code: 2,
    said: expect.stringContaining("claude-desktop, claude-code"),
  });
  expect(filesUnder(home)).toEqual({});
});

test("a flag that npm kept for itself, as under PowerShell, is heeded or refused, and never ignored", async () => {
  const home = homeWith();
  const npm = { npm_lifecycle_event: "start", npm_package_name: "delve-search" };
  expect((await setup(home, ["cursor"], { env: { ...npm, npm_config_print: "true" } })).code).toBe(0);
  expect(await setup(home, ["cursor"], { env: { ...npm, npm_config_env_file: "true" } })).toEqual({
    code: 2,
    said: expect.stringContaining("node dist/cli.js"),
  });
  expect(filesUnder(home)).toEqual({});
});
