// Windows and macOS are simulated: only the system's name and its variables are theirs.
import { existsSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { filesUnder, homeWith } from "../../fixtures/homes.js";
import { CLIENTS, clientNamed, filesOf } from "./clients.js";
import { ownCommand } from "./command.js";

const machineAt = (home, platform = "linux", env = {}) => ({
  platform,
  env,
  home,
  canRun: (path) => path.startsWith(home) && existsSync(path),
});
const STORE = "AppData/Local/Packages/Claude_abc/LocalCache/Roaming/Claude/";
const CLINE_EXTENSION = ".config/Code/User/globalStorage/saoudrizwan.claude-dev/settings/";

test.each([
  ["darwin", "claude-desktop", [], ["Library/Application Support/Claude/claude_desktop_config.json"]],
  ["win32", "claude-desktop", [], ["AppData/Roaming/Claude/claude_desktop_config.json"]],
  ["win32", "claude-desktop", [STORE], [`${STORE}claude_desktop_config.json`]],
  ["darwin", "vscode", [], ["Library/Application Support/Code/User/mcp.json"]],
  ["darwin", "zed", [], [".config/zed/settings.json"]],
  ["win32", "zed", [], ["AppData/Roaming/Zed/settings.json"]],
  ["win32", "goose", [], ["AppData/Roaming/Block/goose/config/config.yaml"]],
  ["win32", "opencode", [], [".config/opencode/opencode.json"]],
  ["linux", "opencode", [".config/opencode/opencode.jsonc"], [".config/opencode/opencode.jsonc"]],
  ["linux", "claude-code", [".claude/"], [".claude.json"]],
  ["linux", "cline", [CLINE_EXTENSION], [`${CLINE_EXTENSION}cline_mcp_settings.json`]],
  ["linux", "lm-studio", [".cache/lm-studio/"], [".cache/lm-studio/mcp.json"]],
  ["linux", "windsurf", [".config/devin/"], [".config/devin/mcp_config.json"]],
])("on %s, %s with %j has %j", (platform, name, present, expected) => {
  const home = homeWith(Object.fromEntries(present.map((path) => [path, ""])));
  const { files, isInstalled } = filesOf(clientNamed(name), machineAt(home, platform));
  expect([files.map((file) => relative(home, file)), isInstalled]).toEqual([expected, present.length > 0]);
});

test("a client that has never run is found by its program, and a variable moves its folder", () => {
  const home = homeWith({ "bin/codex": "" });
  const machine = machineAt(home, "linux", { PATH: join(home, "bin"), CODEX_HOME: join(home, "work") });
  expect(CLIENTS.map((client) => filesOf(client, machine)).filter(({ isInstalled }) => isInstalled)).toEqual([
    { files: [join(home, "work/config.toml")], isInstalled: true },
  ]);
});

test.each([
  ["/home/z/.npm/_npx/1a/node_modules/delve-search", true],
  ["C:\\Users\\z\\AppData\\Local\\npm-cache\\_npx\\1a\\node_modules\\delve-search", true],
  ["/home/z/.nvm/versions/node/v24.1.0/lib/node_modules/delve-search", true],
  ["/usr/lib/node_modules/delve-search", false],
  ["/home/z/mise/delve", false],
])("a package in %s is copied: %s", (root, isCopied) => {
  const { script } = ownCommand(machineAt("/home/z"), "/node", root);
  expect(script).toBe(join(isCopied ? "/home/z/.local/share/delve-search" : root, "dist/cli.js"));
});

test("the copy is made again only for another build", async () => {
  const root = "_npx/1a/node_modules/delve-search";
  const home = homeWith({ [`${root}/package.json`]: "{}", [`${root}/dist/cli.js`]: "one" });
  const own = ownCommand(machineAt(home), "/node", join(home, root));
  expect([await own.prepare(), await own.prepare()]).toEqual([true, false]);
  writeFileSync(join(home, root, "dist/cli.js"), "two");
  expect(await own.prepare()).toBe(true);
  expect(filesUnder(join(home, ".local/share"))).toEqual({
    "delve-search/package.json": "{}",
    "delve-search/dist/cli.js": "two",
  });
});

test("Node is named by a link that outlasts an upgrade, and not by a shell's own or another Node", () => {
  const home = homeWith({ "Cellar/24.1/node": "", "other/node": "", "fnm_multishells/": "", "bin/": "" });
  const node = realpathSync(join(home, "Cellar/24.1/node"));
  for (const folder of ["fnm_multishells", "bin"]) symlinkSync(node, join(home, folder, "node"));
  const commandWith = (...folders) =>
    ownCommand(
      machineAt(home, "darwin", { PATH: folders.map((name) => join(home, name)).join(":") }),
      node,
      home,
    ).inPlaceOf().command;
  expect(commandWith("other", "fnm_multishells", "bin")).toBe(join(home, "bin/node"));
  expect(commandWith("other", "fnm_multishells")).toBe(node);
});
