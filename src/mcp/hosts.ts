// What each known host passes on to its model. docs/reference/clients.md says how each row was found out.
import type { Config } from "../config/config.js";
import type { Delivery } from "../contract/call.js";
import type { ToolName } from "../contract/generated/types.js";
import { ANY_CLIENT } from "../tools/fit.js";

export interface Host {
  /** How its `clientInfo.name` begins. */
  names: string[];
  /** It cuts a larger result. Absent when no limit is known. */
  limit?: number;
  /** In the unit of `limit`. The default is characters. */
  sizeOf?: (text: string) => number;
  /** It takes the larger limit that `delve_sources` declares. */
  heedsDeclaredLimit?: boolean;
  hidesPictures?: boolean;
  /** Whatever it announces, it may have no screen for the picker. */
  isTerminal?: boolean;
}

/** Declared as `anthropic/maxResultSizeChars`, and the most that Claude Code accepts. */
export const DECLARED_LIMIT = 500_000;
/** For what a host wraps around a result, and counts with it. */
const WRAPPING = 200;

const bytes = (text: string): number => Buffer.byteLength(text);
const OPENCODE = { bytes: 51_200, lines: 2000 };

const HOSTS: Host[] = [
  // It has 48,000 bytes with some models.
  {
    names: ["codex-mcp-client"],
    limit: 40_000,
    sizeOf: (text) => bytes(JSON.stringify(text)),
    isTerminal: true,
  },
  { names: ["gemini-cli-mcp-client"], limit: 40_000, isTerminal: true },
  {
    names: ["opencode"],
    limit: OPENCODE.bytes,
    sizeOf: (text) => Math.max(bytes(text), (text.split("\n").length * OPENCODE.bytes) / OPENCODE.lines),
    isTerminal: true,
  },
  { names: ["qwen-cli-mcp-client-", "qwen-cli-mcp-client"], limit: 28_000, isTerminal: true },
  // Its model gets the whole result as one string of JSON.
  {
    names: ["@cline/core", "Cline"],
    limit: 8000,
    sizeOf: (text) => JSON.stringify(text).length,
    hidesPictures: true,
    isTerminal: true,
  },
  // A larger result becomes a file, whose long lines are cut.
  { names: ["Visual Studio Code"], limit: 8000, sizeOf: bytes },
  { names: ["claude-code"], limit: 50_000, heedsDeclaredLimit: true, isTerminal: true },
  { names: ["claude-ai"] },
  { names: ["cursor-vscode"] },
  { names: ["lmstudio-mcp-server-session"] },
  { names: ["Zed"] },
  { names: ["goose-cli"], isTerminal: true },
  { names: ["goose-desktop"] },
  { names: ["Windsurf", "windsurf-client"] },
];

/** An edition or a proxy may add words, as in "Visual Studio Code - Insiders". Qwen adds the server's name. */
const isNamed = (client: string, name: string): boolean =>
  `${client} `.startsWith(name.endsWith("-") ? name : `${name} `);

export const hostNamed = (client = ""): Host | undefined =>
  HOSTS.find(({ names }) => names.some((name) => isNamed(client, name)));

export const takesText = (host: Host | undefined, { resultFormat }: Config): boolean =>
  resultFormat === "auto" ? host !== undefined : resultFormat === "text";

export function deliveryTo(host: Host | undefined, tool: ToolName, config: Config): Delivery {
  const isText = takesText(host, config);
  // Typed results were asked for on a program's behalf, so only a setting limits them.
  const known = isText ? host : undefined;
  const { limit = Infinity, sizeOf = ANY_CLIENT.sizeOf, heedsDeclaredLimit, hidesPictures } = known ?? {};
  const own = heedsDeclaredLimit && tool === "delve_sources" ? DECLARED_LIMIT : limit;
  return { isText, room: (config.resultChars ?? own) - WRAPPING, sizeOf, showsPictures: !hidesPictures };
}
