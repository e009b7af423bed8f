import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { homeWith } from "../../fixtures/homes.js";
import { openClientFile, save, textWith } from "./client-file.js";
import { CLIENTS, clientNamed } from "./clients.js";

const SCRIPT = 'C:\\Users\\Zoë "Z"\\delve #1\\dist\\cli.js';
const LAUNCH = {
  command: "C:\\Program Files\\nodejs\\node.exe",
  args: [SCRIPT],
  env: { NO_PROXY: "*", A: "no" },
};

const open = (client, text) =>
  openClientFile(clientNamed(client), join(homeWith({ file: text }), "file"), SCRIPT);
const added = async (client, text, launch = LAUNCH) => textWith(await open(client, text), launch);
const removed = async (client, text) => textWith(await open(client, text));
const commentsIn = (text) => text.match(/c\d+\b/g)?.sort() ?? [];

describe.each(CLIENTS.map(({ name }) => name))("%s", (client) => {
  test.each(["", " \n", "\ufeff"])(
    "reads back what is written into %j, once, and takes it out",
    async (empty) => {
      const text = await added(client, empty);
      expect((await open(client, text)).earlier).toEqual(LAUNCH);
      expect(await added(client, text)).toBe(text);
      expect((await open(client, await removed(client, text))).earlier).toBeUndefined();
      expect(await removed(client, empty)).toBe(empty);
    },
  );
});

const OTHERS = {
  zed: `// c1
{
\t"theme": "One", // c2
\t"context_servers": {
\t\t// c3
\t\t"other": { "command": "x", "limit": 12345678901234567890 }, /* c4 */
\t},
}
`,
  codex: `# c1
model = "m" # c2

[mcp_servers.other] # c3
command = "x"
args = [
  "a", # c4
]

# c5
[projects."/home/z"]
trust_level = "trusted"
`,
  goose: `# c1
MODEL: m # c2
extensions:
  # c3
  other:
    cmd: x # c4
    limit: 12345678901234567890
    args:
    - a
# c5
PROVIDER: p
`,
  "claude-desktop":
    '{\n    "mcpServers": {\n        "other": {\n            "command": "x"\n        }\n    }\n}\n',
};

describe.each(Object.entries(OTHERS))("beside other servers in %s", (client, clean) => {
  test.each([
    ["as it is", clean],
    ["with a byte order mark and CRLF", `\ufeff${clean.replaceAll("\n", "\r\n")}`],
  ])("%s, adding and removing gives the file back", async (_, text) => {
    const withDelve = await added(client, text);
    expect(commentsIn(withDelve)).toEqual(commentsIn(text));
    expect(/[^\r]\n/.test(withDelve)).toBe(text === clean);
    expect(await removed(client, withDelve)).toBe(text);
  });
});

describe("an earlier entry keeps its variables, other fields and comments", () => {
  test.each([
    [
      "gemini",
      '{"mcpServers": {"delve": {// c1\n"command": "node", "trust": true, "env": {/* c2 */"KEY": "k"}}}}',
    ],
    [
      "cline",
      '{"mcpServers": {"delve": {"transport": {"command": "node", "env": {"KEY": "k"}}, "trust": true}}}',
    ],
    [
      "opencode",
      '{"mcp": {"servers": {"delve": {"command": ["node"], "environment": {"KEY": "k"}, "trust": true}}}}',
    ],
    [
      "cursor",
      '{"mcpServers": {"web": {"command": "npx", "args": ["delve-search"], "env": {"KEY": "k"}, "trust": 1}}}',
    ],
    [
      "codex",
      '[mcp_servers.delve] # c1\ncommand = "node"\ntrust = true\n[mcp_servers.delve.env]\nKEY = "k" # c2\n# c3\n[z]\n',
    ],
    ["codex", 'mcp_servers = { delve = { command = "node", trust = true, env = { KEY = "k" } } } # c1\n'],
    ["codex", '[mcp_servers]\ndelve = { command = "node", trust = true, env = { KEY = "k" } }\n# c1\n[z]\n'],
    ["goose", "extensions:\n  delve:\n    cmd: node # c1\n    trust: true\n    envs: {KEY: k}\n"],
  ])("in %s (%#)", async (client, text) => {
    const launch = { ...LAUNCH, env: { KEY: "k", ...LAUNCH.env } };
    const after = await added(client, text, launch);
    expect((await open(client, after)).earlier).toEqual(launch);
    expect([commentsIn(after), after.match(/trust|KEY|cli\.js/g).length]).toEqual([commentsIn(text), 3]);
    expect(await removed(client, after)).not.toMatch(/trust|KEY|cli\.js/);
  });
});

