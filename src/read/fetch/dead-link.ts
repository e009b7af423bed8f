import type { Failure } from "../../contract/failure.js";
import type { Network } from "../../net/network.js";
import { isTracking } from "../../text/tracking.js";

/** Leads to the latest capture. */
const WAYBACK = "https://web.archive.org/web/2/";
/** A name that DNS does not know may be a dead site's, but just as well an intranet's. These come after the lookup. */
const HOST_IS_DOWN = /^(?:ECONN\w+|EPIPE|ETIMEDOUT|UND_ERR_SOCKET)$/;
/** A proxy may reach an intranet, and then only the name tells. */
const INTRANET_NAME =
  /(?:^|[.-])(?:intra(?:net)?|internal|int|corp|private|local|lan)[.-]|\.(?:ts\.net|onion)$/;
/** A session, a key, an email address, a UUID, or more letters and digits in a row than a word has. */
const SECRET = /[;=@]|%40|[\da-f]{8}(?:-[\da-f]{4}){3}|[a-z\d]{28}/i;
const CHANGE_OF_KIND = /[a-z](?=[A-Z\d])|[A-Z](?=\d|[A-Z][a-z])|\d(?=[a-zA-Z])/g;

/** Random text changes between small letters, capitals and digits far more often than a title does. */
const holdsToken = (address: string): boolean =>
  SECRET.test(address) ||
  (address.match(/(?<!%)[\w-]{12,}/g) ?? []).some(
    (run) => (run.match(CHANGE_OF_KIND)?.length ?? 0) >= Math.max(2, run.length / 8),
  );

/** A failure with advice of its own, as one of the proxy's has, is about something else. */
const isDead = ({ status, advice, cause }: Failure): boolean =>
  !advice && (status === 404 || status === 410 || HOST_IS_DOWN.test(String(cause)));

/** A query may hold a token. It cannot be cut off either, since the rest may name another page. */
const looksPublic = ({ username, password, hostname, port, pathname, search }: URL): boolean =>
  !(username || password || port || INTRANET_NAME.test(hostname) || holdsToken(hostname + pathname)) &&
  search
    .slice(1)
    .split("&")
    .every((parameter) => !parameter || isTracking(parameter));

/** Offers the archive's address for a public page that is gone. Whoever follows it tells the archive that address. */
export function withArchive(failure: Failure, url: URL, network: Network): Failure {
  if (!isDead(failure) || !looksPublic(url) || network.isPrivate(url) || url.host === "web.archive.org")
    return failure;
  const check = failure.status ? "Check the address." : failure.nextStep;
  return failure.reworded({
    nextStep: `${check} If the page was public and is gone, the Wayback Machine may have a copy: ${WAYBACK}${url.origin}${url.pathname}`,
  });
}
