/** A request that is turned away before it reaches a tool. */
export interface Refusal {
  status: number;
  /** One word for the log. */
  reason: string;
  /** What happened and what to do next, for the caller. */
  message: string;
  headers?: Record<string, string>;
  rpcCode?: number;
}

export function retryAfter(waitMs: number): Record<string, string> {
  return { "Retry-After": String(Math.max(1, Math.ceil(waitMs / 1000))) };
}
