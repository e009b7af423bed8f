import { vi } from "vitest";
import { createAuthority, type Identity } from "./certificates.js";

// Certificates are checked as ever, against the test's authority. NODE_EXTRA_CA_CERTS is read only at start-up.
const trusted = vi.hoisted((): { ca?: Buffer } => ({}));
vi.mock("node:tls", async (original) => {
  const tls = await original<typeof import("node:tls")>();
  return { ...tls, createSecureContext: () => tls.createSecureContext(trusted) };
});

/** An identity that networks in this process trust. Call it once in a test file, before any request. */
export async function trustedIdentity(names: string[]): Promise<Identity> {
  const authority = await createAuthority();
  trusted.ca = authority.identity.cert;
  return authority.issue(names).finally(authority.remove);
}
