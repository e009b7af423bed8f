import type { Settings, SourceId, ToolName } from "../contract/generated/types.js";

/** A server that the user named. */
export interface OwnServer {
  /** With no credentials and no trailing slash. */
  base: string;
  /** The value of the Authorization header, when the URL had `user:password@`. */
  authorization?: string;
}

export interface ProxySetting {
  url: URL;
  /** The setting that it came from, for messages. */
  variable: string;
}

export type LogLevel = NonNullable<Settings["SEARCH_LOG_LEVEL"]>;

/** The settings, checked and with their defaults. */
export interface Config {
  searxng?: OwnServer & { mode: "json" | "html"; method: "get" | "post" };
  nitterInstances: OwnServer[];
  perplexityKey?: string;
  braveKey?: string;
  githubToken?: string;
  /** Keys that only raise a quota. */
  quotaKeys: Partial<
    Record<"keenable" | "exa" | "parallel" | "tavily" | "openalex" | "stackexchange", string>
  >;
  reddit?: { clientId: string; clientSecret: string };
  tools: ToolName[];
  /** `tools` came from the word `all`, so a mode that cannot offer one of them may leave it out. */
  allTools: boolean;
  /** SEARCH_SOURCES and SEARCH_FALLBACKS, when they are set. `none` is an empty list. */
  sources?: SourceId[];
  fallbacks?: SourceId[];
  /** A canonical language tag, such as `de-DE`. */
  language?: string;
  contact?: string;
  userAgent?: string;
  /** By the scheme of the address that is asked for. */
  proxies: { http?: ProxySetting; https?: ProxySetting };
  noProxy: string[];
  /** The relay's address, to which the encoded target is appended. */
  relay?: string;
  allowPrivate: string[];
  extractor: NonNullable<Settings["SEARCH_EXTRACTOR"]>;
  /** `auto`, or the path of a program. Undefined when it is off. */
  browser?: string;
  respectRobots: boolean;
  timeoutMs: number;
  cacheSeconds: number;
  resultFormat: NonNullable<Settings["SEARCH_RESULT_FORMAT"]>;
  resultChars?: number;
  logLevel: LogLevel;
  authToken?: string;
  oauthIssuer?: string;
  oauthAudience?: string;
  oauthScopes: string[];
  publicUrl?: URL;
  callsPerMinute: number;
  concurrentCalls: number;
  redisUrl?: URL;
}
