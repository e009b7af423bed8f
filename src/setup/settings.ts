// The settings that `setup` adds to an entry. They come in groups, and an entry's own choice in a group stands.
import { layered, spellingsOf } from "../config/settings.js";
import { envFileWords } from "./command.js";
import type { Launch } from "./entry.js";

type Env = Launch["env"];

/** These carry https. With HTTP_PROXY alone, it goes direct. */
const ROUTES = ["SEARCH_PROXY_URL", "HTTPS_PROXY", "ALL_PROXY", "SEARCH_SANDBOX_URL"].flatMap(spellingsOf);
export const PROXIES = [...ROUTES, ...spellingsOf("HTTP_PROXY")];
const AUDIENCE = ["SEARXNG_SERVER_URL", "SEARCH_SOURCES", "SEARCH_FALLBACKS"];
const TRUST = ["NODE_EXTRA_CA_CERTS", "NODE_USE_SYSTEM_CA", "NODE_OPTIONS"];
const EXCEPTIONS = spellingsOf("NO_PROXY");

const A_COMPANY = /keenable|exa\b|parallel|tavily/i;
export const COMPANIES: Env = { SEARCH_FALLBACKS: "keenable,exa,parallel,tavily,mwmbl" };

const only = (names: string[], env: NodeJS.ProcessEnv): Env =>
  Object.fromEntries(
    Object.entries(env).filter(([name, value]) => names.includes(name) && value?.trim()),
  ) as Env;

export const hasAny = (names: string[], env: Env): boolean => Object.keys(only(names, env)).length > 0;

/** What of the shell keeps requests and queries on the way that the user chose. Clients pass on none of it. */
export function fromShell(env: NodeJS.ProcessEnv): Env {
  // Some clients would take a password's $ for the start of a variable.
  const proxies = Object.entries(only(PROXIES, env)).map(([name, url]) => [
    name,
    url.replace(/\$(?=.*@)/g, "%24"),
  ]);
  const trusting = { ...env, NODE_OPTIONS: env.NODE_OPTIONS?.match(/--use-system-ca\b/)?.[0] };
  return {
    ...Object.fromEntries(proxies),
    ...only([...(proxies.length > 0 ? EXCEPTIONS : []), ...TRUST, ...AUDIENCE], trusting),
  };
}

export const hasAudience = ({ args, env }: Launch): boolean =>
  hasAny(AUDIENCE, env) || envFileWords(args).length > 0;

/** What may be written with no one's consent. */
export const withoutCompanies = (env: Env): Env =>
  Object.fromEntries(
    Object.entries(env).filter(
      ([name, value]) => !/^SEARCH_(?:SOURCES|FALLBACKS)$/.test(name) || !A_COMPANY.test(value),
    ),
  );

export const goesDirect = ({ env }: Launch): boolean => !hasAny(ROUTES, env);

/** The environment wins over a file, so an entry that names one gets none of Delve's settings. */
export function withSettings(launch: Launch, offered: Env): Launch {
  const isOpen = envFileWords(launch.args).length === 0;
  const names = [
    ...(isOpen && goesDirect(launch) ? PROXIES : []),
    // The shell's exceptions would open a way around a proxy of the entry's own.
    ...(isOpen && !hasAny(PROXIES, launch.env) ? EXCEPTIONS : []),
    ...(hasAudience(launch) ? [] : AUDIENCE),
    ...TRUST,
  ];
  const added = layered(only(names, offered), only(Object.keys(launch.env), launch.env));
  return { ...launch, env: { ...launch.env, ...added } };
}

/** For the screen. A relay's address may hold a key in its query. */
export const masked = (value: string): string =>
  value.replace(/(^|\/\/)[^/]*@/, "$1…@").replace(/\?.+/, "?…");
