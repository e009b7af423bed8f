// How each real host is pointed at the scripted model, with its updates and telemetry off.
import type { ToolCall } from "./model.js";

interface Setup {
  /** The scripted model's address. */
  model: string;
}

export interface RealHost {
  /** Its name for `setup`. */
  client: string;
  dialect: "responses" | "gemini" | "chat";
  /** Under node_modules. */
  program: string;
  /** By their paths under HOME, before `setup` runs. */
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
    client: "codex",
    dialect: "responses",
    program: ".bin/codex",
    files: ({ model }) => ({
      ".codex/config.toml": `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
[model_providers.scripted]
name = "scripted"
base_url = "${model}/v1"
env_key = "MODEL_KEY"
wire_api = "responses"
`,
    }),
    env: () => ({ MODEL_KEY: "none" }),
    // It would not wait for a server that is slow to start.
    runs: () => [
      ["exec", "--skip-git-repo-check", "-c", "mcp_servers.delve.required=true", "-m", "gpt-5.5", "go"],
    ],
    discovery: { name: "tool_search", arguments: { query: "delve search read web pages" } },
    call: (call) => ({ ...call, namespace: "mcp__delve" }),
  },
  "Gemini CLI": {
    client: "gemini",
    dialect: "gemini",
    program: ".bin/gemini",
    files: () => ({
      ".gemini/settings.json": {
        ...QUIET,
        security: { auth: { selectedType: "gemini-api-key" } },
      },
    }),
    env: ({ model }) => ({
      GOOGLE_GEMINI_BASE_URL: model,
      GEMINI_API_KEY: "none",
      GEMINI_CLI_TRUST_WORKSPACE: "true",
    }),
    runs: () => [["-m", "gemini-3-pro-preview", "--yolo", "-p", "go"]],
    call: named("mcp_delve_"),
  },
  opencode: {
    client: "opencode",
    dialect: "chat",
    program: `opencode-linux-${process.arch}/bin/opencode`,
    files: ({ model }) => ({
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
      },
    }),
    env: () => ({ OPENCODE_DISABLE_MODELS_FETCH: "1" }),
    runs: () => [["run", "--pure", "--title", "t", "go"]],
    call: named("delve_"),
  },
  "Qwen Code": {
    client: "qwen",
    dialect: "chat",
    program: ".bin/qwen",
    files: () => ({
      ".qwen/settings.json": {
        ...QUIET,
        security: { auth: { selectedType: "openai" } },
      },
    }),
    env: ({ model }) => ({
      OPENAI_BASE_URL: `${model}/v1`,
      OPENAI_API_KEY: "none",
      OPENAI_MODEL: "qwen3-vl-plus",
    }),
    runs: () => [["--yolo", "-p", "go"]],
    discovery: { name: "tool_search", arguments: { query: "delve" } },
    call: (call) => ({ name: "tool_call", arguments: named("mcp__delve__")(call) }),
  },
  Cline: {
    client: "cline",
    dialect: "chat",
    program: ".bin/cline",
    files: () => ({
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
