import { Failure } from "../../contract/failure.js";
import { NEXT_STEPS } from "../../contract/generated/spec.js";
import type { Network } from "../../net/network.js";
import { isTracking } from "../../text/tracking.js";

/** Leads to the latest capture. */
const WAYBACK = "https://web.archive.org/web/2/";
/** A name that DNS does not know may be a dead site's, but just as well an intranet's. These come after the lookup. */
const HOST_IS_DOWN = /^(?:ECONN\w+|EPIPE|ETIMEDOUT|UND_ERR_SOCKET)$/;
/** A proxy may reach an intranet, and then only the name tells. */
const INTRANET_NAME = /(?:^|[.-])(?:intra(?:net)?|internal|int|corp|private|local|lan)[.-]/;
/** A session, a key, a UUID or a long run of letters and digits, as in a link that is itself the secret. */
const SECRET_IN_PATH = /[;=]|[\da-f]{8}(?:-[\da-f]{4}){3}|(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}|[a-z\d]{32}/i;

/** A failure with advice of its own, as one of the proxy's has, is about something else. */
const isDead = ({ code, status, nextStep, cause }: Failure): boolean =>
  nextStep === NEXT_STEPS[code] && (status === 404 || status === 410 || HOST_IS_DOWN.test(String(cause)));

/** A query may hold a token. It cannot be cut off either, since the rest may name another page. */
const looksPublic = ({ username, password, hostname, port, pathname, search }: URL): boolean =>
  !(username || password || port || INTRANET_NAME.test(hostname) || SECRET_IN_PATH.test(pathname)) &&
  search
    .slice(1)
    .split("&")
    .every((parameter) => !parameter || isTracking(parameter));

/** Offers the archive's address for a public page that is gone. Whoever follows it tells the archive that address. */
export function withArchive(failure: Failure, url: URL, network: Network): Failure {
  if (!isDead(failure) || !looksPublic(url) || network.isPrivate(url) || url.host === "web.archive.org")
    return failure;
  const { code, message, status } = failure;
  const check = status ? "Check the address." : failure.nextStep;
  return new Failure(code, message, {
    status,
    nextStep: `${check} If the page was public and is gone, the Wayback Machine may have a copy: ${WAYBACK}${url.origin}${url.pathname}`,
  });
}
