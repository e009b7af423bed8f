import { Failure } from "../../contract/failure.js";

const HANG_UP = /^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/;
/** undici blames the length for any fault that it meets after Content-Length, even among the headers. */
const NOT_HTTP = /^(HPE_|HTTPParserError$|UND_ERR_RES_CONTENT_LENGTH_MISMATCH$)/;
const TRUST_STEP =
  "A company's proxy may be signing pages. If you trust the issuer, start Node 22.15 or later with --use-system-ca, as in NODE_OPTIONS, or name the issuer's certificate file in NODE_EXTRA_CA_CERTS.";
const CERTIFICATE_STEP = "Check the address and this machine's clock, or use another source or page.";

/** By error code, the first match winning: the rest of a sentence that begins with who failed, and a next step. */
const CAUSES: [code: RegExp, cause: string, nextStep?: string][] = [
  [/^(ENOTFOUND|ENODATA|EAI_NODATA|EAI_NONAME)$/, "was not found in DNS"],
  [/^EAI_/, "could not be looked up, as DNS is not answering"],
  [/^ECONNREFUSED$/, "refused the connection"],
  [/^(ENETUNREACH|EHOSTUNREACH|ENETDOWN|EHOSTDOWN|EADDRNOTAVAIL)$/, "has no route from this machine"],
  [/^ETIMEDOUT$/, "did not accept the connection in time"],
  [HANG_UP, "closed the connection without answering"],
  [/^UND_ERR_INFO$/, "dropped the request without answering"],
  [/^CERT_HAS_EXPIRED$/, "has a TLS certificate that has expired", CERTIFICATE_STEP],
  [/^CERT_NOT_YET_VALID$/, "has a TLS certificate that is not valid yet", CERTIFICATE_STEP],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, "has a TLS certificate for another name"],
  [/SELF_SIGNED/, "has a self-signed TLS certificate", TRUST_STEP],
  [/^UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)/, "has a TLS certificate from an unknown issuer", TRUST_STEP],
  [/^ERR_SSL_(WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG)$/, "does not speak TLS on this port"],
  [/CERT|^ERR_(SSL|TLS)_|^EPROTO$/, "failed the TLS handshake"],
];

/** Only the code of an error is ever quoted. Its message may hold a URL or a header. */
export function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return "unknown";
  return "code" in error && typeof error.code === "string" ? error.code : error.name;
}

export const errorWithCode = (code: string): Error => Object.assign(new Error(code), { code });

export const isHangUp = (error: unknown): boolean => HANG_UP.test(codeOf(error));

export const isHeaderOverflow = (error: unknown): boolean => /HEADERS?_OVERFLOW$/.test(codeOf(error));

/** Why no response came from the peer, which is a site, the proxy or the relay. */
export function connectionFailure(peer: { name: string; nextStep?: string }, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const code = codeOf(error);
  if (isHeaderOverflow(error)) {
    return new Failure("too_large", `${peer.name} sent headers that are too large.`, {
      nextStep: "Use another source or page.",
    });
  }
  if (NOT_HTTP.test(code)) {
    // From the proxy or the relay, this is a fault of the route and not of the page.
    return new Failure(
      peer.nextStep ? "unreachable" : "unparseable",
      `${peer.name} did not answer in valid HTTP.`,
      { nextStep: peer.nextStep },
    );
  }
  const [, cause = "could not be reached", nextStep = peer.nextStep] =
    CAUSES.find(([pattern]) => pattern.test(code)) ?? [];
  return new Failure("unreachable", `${peer.name} ${cause} (${code}).`, { nextStep, cause: code });
}
