import type { JsonSchema } from "../contract/json-schema.js";

// The parts of DeepSeek Harness 0.1.0-rc.8 that the plugin uses. They are described here and not imported,
// because a second copy of the harness's packages in one process breaks its tool calls.

export type Dispose = () => unknown;

export interface ToolDefinition<Value = unknown> {
  name: string;
  description: string;
  /** Shown to the model. The harness does not check arguments against it. */
  parameters: JsonSchema;
  output: {
    schema: JsonSchema;
    render(args: unknown, value: Value): { type: "text"; text: string }[];
    /** Stored with the session, and handed to `presentResult` as `meta`. */
    presentationMeta?(args: unknown, value: Value): object;
  };
  /** The value must be plain JSON, with nothing undefined. Of a rejection, the model sees only the message. */
  execute(args: unknown, execution: { signal: AbortSignal }): Promise<Value>;
  isConcurrencySafe(): boolean;
  presentCall?(args: unknown): object;
  presentResult?(args: unknown, result: { isError: boolean; meta?: unknown }): object | undefined;
}

export interface WebSource {
  url: string;
  title: string;
  snippet: string;
  publishedAt?: string;
}

interface Provider {
  id: string;
  available(): boolean;
}

export interface SearchReply {
  sources: WebSource[];
  truncated: boolean;
  /** Text that is shown with the list. */
  content?: string;
}

export interface SearchProvider extends Provider {
  search(request: { query: string }, signal?: AbortSignal): Promise<SearchReply>;
}

export interface FetchReply {
  url: string;
  statusCode: number;
  body: { kind: "text"; content: string };
  truncated: boolean;
}

export interface FetchProvider extends Provider {
  fetch(request: { url: string }, signal?: AbortSignal): Promise<FetchReply>;
}

export interface Agent {
  id: string;
  ctx: Context;
}

/** Services that not every profile has. */
interface OptionalServices {
  agents: { list(): Agent[]; get(id: string): Agent | undefined };
  agentPresets: { composedPreset(agentContext: Context): string | undefined };
  launchEnvironment: { getFrom(name: string, layers: string[]): { value: string } | undefined };
}

/** What is registered through a context is removed with it. */
export interface Context {
  tools: {
    register(tool: ToolDefinition): Dispose;
    /** Hides inherited tools from the context's agent. */
    restrict(filter: { deny: string[] }): Dispose;
    /** The tool that a call would reach: the agent's own, else its preset's, else the profile's. */
    get(name: string, agent?: Agent): ToolDefinition | undefined;
  };
  web: {
    registerSearchProvider(provider: SearchProvider): Dispose;
    registerFetchProvider(provider: FetchProvider): Dispose;
  };
  logger: { warn(message: string): void };
  get<Name extends keyof OptionalServices>(name: Name): OptionalServices[Name] | undefined;
  on(event: "agent/created" | "agent/disposed", listener: (event: { agent: Agent }) => void): Dispose;
  on(event: "agent-preset/selected", listener: (agentId: string) => void): Dispose;
  /** Runs `start` now, and what it returns when the plugin is unloaded. */
  effect(start: () => Dispose): Dispose;
}
