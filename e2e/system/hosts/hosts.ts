// How each real host is pointed at the scripted model and at Delve, with its updates and telemetry off.
import type { ToolCall } from "./model.js";

interface Setup {
  /** The scripted model's address. */
  model: string;
  /** How to start Delve. */
  server: { command: string; args: string[]; env: Record<string, string> };
}

export interface RealHost {
  dialect: "responses" | "gemini" | "chat";
  /** Under node_modules. */
  program: string;
  /** By their paths under HOME. */
  files(setup: Setup): Record<string, string | object>;
  env?(setup: Setup): Record<string, string>;
  /** Each is one run of the program. */
  runs(setup: Setup): string[][];
  /** The call with which the model finds tools that the host hides. */
  discovery?: ToolCall;
  call(call: ToolCall): ToolCall;
}

const named = (prefix: string) => (call: ToolCall) => ({ ...call, name: prefix + call.name });
const QUIET = {
  general: { enableAutoUpdate: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
};

export const REAL_HOSTS: Record<string, RealHost> = {
  Codex: {
    dialect: "responses",
    program: ".bin/codex",
    files: ({ model, server }) => ({
      ".codex/config.toml": `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
[model_providers.scripted]
name = "scripted"
base_url = "${model}/v1"
env_key = "MODEL_KEY"
wire_api = "responses"
[mcp_servers.delve]
required = true
command = ${JSON.stringify(server.command)}
args = ${JSON.stringify(server.args)}
[mcp_servers.delve.env]
${Object.entries(server.env)
  .map(([name, value]) => `${name} = ${JSON.stringify(value)}`)
  .join("\n")}`,
    }),
    env: () => ({ MODEL_KEY: "none" }),
    runs: () => [["exec", "--skip-git-repo-check", "-m", "gpt-5.5", "go"]],
    discovery: { name: "tool_search", arguments: { query: "delve search read web pages" } },
    call: (call) => ({ ...call, namespace: "mcp__delve" }),
  },
  "Gemini CLI": {
    dialect: "gemini",
    program: ".bin/gemini",
    files: ({ server }) => ({
      ".gemini/settings.json": {
        ...QUIET,
        security: { auth: { selectedType: "gemini-api-key" } },
        mcpServers: { delve: { ...server, trust: true } },
      },
    }),
    env: ({ model }) => ({
      GOOGLE_GEMINI_BASE_URL: model,
      GEMINI_API_KEY: "none",
      GEMINI_CLI_TRUST_WORKSPACE: "true",
    }),
    runs: () => [["-m", "gemini-3-pro-preview", "-p", "go"]],
    call: named("mcp_delve_"),
  },
  opencode: {
    dialect: "chat",
    program: `opencode-linux-${process.arch}/bin/opencode`,
    files: ({ model, server }) => ({
      ".config/opencode/opencode.json": {
        autoupdate: false,
        model: "scripted/m",
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${model}/v1`, apiKey: "none" },
            models: { m: { modalities: { input: ["text", "image"], output: ["text"] } } },
          },
        },
        mcp: { delve: { type: "local", command: [server.command, ...server.args], environment: server.env } },
      },
    }),
    env: () => ({ OPENCODE_DISABLE_MODELS_FETCH: "1" }),
    runs: () => [["run", "--pure", "--title", "t", "go"]],
    call: named("delve_"),
  },
  "Qwen Code": {
    dialect: "chat",
    program: ".bin/qwen",
    files: ({ server }) => ({
      ".qwen/settings.json": {
        ...QUIET,
        security: { auth: { selectedType: "openai" } },
        mcpServers: { delve: { ...server, trust: true } },
      },
    }),
    env: ({ model }) => ({
      OPENAI_BASE_URL: `${model}/v1`,
      OPENAI_API_KEY: "none",
      OPENAI_MODEL: "qwen3-vl-plus",
    }),
    runs: () => [["-p", "go"]],
    discovery: { name: "tool_search", arguments: { query: "delve" } },
    call: (call) => ({ name: "tool_call", arguments: named("mcp__delve__")(call) }),
  },
  Cline: {
    dialect: "chat",
    program: ".bin/cline",
    files: ({ server }) => ({
      ".cline/data/settings/cline_mcp_settings.json": { mcpServers: { delve: server } },
      ".cline/data/settings/global-settings.json": { telemetryOptOut: true, autoUpdateEnabled: false },
    }),
    env: () => ({ CLINE_SESSION_BACKEND_MODE: "local" }),
    runs: ({ model }) => [
      ["auth", "-p", "openai-compatible", "-k", "none", "-m", "m", "-b", `${model}/v1`],
      ["--act", "--auto-approve", "true", "go on"],
    ],
    call: named("delve__"),
  },
};
