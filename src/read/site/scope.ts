// Scope "site": a question to a whole site, or with no query its map.

import { repositoryAt } from "../../backends/github/addresses.js";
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
import type { WholePage } from "../whole-page.js";
import type { Asked, LayOut } from "./answer.js";
import { askSite } from "./ask.js";
import { openSiteFiles } from "./crawl-policy.js";
import type { Context } from "./crawl-state.js";
import { MAX_SITES, QUESTION_LIMIT_MS } from "./limits.js";
import { mapSite } from "./map.js";
import { askRepository } from "./repository/ask.js";
import { mapRepository } from "./repository/map.js";
import { openRequests } from "./repository/requests.js";

interface SiteRead extends Pick<Context, "step"> {
  loader: Loader;
  call: Call & { signal: AbortSignal };
}

/** A website, or a repository on GitHub. */
interface Site {
  ask(asked: Asked): Promise<LayOut>;
  map(): Promise<WholePage>;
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
  const repository = repositoryAt(url);
  const inTime = <Value>(signal: AbortSignal, work: (site: Site) => Promise<Value>): Promise<Value> =>
    withSoftDeadline(url.host, QUESTION_LIMIT_MS, signal, ({ signal }) => {
      const common = { log, signal, step };
      if (repository) {
        const context = { ...common, requests: openRequests(repository.repository, loader, call, signal) };
        return work({
          ask: (asked) => askRepository(repository, asked, context, call.signal),
          map: () => mapRepository(repository, context),
        });
      }
      const context = { ...common, files: openSiteFiles(loader, call, signal) };
      return work({
        ask: (asked) => askSite(url, asked, context, call.signal),
        map: () => mapSite(url, context),
      });
    });

  if (query.trim()) {
    const layOut = await inTime(call.signal, (site) =>
      site.ask({ query, likelyWords: input.likely_words, maxChars, linkUrls }),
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

  const mapped = (signal: AbortSignal): Promise<WholePage> => inTime(signal, (site) => site.map());
  // A repository's map is made from its list, which is cached itself.
  const map = await (repository
    ? mapped(call.signal)
    : cache.maps(keyOf(call.caller, url.href), call.signal, mapped));
  const isStray = offset && map.markdown[offset - 1] !== "\n" && map.markdown[offset] !== "\n";
  const notes = notesIf(isStray && note("offsetInMap"), section && note("mapHasNoSections"));
  return {
    cut: (size) =>
      partOf({ ...pick, section: undefined }, { picks: [], max_chars: size }, { ...map, notes }, ""),
  };
}
