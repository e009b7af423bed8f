import type { FailureCode } from "../contract/generated/types.js";
import type { Quota } from "./limits.js";

/** A backend's latest refusal. It outlasts its rest, since a wall met again earns a longer one. */
export interface Rest {
  /** As `Date.now()` counts. */
  until: number;
  code: FailureCode;
  /** How many bot walls were met in a row. */
  walls: number;
}

/** Where turns and rests are counted. It holds numbers and codes, and never a query or an address. */
export interface ThrottleStore {
  /** How long until the turn of a request that has `ahead` others before it. */
  waitMs(id: string, quotas: Quota[], ahead: number): Promise<number>;
  /** Takes a turn and gives 0, or gives how long it is until one is free. Nothing can come between the two. */
  take(id: string, quotas: Quota[]): Promise<number>;
  /** Frees the latest turn, as a request never arrived. */
  giveBack(id: string): Promise<void>;
  rest(id: string): Promise<Rest | undefined>;
  setRest(id: string, rest: Rest): Promise<void>;
}

/** Each place in a window frees itself `perMs` after it was taken, and those who wait take them in turn. */
function waitAmong(starts: number[], quotas: Quota[], ahead: number): number {
  const waits = quotas.map(({ requests, perMs }) => {
    const takenAt = starts[starts.length - requests + (ahead % requests)] ?? -Infinity;
    return Math.max(0, takenAt + perMs - Date.now()) + Math.floor(ahead / requests) * perMs;
  });
  return Math.max(0, ...waits);
}

export function createMemoryStore(): ThrottleStore {
  /** When each backend's requests started, oldest first. */
  const starts = new Map<string, number[]>();
  const rests = new Map<string, Rest>();
  return {
    waitMs: async (id, quotas, ahead) => waitAmong(starts.get(id) ?? [], quotas, ahead),
    async take(id, quotas): Promise<number> {
      const taken = starts.get(id) ?? [];
      const waitMs = waitAmong(taken, quotas, 0);
      if (waitMs > 0) return waitMs;
      const forgottenAt = Date.now() - Math.max(0, ...quotas.map(({ perMs }) => perMs));
      while ((taken[0] ?? Infinity) <= forgottenAt) taken.shift();
      taken.push(Date.now());
      starts.set(id, taken);
      return 0;
    },
    giveBack: async (id) => void starts.get(id)?.pop(),
    rest: async (id) => rests.get(id),
    setRest: async (id, rest) => void rests.set(id, rest),
  };
}
