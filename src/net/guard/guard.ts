import { LRUCache } from "lru-cache";
import { type Endpoint, matchesRules, parseRule } from "../../config/address-rules.js";
import { Failure } from "../../contract/failure.js";
import { isFakeIp, isLocalHost, isPublicAddress, knownAddresses } from "./addresses.js";

/** Decides which addresses a request may reach. It does no I/O, and refuses with `private_address`. */
export interface Guard {
  /** Whether SEARCH_ALLOW_PRIVATE lists this very host. */
  isListed(target: Endpoint): boolean;
  /** Whether it is local, listed, or was lately found in a listed range. */
  isPrivate(target: Endpoint): boolean;
  /** For a host that a proxy or the relay will resolve: only its spelling can be judged. */
  checkSpelling(target: Endpoint): void;
  /** For a host that is resolved here: refuses at once if no answer could be allowed. */
  checkBeforeLookup(target: Endpoint): void;
  /** Those of the host's addresses that may be dialled. There is at least one. */
  permitted(target: Endpoint, addresses: string[]): string[];
}

const MAX_PRIVATE_NAMES = 1000;

const refusal = (host: string): Failure =>
  new Failure("private_address", `${host} is not on the public internet.`);

export function createGuard(allowPrivate: string[], acceptFakeIps: boolean): Guard {
  const rules = allowPrivate.flatMap((entry) => parseRule(entry) ?? []);
  const listsRanges = rules.some((rule) => "range" in rule);
  const privateNames = new LRUCache<string, true>({ max: MAX_PRIVATE_NAMES });
  const isListed = (target: Endpoint): boolean => matchesRules(rules, target);

  function checkSpelling({ host, port }: Endpoint): void {
    const spellings = [host, ...(knownAddresses(host) ?? [])];
    if (isLocalHost(host) && !spellings.some((host) => isListed({ host, port }))) throw refusal(host);
  }

  return {
    isListed,
    isPrivate: (target) => isLocalHost(target.host) || isListed(target) || privateNames.has(target.host),
    checkSpelling,
    checkBeforeLookup(target): void {
      // A local name may turn out to lie in a listed range.
      if (!listsRanges || knownAddresses(target.host)) checkSpelling(target);
    },
    permitted(target, addresses): string[] {
      if (isListed(target)) return addresses;
      const { host, port } = target;
      const isOpen = (address: string): boolean =>
        !isLocalHost(host) && (isPublicAddress(address) || (acceptFakeIps && isFakeIp(address)));
      const permitted = addresses.filter((address) => isOpen(address) || isListed({ host: address, port }));
      if (!permitted.every(isOpen)) privateNames.set(host, true);
      if (permitted.length > 0) return permitted;
      // The address stays unsaid: a caller of a hosted server could map its network with it.
      throw refusal(isLocalHost(host) ? host : `The address of ${host}`);
    },
  };
}
