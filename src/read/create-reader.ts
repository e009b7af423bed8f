// A read from its start to its end: admit it, load each pick, cut its part, and fit the parts into one result.

import type { Gateway } from "../backends/gateway.js";
import { reported } from "../config/log.js";
import { type Call, UNTRUSTED_NOTICE } from "../contract/call.js";
import { BUSY, Failure } from "../contract/failure.js";
import type { DelveSourcesInput, DelveSourcesOutput, Page, PickObject } from "../contract/generated/types.js";
import { withSoftDeadline } from "../net/deadline.js";
import { note, notesIf, worded } from "../notes/notes.js";
import { withNotes } from "../notes/page-notes.js";
import { PICKER_ID } from "../text/picker-marks.js";
import { fragmentOf, parseWebAddress } from "./address.js";
import { withContents } from "./contents.js";
import { type Cutter, cutterFor, wholeText } from "./cutter.js";
import { type Draft, shareFairly } from "./fair-share.js";
import { pickPolicy } from "./fetch/policy.js";
import { createLoader } from "./loader.js";
import { bare, failedPage } from "./page.js";
import { type Illustrated, PICTURE_NOTES_CHARS, withPictures } from "./pictures.js";
import { createProgress, type PickProgress } from "./progress.js";
import type { Reader, ReadOptions, WholeText } from "./reader.js";
import { MAX_REQUESTS } from "./site/limits.js";
import { inOwnTurn } from "./workers/turns.js";

/** With the time in Delve's own queues. Clients usually give up on a call after 60 s. */
const CALL_LIMIT_MS = 50_000;

const busy = (): Failure =>
  new Failure(
    "timeout",
    `Delve was busy with other pages, and did not finish this one within ${CALL_LIMIT_MS / 1000} s.`,
    {
      nextStep: "Read it again, alone or with fewer pages.",
      cause: BUSY,
    },
  );

/** A call that has been admitted. `signal` aborts when `cancel` does, and when its time is up. */
type Admitted = Call & ReadOptions & { signal: AbortSignal; cancel?: AbortSignal };

export function createReader(gateway: Gateway): Reader {
  const { config, log } = gateway;
  const loader = createLoader(gateway);
  const { services } = loader;

  async function open(
    pick: PickObject,
    input: DelveSourcesInput,
    call: Admitted,
    progress: PickProgress,
  ): Promise<Cutter> {
    const { signal, caller, local } = call;
    if (input.scope === "site") {
      const { readSite } = await import("./site/scope.js");
      return readSite(pick, input, { loader, call, step: progress.step });
    }
    const document = local?.get(pick.url ?? "");
    const from = document ? { ...document, mediaType: "" } : parseWebAddress(pick.url ?? "");
    const policy = pickPolicy(config, caller);
    const whole = await loader.load(from, policy, signal, input.scope);
    const fragment = from instanceof URL ? fragmentOf(from, whole.finalUrl) : "";
    return cutterFor(pick, input, whole, fragment, { services, policy, signal });
  }

  async function readPick(
    pick: PickObject,
    input: DelveSourcesInput,
    call: Admitted,
    progress: PickProgress,
  ): Promise<Draft & Illustrated> {
    const audience = pick.id === PICKER_ID ? "person" : "model";
    try {
      const { cut, illustrate, headings } = await open(pick, input, call, progress);
      const recut = (maxChars?: number, isBare = false): Page => {
        const { notes, ...page } = isBare ? bare(cut(maxChars)) : cut(maxChars);
        const told = notes.filter(({ code }) => !call.omitNotes?.includes(code));
        const needsContents = audience === "person" && headings && page.revision && !input.query;
        return withNotes(needsContents ? withContents(page, headings()) : page, told, audience);
      };
      const page = await inOwnTurn(() => recut(input.max_chars), call.signal);
      // `cut` holds on to the whole page, so it is kept only where it may be needed.
      return {
        page,
        audience,
        illustrate,
        reserve: illustrate ? PICTURE_NOTES_CHARS : 0,
        ...(call.limit && { recut }),
      };
    } catch (error) {
      call.cancel?.throwIfAborted();
      const failure = reported(error, log);
      log("debug", "page_failed", { code: failure.code });
      return { page: failedPage(pick, failure), audience, reserve: 0 };
    }
  }

  async function readPicks(input: DelveSourcesInput, call: Admitted): Promise<DelveSourcesOutput> {
    const nextProgress = createProgress(call, input.picks.length, input.scope === "site" ? MAX_REQUESTS : 1);
    const drafts = await Promise.all(
      input.picks.map(async (given) => {
        const progress = nextProgress();
        const pick = typeof given === "string" ? { url: given } : given;
        const { query = input.query, likely_words = input.likely_words } = pick;
        const draft = await readPick(pick, { ...input, query, likely_words }, call, progress);
        progress.end(`${draft.page.error ? "Could not read" : "Read"} ${draft.page.title}`);
        return draft;
      }),
    );
    const { limit, delivery } = call;
    const shared = limit ? shareFairly(drafts, limit) : drafts;
    const pages = await withPictures(shared, delivery?.showsPictures ?? true);
    const notes = notesIf(
      shared.length < drafts.length && note("picksLeftOut", shared.length, drafts.length),
      limit?.isStrict &&
        shared.some(({ page }, at) => page.content !== drafts[at]?.page.content) &&
        note("loweredMaxChars"),
    );
    return {
      mode: "delve",
      count: pages.length,
      pages,
      ...(notes.length > 0 && { notes: worded(notes) }),
      notice: UNTRUSTED_NOTICE,
    };
  }

  return {
    async read(input, call, options): Promise<DelveSourcesOutput> {
      // No host waits for the command line, which reads a PDF to its end.
      const limitMs = input.max_chars === Number.MAX_SAFE_INTEGER ? Infinity : CALL_LIMIT_MS;
      return withSoftDeadline(busy, limitMs, call.signal, ({ signal }) =>
        readPicks(input, { ...call, ...options, signal, cancel: call.signal }),
      );
    },
    async readWhole(url, call): Promise<WholeText> {
      const policy = pickPolicy(config, call.caller);
      try {
        const { routeNotes, notes, ...page } = await withSoftDeadline(
          busy,
          CALL_LIMIT_MS,
          call.signal,
          async ({ signal }) =>
            wholeText(await loader.load(parseWebAddress(url), policy, signal), { services, policy, signal }),
        );
        return { ...page, notes: worded([...routeNotes, ...notes]) };
      } catch (error) {
        call.signal?.throwIfAborted();
        throw reported(error, log);
      }
    },
    backlogMs: () => Math.max(services.scheduler.backlogMs(), services.budget.backlogMs()),
    close: loader.close,
  };
}
