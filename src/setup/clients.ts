// The MCP clients that `setup` knows, and where each keeps its servers.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Machine, onPath } from "../config/machine.js";
import { GOOSE, OPENCODE, PLAIN, type Shape, TYPED } from "./entry.js";
import { type Folders, foldersOf } from "./folders.js";
import { type Format, JSON_WITH_COMMENTS, JSONC, STRICT_JSON, TOML, YAML } from "./formats.js";

/** A file, or a file and the path whose existence shows that it is in use. Otherwise that is its folder. */
type Place = string | [file: string, sign: string];

export interface Client {
  name: string;
  title: string;
  /** Its command, where no other program has that name. */
  program?: string;
  /** The first is made when none is in use. */
  places(desktop: Machine & Folders): Place[];
  format: Format;
  /** Where the file lists its servers. */
  key: string;
  shape: Shape;
}

const USUAL = { format: STRICT_JSON, key: "mcpServers", shape: PLAIN };
const CLAUDE_FILE = "Claude/claude_desktop_config.json";
const CLINE_FILE = "settings/cline_mcp_settings.json";

/** The Microsoft Store's build sees a roaming folder of its own. */
function claudeStoreFiles(data: string): Place[] {
  const packages = join(data, "Packages");
  return (existsSync(packages) ? readdirSync(packages) : [])
    .filter((name) => name.startsWith("Claude_"))
    .map((name) => join(packages, name, "LocalCache/Roaming", CLAUDE_FILE));
}

function lmStudioHome({ env, home }: Machine): string {
  const [pointer, older] = [join(home, ".lmstudio-home-pointer"), join(home, ".cache/lm-studio")];
  const named = env.LMSTUDIO_HOME || (existsSync(pointer) && readFileSync(pointer, "utf8").trim());
  return named || (existsSync(older) ? older : join(home, ".lmstudio"));
}

export const CLIENTS: Client[] = [
  {
    ...USUAL,
    name: "claude-desktop",
    title: "Claude Desktop",
    places: ({ apps, data }) => [join(apps, CLAUDE_FILE), ...claudeStoreFiles(data)],
  },
  {
    ...USUAL,
    name: "claude-code",
    title: "Claude Code",
    program: "claude",
    places: ({ env, home }) => [
      [join(env.CLAUDE_CONFIG_DIR || home, ".claude.json"), env.CLAUDE_CONFIG_DIR || join(home, ".claude")],
    ],
    shape: TYPED,
  },
  {
    ...USUAL,
    name: "cursor",
    title: "Cursor",
    program: "cursor",
    places: ({ home }) => [join(home, ".cursor/mcp.json")],
    format: JSONC,
  },
  {
    name: "vscode",
    title: "VS Code",
    program: "code",
    places: ({ apps }) => ["Code", "Code - Insiders"].map((name) => join(apps, name, "User/mcp.json")),
    format: JSONC,
    key: "servers",
    shape: TYPED,
  },
  {
    name: "codex",
    title: "Codex",
    program: "codex",
    places: ({ env, home }) => [join(env.CODEX_HOME || join(home, ".codex"), "config.toml")],
    format: TOML,
    key: "mcp_servers",
    shape: PLAIN,
  },
  {
    ...USUAL,
    name: "gemini",
    title: "Gemini CLI",
    program: "gemini",
    places: ({ env, home }) => [join(env.GEMINI_CLI_HOME || home, ".gemini/settings.json")],
    format: JSON_WITH_COMMENTS,
  },
  {
    ...USUAL,
    name: "qwen",
    title: "Qwen Code",
    program: "qwen",
    places: ({ env, home }) => [join(env.QWEN_HOME || join(home, ".qwen"), "settings.json")],
    format: JSON_WITH_COMMENTS,
  },
  {
    name: "opencode",
    title: "opencode",
    program: "opencode",
    places({ config }): Place[] {
      const files = ["json", "jsonc"].map((ending) => join(config, `opencode/opencode.${ending}`));
      return files.some(existsSync) ? files.filter(existsSync) : files.slice(0, 1);
    },
    format: JSONC,
    key: "mcp",
    shape: OPENCODE,
  },
  {
    ...USUAL,
    name: "cline",
    title: "Cline",
    program: "cline",
    places({ env, home, apps }): Place[] {
      const data = env.CLINE_DATA_DIR || join(env.CLINE_DIR || join(home, ".cline"), "data");
      return [
        [env.CLINE_MCP_SETTINGS_PATH || join(data, CLINE_FILE), data],
        join(apps, "Code/User/globalStorage/saoudrizwan.claude-dev", CLINE_FILE),
      ];
    },
  },
  {
    ...USUAL,
    name: "lm-studio",
    title: "LM Studio",
    places: (desktop) => [join(lmStudioHome(desktop), "mcp.json")],
  },
  {
    name: "zed",
    title: "Zed",
    places: ({ platform, apps, config }) => [
      join(platform === "win32" ? join(apps, "Zed") : join(config, "zed"), "settings.json"),
    ],
    format: JSONC,
    key: "context_servers",
    shape: PLAIN,
  },
  {
    name: "goose",
    title: "Goose",
    places: ({ platform, apps, config }) => [
      join(platform === "win32" ? join(apps, "Block/goose/config") : join(config, "goose"), "config.yaml"),
    ],
    format: YAML,
    key: "extensions",
    shape: GOOSE,
  },
  {
    ...USUAL,
    name: "windsurf",
    title: "Windsurf",
    program: "windsurf",
    // It has become Devin Desktop.
    places: ({ platform, home, apps, config }) => [
      join(home, ".codeium/windsurf/mcp_config.json"),
      join(platform === "win32" ? apps : config, "devin/mcp_config.json"),
    ],
  },
];

/** A client's files that are in use, or else the one to make. */
export function filesOf(client: Client, machine: Machine): { files: string[]; isInstalled: boolean } {
  const places = client
    .places({ ...machine, ...foldersOf(machine) })
    .map((place): [string, string] => (Array.isArray(place) ? place : [place, dirname(place)]));
  const used = places.filter((paths) => paths.some(existsSync));
  return {
    files: (used.length > 0 ? used : places.slice(0, 1)).map(([file]) => file),
    isInstalled:
      used.length > 0 || (!!client.program && onPath(client.program, machine).some(machine.canRun)),
  };
}

const lettersIn = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

/** By its name or its title, in any letter case and with any separators. */
export const clientNamed = (typed: string): Client | undefined =>
  CLIENTS.find(({ name, title }) => [name, title].map(lettersIn).includes(lettersIn(typed)));