test.each([
  ["goose", "extensions:\nMODEL: m\n"],
  ["goose", "extensions: {}\n"],
  ["goose", "# c1\n"],
  ["goose", "extensions:\n  delve:\n    cmd: x\n    envs:\n"],
  ["vscode", "// c1"],
  ["vscode", '{"servers": null}'],
  ["cursor", '{"mcpServers": {"delve": {"command": "x", "env": null}}}'],
  ["codex", 'mcp_servers = { other = { command = "x" } }'],
  ["codex", 'mcp_servers.other.command = "x" # c1'],
])("%s takes an entry in %j", async (client, text) => {
  const after = await added(client, text);
  expect([(await open(client, after)).earlier, commentsIn(after)]).toEqual([LAUNCH, commentsIn(text)]);
});

test("removing a table of TOML keeps the comments of the next", async () => {
  const text = '[mcp_servers."delve"]\ncommand = "x"\n\n# c1\n[mcp_servers.delver]\ncommand = "y"\n';
  expect(await removed("codex", text)).toBe('# c1\n[mcp_servers.delver]\ncommand = "y"\n');
});

test("no comment is lost, wherever it stands among the servers", async () => {
  const file = await open("vscode", "");
  const gap = fc.constantFrom("", " ", "\n", " // c\n", "/* c */", "\n  // c\n  ");
  const servers = fc.shuffledSubarray(["a", "delve", "b"], { minLength: 1 });
  fc.assert(
    fc.property(servers, fc.infiniteStream(gap), fc.boolean(), (names, gaps, hasLastComma) => {
      let count = 0;
      const next = () => gaps.next().value.replace("c", `c${++count}`);
      const list = names.map((name) => `${next()}"${name}": {"command": "x"}${next()}`).join(",");
      const text = `{${next()}"servers": {${list}${hasLastComma ? "," : ""}${next()}}${next()}}`;
      const earlier = names.includes("delve") ? { command: "x", args: [], env: {} } : undefined;
      const given = { ...file, text, data: file.client.format.parse(text).data, earlier };
      for (const launch of [LAUNCH, undefined])
        expect(commentsIn(textWith(given, launch))).toEqual(commentsIn(text));
    }),
    { seed: 33, numRuns: 500 },
  );
});

test.each([
  ["claude-desktop", '{\n"a": "hush",\n}', "not JSON that Claude Desktop can read: see line 3"],
  ["gemini", '{"mcpServers": {"a": “hush”}}', "see line 1"],
  ["codex", "a = 1\nkey = hush\n", "not TOML that Codex can read: see line 2"],
  ["goose", "a: [hush\nb: 1", "not YAML"],
  ["cursor", Buffer.from("\ufeff{}", "utf16le"), "not saved as UTF-8"],
  ["cursor", Buffer.from('{"a": "é"}', "latin1"), "not saved as UTF-8"],
  ["cursor", '{"mcpServers": {"delve": {"command": "/go/bin/dlv-mcp-server"}}}', "is a debugger"],
  [
    "cursor",
    '{"mcpServers": {"delve": {"command": "env", "args": ["KEY=hush", "node", "cli.js"]}}}',
    "through another program",
  ],
  [
    "cursor",
    '{"mcpServers": {"web": {"command": "torsocks", "args": ["node", "/z/delve/dist/cli.js"]}}}',
    "through another program",
  ],
  ["cursor", "[]", "table of settings"],
  ["cursor", '{"mcpServers": []}', "not a table of servers"],
  ["cursor", '{"mcpServers": {}, "mcpServers": {"a": {}}}', "in it twice"],
  [
    "cursor",
    '{"mcpServers": {"delve": {"url": "https://delve.example/mcp"}}}',
    "not one that runs on this machine",
  ],
])("%s is refused with its cause, and no secret (%#)", async (client, text, cause) => {
  const { message } = await added(client, text).catch((error) => error);
  expect(message).toContain(cause);
  expect(message).not.toContain("hush");
});

test("saving keeps the permissions and a link, and a backup as private as the file", async () => {
  const home = homeWith({ real: "{}" });
  const [real, link, fresh] = ["real", "link", "new/file"].map((name) => join(home, name));
  chmodSync(real, 0o640);
  symlinkSync(real, link);
  const backup = await save({ path: link }, "é");
  expect(await save({ path: fresh }, "é")).toBeUndefined();
  expect(
    [real, backup, fresh].map((path) => [readFileSync(path, "utf8"), statSync(path).mode & 0o777]),
  ).toEqual([
    ["é", 0o640],
    ["{}", 0o640],
    ["é", 0o600],
  ]);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
});
