import { isTracking } from "./tracking.js";

/** What is known of one service's addresses. */
export interface Addresses {
  /** The usual name of a host of this service, given without `www.`. Undefined for any other host. */
  hostOf(hostname: string): string | undefined;
  /** What names the page, where the rest of its address is decoration. The path has no final slash. */
  pageOf?(path: string): string | undefined;
}

/** A fragment that a script treats as a path, so that it names a different page. */
const ROUTE = /^#(?:!\/?|\/)[^/]/;

/** Gives each character one spelling. Bytes stay escaped, since old sites do not use UTF-8, and so does any syntax. */
function withPlainEscapes(text: string, plain: RegExp): string {
  return text.replace(/%[\da-f]{2}/gi, (escaped) => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return plain.test(character) ? character : escaped.toUpperCase();
  });
}

const nameOf = (parameter: string): string => parameter.split("=", 1)[0] ?? "";

/** Sorted by name only, because the order of a repeated parameter's values can matter. */
function queryKey(search: string): string {
  return withPlainEscapes(search.slice(1).replaceAll("+", " "), /[\w .~!'()*,:@/-]/)
    .split("&")
    .filter((parameter) => parameter && !isTracking(parameter))
    .sort((one, other) => Number(nameOf(one) > nameOf(other)) - Number(nameOf(one) < nameOf(other)))
    .join("&");
}

const bareHost = (hostname: string): string => hostname.replace(/\.$/, "").replace(/^www\.(?=.*\.)/, "");

/** The usual name of the address's host, if it is one of this service's. */
export const serviceHost = (service: Addresses, { hostname, port }: URL): string | undefined =>
  port ? undefined : service.hostOf(bareHost(hostname));

/** One spelling of an address, by the general rules and those of the service that it belongs to. */
export function keyAmong(services: Addresses[], url: string): string {
  if (!URL.canParse(url)) return url.trim();
  const { protocol, hostname, port, pathname, search, hash, href } = new URL(url);
  if (protocol !== "http:" && protocol !== "https:") return href;

  const name = bareHost(hostname);
  const service = services.find(({ hostOf }) => hostOf(name));
  const host = (service?.hostOf(name) ?? name) + (port && `:${port}`);
  const path = withPlainEscapes(pathname, /[\w.~!'()*+,:@-]/).replace(/\/$/, "");
  const page = port ? undefined : service?.pageOf?.(path);
  return page ? `${host} ${page}` : `${host}${path}?${queryKey(search)}${ROUTE.test(hash) ? hash : ""}`;
}
