import { hostOf } from "../../config/address-rules.js";
import { Failure } from "../../contract/failure.js";
import { NEXT_STEPS } from "../../contract/generated/spec.js";
import { isLocalHost } from "../../net/guard/addresses.js";

/** Leads to the latest capture. */
const WAYBACK = "https://web.archive.org/web/2/";

/** A failure with advice of its own, as one of the proxy's has, is about something else. */
const isDead = ({ code, status, nextStep }: Failure): boolean =>
  nextStep === NEXT_STEPS[code] && (status === 404 || status === 410 || code === "unreachable");

/** Offers the archive's address for a page that is gone. Asking the archive would tell it what is being read. */
export function withArchive(failure: Failure, url: URL): Failure {
  if (!isDead(failure) || isLocalHost(hostOf(url)) || url.host === "web.archive.org") return failure;
  const { code, message, status } = failure;
  const check = status ? "Check the address." : failure.nextStep;
  const copy = WAYBACK + url.origin + url.pathname + url.search;
  return new Failure(code, message, {
    status,
    nextStep: `${check} If the page is gone, the Wayback Machine may have a copy: ${copy}`,
  });
}
