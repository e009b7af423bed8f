import type { Config } from "../../config/config.js";
import { badSetting } from "../../config/settings.js";
import { Failure } from "../../contract/failure.js";
import { isLoopback, parseHostAddress } from "./address.js";

export const MCP_PATH = "/mcp";
const DEFAULT_HOST = "127.0.0.1";
const DEFAULT_PORT = 3000;

export const WEB_FETCH_REFUSAL = new Failure(
  "not_configured",
  "web_fetch is not offered over HTTP, since the files that it saves would be out of the caller's reach.",
  { nextStep: "Read pages with delve_sources, and leave web_fetch out of SEARCH_TOOLS." },
);

export interface ServeOptions {
  host?: string;
  /** 0 takes any free port. */
  port?: number;
  /** Every request comes through a gateway, which authenticates it and names its sender in X-Forwarded-For. */
  behindGateway?: boolean;
}

export interface OAuthSettings {
  issuer: string;
  /** The public address of /mcp. */
  resource: URL;
  /** A token's audience, if it is not that address. */
  audience?: string;
  scopes: string[];
}

/** The settings and flags of a server, found to be safe together. */
export interface Plan extends Required<ServeOptions> {
  config: Config;
  oauth?: OAuthSettings;
}

function resourceOf({ origin, pathname }: URL): URL {
  return new URL(origin + (pathname.replace(/\/$/, "") || MCP_PATH));
}

function planOAuth(config: Config): Plan["oauth"] {
  const { oauthIssuer: issuer, oauthAudience: audience, oauthScopes: scopes, publicUrl } = config;
  if (!issuer) {
    if (scopes.length > 0 || audience)
      throw badSetting(
        "SEARCH_OAUTH_ISSUER",
        `must be set along with SEARCH_OAUTH_${audience ? "AUDIENCE" : "SCOPES"}`,
      );
    return undefined;
  }
  if (!publicUrl) throw badSetting("SEARCH_PUBLIC_URL", "must be set along with SEARCH_OAUTH_ISSUER");
  const { protocol, hostname, username, password, search, hash } = new URL(issuer);
  if (protocol !== "https:" && !isLoopback(hostname)) {
    throw badSetting("SEARCH_OAUTH_ISSUER", "must start with https://, as the signing keys come from it");
  }
  if (username || password || search || hash) {
    throw badSetting("SEARCH_OAUTH_ISSUER", "must have no login, query or fragment, as callers are told it");
  }
  if (scopes.some((scope) => /[^!-~]|["\\]/.test(scope))) {
    throw badSetting("SEARCH_OAUTH_SCOPES", "must be ASCII, with no quote or backslash");
  }
  // An ID token has the same audience, and differs only in having no scope.
  if (audience && scopes.length === 0)
    throw badSetting("SEARCH_OAUTH_SCOPES", "must be set along with SEARCH_OAUTH_AUDIENCE");
  return { issuer, resource: resourceOf(publicUrl), audience, scopes };
}

function checkIsPrivate(host: string, { publicUrl }: Config): void {
  const nextStep =
    "Set SEARCH_AUTH_TOKEN or SEARCH_OAUTH_ISSUER, or pass --behind-gateway if a gateway in front authenticates callers.";
  if (!isLoopback(host)) {
    throw new Failure("not_configured", `Listening on ${host} needs authentication.`, { nextStep });
  }
  if (publicUrl) {
    throw new Failure("not_configured", "A server with a SEARCH_PUBLIC_URL needs authentication.", {
      nextStep,
    });
  }
}

/** Throws a Failure of one line when the server would be open to strangers, or could not work. */
export function planServer(config: Config, options: ServeOptions): Plan {
  const { port = DEFAULT_PORT, behindGateway = false } = options;
  // Node would take an empty host to mean every address.
  const typedHost = options.host?.trim().toLowerCase() || DEFAULT_HOST;
  const host = parseHostAddress(typedHost)?.toString() ?? typedHost;
  if (!parseHostAddress(host) && /[:/]/.test(host)) {
    throw new Failure("invalid_input", "--host must be a name or an address, with no scheme or port.", {
      nextStep: "Give the port with --port.",
    });
  }
  const oauth = planOAuth(config);
  if (!oauth && !config.authToken && !behindGateway) checkIsPrivate(host, config);
  if (config.tools.includes("web_fetch") && !config.allTools) throw WEB_FETCH_REFUSAL;
  const tools = config.tools.filter((name) => name !== "web_fetch");
  return { host, port, behindGateway, oauth, config: { ...config, tools } };
}
