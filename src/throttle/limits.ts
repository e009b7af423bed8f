export const SECOND_MS = 1000;
export const MINUTE_MS: number = 60 * SECOND_MS;
export const HOUR_MS: number = 60 * MINUTE_MS;
export const DAY_MS: number = 24 * HOUR_MS;

/** At most `requests` start in any `perMs`. */
export interface Quota {
  requests: number;
  perMs: number;
}

/** What a backend allows one address. Whoever names the same `id` shares its turns and its rest. */
export interface Limits {
  id: string;
  /** The backend's name in a sentence. */
  label: string;
  quotas: Quota[];
  concurrency?: number;
  /** The setting that raises the quotas, while it is not set. */
  raisedBy?: string;
}

export function inWords(ms: number): string {
  if (ms <= 90 * SECOND_MS) return `${Math.max(1, Math.ceil(ms / SECOND_MS))} s`;
  if (ms <= 2 * HOUR_MS) return `${Math.ceil(ms / MINUTE_MS)} min`;
  return `${Math.ceil(ms / HOUR_MS)} h`;
}

/** The next step when a backend's allowance is spent. */
export const waitAdvice = ({ raisedBy }: Limits, wait = "later"): string =>
  `Try again ${wait}, or use another source.${raisedBy ? ` Setting ${raisedBy} raises the limit.` : ""}`;
