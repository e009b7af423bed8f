// The settings that `setup` adds to an entry. They come in groups, and an entry's own choice in a group stands.
import { spellingsOf } from "../config/settings.js";
import { envFileWords } from "./command.js";
import type { Launch } from "./entry.js";

type Env = Launch["env"];

export const PROXIES = [
  "SEARCH_PROXY_URL",
  "HTTPS_PROXY",
  "HTTP_PROXY",
  "ALL_PROXY",
  "SEARCH_SANDBOX_URL",
].flatMap(spellingsOf);
const AUDIENCE = ["SEARXNG_SERVER_URL", "SEARCH_SOURCES", "SEARCH_FALLBACKS"];
const TRUST = ["NODE_EXTRA_CA_CERTS", "NODE_USE_SYSTEM_CA", "NODE_OPTIONS"];
const EXCEPTIONS = spellingsOf("NO_PROXY");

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
    ...only([...(proxies.length > 0 ? EXCEPTIONS : []), ...TRUST, "SEARXNG_SERVER_URL"], trusting),
  };
}

export const hasAudience = ({ args, env }: Launch): boolean =>
  hasAny(AUDIENCE, env) || envFileWords(args).length > 0;

/** The environment wins over a file, so an entry that names one gets none of Delve's settings. */
export function withSettings(launch: Launch, offered: Env): Launch {
  const groups = envFileWords(launch.args).length > 0 ? [] : [PROXIES, AUDIENCE];
  const open = [...groups, ...TRUST.map((name) => [name])].filter((names) => !hasAny(names, launch.env));
  // The shell's exceptions would open a way around a proxy of the entry's own.
  if (open.includes(PROXIES) && !hasAny(EXCEPTIONS, launch.env)) open.push(EXCEPTIONS);
  return { ...launch, env: { ...launch.env, ...only(open.flat(), offered) } };
}

/** For the screen. A relay's address may hold a key in its query. */
export const masked = (value: string): string =>
  value.replace(/(^|\/\/)[^/]*@/, "$1…@").replace(/\?.+/, "?…");
