import { unescape as percentDecode } from "node:querystring";
import { TOOL_CONTRACTS } from "../contract/generated/spec.js";
import type { Settings, ToolName } from "../contract/generated/types.js";
import { checkAllowPrivate } from "./address-rules.js";
import type { Config, OwnServer, ProxySetting } from "./config.js";
import { languageTag } from "./language.js";
import { badSetting, badUrl, readSettings, type SettingsInput } from "./settings.js";

/** The first that is set counts. Unlike curl, http falls to HTTPS_PROXY, and does not go direct beside it. */
const PROXY_VARIABLES = {
  http: ["SEARCH_PROXY_URL", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"],
  https: ["SEARCH_PROXY_URL", "HTTPS_PROXY", "ALL_PROXY"],
} as const;
const HEADER_VARIABLES = [
  "PERPLEXITY_API_KEY",
  "BRAVE_API_KEY",
  "GITHUB_TOKEN",
  "KEENABLE_API_KEY",
  "EXA_API_KEY",
  "PARALLEL_API_KEY",
  "TAVILY_API_KEY",
  "OPENALEX_API_KEY",
  "STACKEXCHANGE_KEY",
  "SEARCH_CONTACT",
  "SEARCH_USER_AGENT",
  "SEARCH_AUTH_TOKEN",
] as const;

function parseUrl(name: string, value: string, schemes: string[] = ["http", "https"]): URL {
  const url = URL.parse(value);
  if (!url?.hostname || !schemes.includes(url.protocol.slice(0, -1))) {
    throw badUrl(name, schemes);
  }
  return url;
}

const withScheme = (value: string, scheme: string): string =>
  value.includes("://") ? value : `${scheme}://${value}`;

function parseOwnServer(name: string, value: string): OwnServer {
  const url = parseUrl(name, value);
  // People paste the address of the search page as often as that of the instance.
  const base = url.origin + url.pathname.replace(url.search ? /(\/search)?\/*$/ : /\/*$/, "");
  if (!url.username && !url.password) return { base };
  const login = Buffer.from(`${percentDecode(url.username)}:${percentDecode(url.password)}`);
  return { base, authorization: `Basic ${login.toString("base64")}` };
}

function parseProxy(settings: Settings, scheme: keyof Config["proxies"]): ProxySetting | undefined {
  for (const variable of PROXY_VARIABLES[scheme]) {
    const value = settings[variable];
    // curl reads a bare host:port as an HTTP proxy, and these variables are shared with it.
    if (value)
      return {
        variable,
        url: parseUrl(variable, withScheme(value, "http"), ["http", "https", "socks5", "socks5h"]),
      };
  }
  return undefined;
}

function parseRelay(value: string): string {
  const { href, pathname, search, hash } = parseUrl("SEARCH_SANDBOX_URL", value);
  // Appended to a bare origin, the target would become part of the host name.
  if (hash || (pathname === "/" && !search && !/[/?]$/.test(value))) {
    throw badSetting(
      "SEARCH_SANDBOX_URL",
      "must end where the encoded target goes, as in https://relay.example/?url=",
    );
  }
  return href;
}

function parseLanguage(value: string): string {
  const tag = languageTag(value);
  if (!tag) throw badSetting("SEARCH_LANGUAGE", "must be a language tag such as de or de-DE");
  return tag;
}

function parseBrowser(value: string): string | undefined {
  if (/^(off|false|no|none|0)$/i.test(value)) return undefined;
  return /^(auto|true|yes|on|1)$/i.test(value) ? "auto" : value;
}

/** Valkey's own schemes mean the same as those of Redis. */
function parseRedisUrl(value: string): URL {
  return parseUrl("SEARCH_REDIS_URL", withScheme(value, "redis").replace(/^valkey/i, "redis"), [
    "redis",
    "rediss",
  ]);
}

function parseReddit({
  REDDIT_CLIENT_ID: clientId,
  REDDIT_CLIENT_SECRET: clientSecret,
}: Settings): Config["reddit"] {
  if (clientId && clientSecret) return { clientId, clientSecret };
  if (clientId) throw badSetting("REDDIT_CLIENT_SECRET", "must be set along with REDDIT_CLIENT_ID");
  if (clientSecret) throw badSetting("REDDIT_CLIENT_ID", "must be set along with REDDIT_CLIENT_SECRET");
  return undefined;
}

function parseTools({ SEARCH_TOOLS: named, SEARXNG_SERVER_URL: searxng }: Settings): ToolName[] {
  const wanted = named ?? ["search", "delve_sources", ...(searxng ? ["search_web"] : [])];
  const all = Object.keys(TOOL_CONTRACTS) as ToolName[];
  return all.filter((name) => wanted.includes(name) || wanted.includes("all"));
}

/** Throws a Failure whose message is one line that names the variable at fault. */
export function parseConfig(input: SettingsInput): Config {
  const settings = readSettings(input);
  // readSettings filled in every setting that has a default.
  const filled = settings as Required<Settings>;
  const optional = <Value>(value: string | undefined, parse: (value: string) => Value): Value | undefined =>
    value === undefined ? undefined : parse(value);

  for (const name of HEADER_VARIABLES) {
    if (/[^ -~]/.test(settings[name] ?? ""))
      throw badSetting(name, "must be one line of ASCII, as it is sent in a header");
  }
  const searxng = optional(settings.SEARXNG_SERVER_URL, (value) => ({
    ...parseOwnServer("SEARXNG_SERVER_URL", value),
    mode: filled.SEARXNG_MODE,
    method: filled.SEARXNG_METHOD,
  }));
  const fallbacks = settings.SEARCH_FALLBACKS?.filter((id) => id !== "none");
  if (fallbacks?.length && settings.SEARCH_FALLBACKS?.includes("none")) {
    throw badSetting("SEARCH_FALLBACKS", "must be either none or a list of engines");
  }
  if (settings.SEARCH_OAUTH_ISSUER) parseUrl("SEARCH_OAUTH_ISSUER", settings.SEARCH_OAUTH_ISSUER);
  checkAllowPrivate(settings.SEARCH_ALLOW_PRIVATE ?? []);

  return {
    searxng,
    nitterInstances: (settings.X_NITTER_INSTANCE ?? []).map((value) =>
      parseOwnServer("X_NITTER_INSTANCE", withScheme(value, "https")),
    ),
    perplexityKey: settings.PERPLEXITY_API_KEY,
    braveKey: settings.BRAVE_API_KEY,
    githubToken: settings.GITHUB_TOKEN,
    quotaKeys: {
      keenable: settings.KEENABLE_API_KEY,
      exa: settings.EXA_API_KEY,
      parallel: settings.PARALLEL_API_KEY,
      tavily: settings.TAVILY_API_KEY,
      openalex: settings.OPENALEX_API_KEY,
      stackexchange: settings.STACKEXCHANGE_KEY,
    },
    reddit: parseReddit(settings),
    tools: parseTools(settings),
    allTools: settings.SEARCH_TOOLS?.includes("all") ?? false,
    sources: settings.SEARCH_SOURCES,
    fallbacks,
    language: optional(settings.SEARCH_LANGUAGE, parseLanguage),
    contact: settings.SEARCH_CONTACT,
    userAgent: settings.SEARCH_USER_AGENT,
    proxies: { http: parseProxy(settings, "http"), https: parseProxy(settings, "https") },
    noProxy: settings.NO_PROXY ?? [],
    relay: optional(settings.SEARCH_SANDBOX_URL, parseRelay),
    allowPrivate: settings.SEARCH_ALLOW_PRIVATE ?? [],
    extractor: filled.SEARCH_EXTRACTOR,
    browser: parseBrowser(filled.SEARCH_BROWSER),
    respectRobots: filled.SEARCH_RESPECT_ROBOTS,
    timeoutMs: filled.SEARCH_TIMEOUT_MS,
    cacheSeconds: filled.SEARCH_CACHE_SECONDS,
    resultFormat: filled.SEARCH_RESULT_FORMAT,
    resultChars: settings.SEARCH_RESULT_CHARS,
    logLevel: filled.SEARCH_LOG_LEVEL,
    authToken: settings.SEARCH_AUTH_TOKEN,
    // Kept as typed: a token's issuer is compared letter for letter.
    oauthIssuer: settings.SEARCH_OAUTH_ISSUER,
    oauthAudience: settings.SEARCH_OAUTH_AUDIENCE,
    oauthScopes: settings.SEARCH_OAUTH_SCOPES ?? [],
    publicUrl: optional(settings.SEARCH_PUBLIC_URL, (value) => parseUrl("SEARCH_PUBLIC_URL", value)),
    callsPerMinute: filled.SEARCH_CALLS_PER_MINUTE,
    concurrentCalls: filled.SEARCH_CONCURRENT_CALLS,
    redisUrl: optional(settings.SEARCH_REDIS_URL, parseRedisUrl),
  };
}
