import { setMaxListeners } from "node:events";
import type { Call } from "../../contract/call.js";
import { Failure } from "../../contract/failure.js";
import type { DelveSourcesInput, Page, PickObject } from "../../contract/generated/types.js";
import { createSharedWork } from "../../throttle/shared-work.js";
import { parseWebAddress } from "../address.js";
import { DEFAULT_MAX_CHARS, goodPage, identity } from "../page.js";
import type { WholePage } from "../reader.js";
import { askSite } from "./ask.js";
import { createFiles, type ReaderParts } from "./files.js";
import { MAX_SITES, QUESTION_LIMIT_MS } from "./limits.js";
import { mapSite } from "./map.js";
import type { Context } from "./site.js";

const MAPS_CACHE_BYTES = 4 * 1024 * 1024;
const UNUSED_NOTE =
  "A question to a site has no offset or section. To read on from a passage, pick its own url and offset, without scope.";
const STRAY_OFFSET_NOTE =
  "This is the site's map, and the offset is inside one of its lines. To read on from a passage, leave out scope.";

/** Reads a pick with scope "site". It gives the function that cuts the result to a size, or rejects with a Failure. */
export type SiteScope = (
  pick: PickObject,
  input: DelveSourcesInput,
  call: Call & { signal: AbortSignal },
  step: Context["step"],
) => Promise<(maxChars?: number) => Page>;

export function createSiteScope(parts: ReaderParts): SiteScope {
  const { config, log } = parts.gateway;
  const filesFor = createFiles(parts);
  // A map is kept whole, so that its offsets hold from one part to the next.
  const maps = createSharedWork<WholePage>({
    ttlMs: config.cacheSeconds * 1000,
    maxBytes: MAPS_CACHE_BYTES,
    sizeOf: ({ markdown }) => 1024 + markdown.length,
  });

  /** The work is told when its time is up, and is left to return what it has. */
  async function inTime<Value>(
    { host }: URL,
    call: Call & { signal: AbortSignal },
    step: Context["step"],
    work: (context: Context) => Promise<Value>,
  ): Promise<Value> {
    const clock = new AbortController();
    const late = new Failure("timeout", `${host} did not answer within ${QUESTION_LIMIT_MS / 1000} s.`);
    const timer = setTimeout(() => clock.abort(late), QUESTION_LIMIT_MS);
    const signal = AbortSignal.any([call.signal, clock.signal]);
    setMaxListeners(0, signal);
    try {
      const value = await work({ files: filesFor(call, signal), log, signal, step });
      call.signal.throwIfAborted();
      return value;
    } finally {
      clearTimeout(timer);
      // A page that is still on its way is no longer wanted.
      clock.abort(late);
    }
  }

  return async (pick, input, call, step) => {
    if (input.picks.length > MAX_SITES) {
      throw new Failure("invalid_input", `Scope "site" takes at most ${MAX_SITES} picks.`, {
        nextStep: "Pick each site once, by the folder that holds its pages.",
      });
    }
    const url = parseWebAddress(pick.url ?? "");
    url.hash = "";
    const { query = "", max_chars: maxChars = DEFAULT_MAX_CHARS, link_urls: linkUrls = true } = input;

    if (!query.trim()) {
      const map = await maps(JSON.stringify([call.caller, url.href]), call.signal, (signal) =>
        inTime(url, { ...call, signal }, step, (context) => mapSite(url, context)),
      );
      const isStray =
        pick.offset && map.markdown[pick.offset - 1] !== "\n" && map.markdown[pick.offset] !== "\n";
      const notes = [
        ...map.notes,
        ...(isStray ? [STRAY_OFFSET_NOTE] : []),
        ...(pick.section ? ["A map has no sections, so section was not used."] : []),
      ];
      const part = { ...pick, section: undefined };
      return (maxChars) => goodPage(part, { picks: [], max_chars: maxChars }, { ...map, notes }, "");
    }

    const asked = { query, maxChars, linkUrls };
    const layOut = await inTime(url, call, step, (context) => askSite(url, asked, context, call.signal));
    const unused = pick.offset || pick.section ? [UNUSED_NOTE] : [];
    return (size = maxChars) => {
      const { notes = [], ...answer } = layOut(size);
      return { ...identity(pick), ...answer, notes: [...notes, ...unused] };
    };
  };
}
