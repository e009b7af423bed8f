import { Failure } from "../../contract/failure.js";

/** What a site may take over one page. */
const PAGE_LIMIT_MS = 20_000;
/** With the time in Delve's own queues. Clients usually give up on a call after 60 s. */
export const CALL_LIMIT_MS = 50_000;

/** Whom a request is waiting for: Delve, or the site for its headers or its body. */
export type Wait = "delve" | "answer" | "download";

export interface PageClock {
  /** Aborts when the page is cancelled, or with a `timeout` that says whose fault it was. */
  signal: AbortSignal;
  /** Says what one of the page's requests waits for now, or with no `wait` that it has ended. */
  track(request: object, wait?: Wait): void;
  stop(): void;
}

const seconds = (ms: number): number => Math.round(ms / 1000);

export const busyFailure = (): Failure =>
  new Failure(
    "timeout",
    `Delve was busy with other pages, and did not finish this one within ${seconds(CALL_LIMIT_MS)} s.`,
    {
      nextStep: "Read it again, alone or with fewer pages.",
    },
  );

function slowFailure(host: string, isDownloading: boolean): Failure {
  if (!isDownloading)
    return new Failure("timeout", `${host} did not answer within ${seconds(PAGE_LIMIT_MS)} s.`);
  return new Failure(
    "timeout",
    `${host} answered, but the download was too slow to end within ${seconds(PAGE_LIMIT_MS)} s.`,
    {
      nextStep: "Try again later, or look for a smaller copy or one on another site.",
    },
  );
}

/** A page's own time runs only while a request of its waits for the site. */
export function startPageClock(host: string, cancelled: AbortSignal): PageClock {
  const controller = new AbortController();
  const waits = new Map<object, Wait>();
  const callLimit = setTimeout(() => controller.abort(busyFailure()), CALL_LIMIT_MS);
  let running: { since: number; limit: NodeJS.Timeout } | undefined;
  let leftMs = PAGE_LIMIT_MS;

  const cancel = (): void => controller.abort(cancelled.reason);
  cancelled.addEventListener("abort", cancel);
  const expire = (): void => controller.abort(slowFailure(host, [...waits.values()].includes("download")));

  return {
    signal: controller.signal,
    track(request, wait): void {
      if (wait) waits.set(request, wait);
      else waits.delete(request);
      const isSitesTurn = [...waits.values()].some((each) => each !== "delve");
      if (isSitesTurn) running ??= { since: Date.now(), limit: setTimeout(expire, leftMs) };
      else if (running) {
        clearTimeout(running.limit);
        leftMs -= Date.now() - running.since;
        running = undefined;
      }
    },
    stop(): void {
      cancelled.removeEventListener("abort", cancel);
      clearTimeout(callLimit);
      clearTimeout(running?.limit);
    },
  };
}
