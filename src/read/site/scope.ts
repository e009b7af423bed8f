// Scope "site": a question to a whole site, or with no query its map.

import type { Call } from "../../contract/call.js";
import { Failure } from "../../contract/failure.js";
import type { DelveSourcesInput, PickObject } from "../../contract/generated/types.js";
import { withSoftDeadline } from "../../net/deadline.js";
import { note, notesIf } from "../../notes/notes.js";
import { parseWebAddress } from "../address.js";
import { keyOf } from "../cache.js";
import type { Cutter } from "../cutter.js";
import type { Loader } from "../loader.js";
import { DEFAULT_MAX_CHARS, identity, type Part, partOf } from "../page.js";
import { askSite } from "./ask.js";
import { openSiteFiles } from "./crawl-policy.js";
import type { Context } from "./crawl-state.js";
import { MAX_SITES, QUESTION_LIMIT_MS } from "./limits.js";
import { mapSite } from "./map.js";

interface SiteRead extends Pick<Context, "step"> {
  loader: Loader;
  call: Call & { signal: AbortSignal };
}

export async function readSite(
  pick: PickObject,
  input: DelveSourcesInput,
  { loader, call, step }: SiteRead,
): Promise<Cutter> {
  if (input.picks.length > MAX_SITES) {
    throw new Failure("invalid_input", `Scope "site" takes at most ${MAX_SITES} picks.`, {
      nextStep: "Pick each site once, by the folder that holds its pages.",
    });
  }
  const { log, cache } = loader.services;
  const url = Object.assign(parseWebAddress(pick.url ?? ""), { hash: "" });
  const { offset, section } = pick;
  const { query = "", max_chars: maxChars = DEFAULT_MAX_CHARS, link_urls: linkUrls = true } = input;
  const inTime = <Value>(signal: AbortSignal, work: (context: Context) => Promise<Value>): Promise<Value> =>
    withSoftDeadline(url.host, QUESTION_LIMIT_MS, signal, ({ signal }) =>
      work({ files: openSiteFiles(loader, call, signal), log, signal, step }),
    );

  if (query.trim()) {
    const layOut = await inTime(call.signal, (context) =>
      askSite(url, { query, likelyWords: input.likely_words, maxChars, linkUrls }, context, call.signal),
    );
    return {
      cut(size = maxChars): Part {
        const answer = layOut(size);
        return {
          ...identity(pick),
          ...answer,
          notes: notesIf(...answer.notes, (offset || section) && note("questionHasNoParts")),
        };
      },
    };
  }

  const map = await cache.maps(keyOf(call.caller, url.href), call.signal, (signal) =>
    inTime(signal, (context) => mapSite(url, context)),
  );
  const isStray = offset && map.markdown[offset - 1] !== "\n" && map.markdown[offset] !== "\n";
  const notes = notesIf(isStray && note("offsetInMap"), section && note("mapHasNoSections"));
  return {
    cut: (size) =>
      partOf({ ...pick, section: undefined }, { picks: [], max_chars: size }, { ...map, notes }, ""),
  };
}
