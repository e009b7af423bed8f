import PQueue from "p-queue";
import type { Host } from "../host/host.js";
import { adviceFor } from "../parts/advice.js";
import { splitFragment } from "../parts/links.js";
import { messageOf } from "../parts/words.js";
import { type FetchedPart, fetchPart } from "./fetch-part.js";
import { hasChanged, startText, unreadOf, withPart } from "./page-text.js";
import { rangeAt } from "./ranges.js";
import type { PagePick, Reading, Target } from "./reading.js";

/** As many as one call of `delve_sources` may read. */
const PAGES_AT_ONCE = 20;

/** Every page that the person has delved into. */
export interface Shelf {
  /** In the order of their tabs: the latest picks first. */
  readings(): Reading[];
  /** The page being read, and then the others by how lately they were picked or looked at. */
  byRecency(): Reading[];
  turnTo(reading: Reading): void;
  /** Reads those that have not been read, and turns to the first new one. It ends when all have settled. */
  delve(picks: PagePick[]): Promise<Reading[]>;
  /** Moves to a place, reading it first if need be. It replaces an earlier request for the same page. */
  goTo(reading: Reading, target: Target, move?: Reading["move"]): Promise<void>;
  cancel(reading: Reading): void;
  /** Gives up the text of a page that has changed, and reads its new version. */
  reload(reading: Reading, target: Target): Promise<void>;
}

export function createShelf(host: Host, changed: () => void): Shelf {
  let readings: Reading[] = [];
  let recent: Reading[] = [];
  const queue = new PQueue({ concurrency: PAGES_AT_ONCE });

  function cancel(reading: Reading): void {
    reading.request?.controller.abort();
    reading.problem =
      reading.request && !reading.text ? { kind: "cancelled", target: reading.request.target } : undefined;
    reading.request = undefined;
  }

  async function goTo(reading: Reading, target: Target, move: Reading["move"] = "jump"): Promise<void> {
    cancel(reading);
    reading.problem = undefined;
    if ("offset" in target && reading.text && !rangeAt(unreadOf(reading.text), target.offset)) {
      Object.assign(reading, { place: target.offset, move });
      return changed();
    }
    const controller = new AbortController();
    const { signal } = controller;
    reading.request = { target, controller };
    changed();
    const read = (): Promise<FetchedPart> => fetchPart(host, reading.pick, target, signal);
    // The server has a page that was read before, so a further part need not wait for slow sites.
    const outcome = await (reading.text ? read() : queue.add(read, { signal })).then(
      (part) => outcomeOf(reading, target, part, move),
      (error): Partial<Reading> => ({ problem: { kind: "failed", target, cause: messageOf(error) } }),
    );
    if (signal.aborted) return;
    Object.assign(reading, outcome, { request: undefined });
    changed();
  }

  return {
    readings: () => readings,
    byRecency: () => recent,
    turnTo(reading): void {
      recent = [...new Set([reading, ...recent])];
      changed();
    },

    async delve(picks): Promise<Reading[]> {
      const targets = new Map<Reading, Target | undefined>();
      for (const pick of picks) {
        const { url, fragment } = splitFragment(pick.url);
        const known = [...readings, ...targets.keys()].find((reading) => reading.pick.url === url);
        const reading = known ?? { pick: { ...pick, url }, place: 0 };
        const start = reading.text || reading.request ? undefined : { offset: 0 };
        targets.set(reading, fragment ? { fragment } : pick.atPassage ? { query: pick.query } : start);
      }
      const picked = [...targets.keys()];
      recent = [...new Set([...picked.filter(({ text }) => !text), ...picked, ...recent])];
      readings = [...new Set([...picked, ...readings])];
      changed();
      await Promise.all([...targets].map(([reading, target]) => target && goTo(reading, target)));
      return picked;
    },

    goTo,
    cancel(reading): void {
      cancel(reading);
      changed();
    },

    reload(old, target): Promise<void> {
      const fresh: Reading = { pick: old.pick, place: 0 };
      const replace = (reading: Reading): Reading => (reading === old ? fresh : reading);
      readings = readings.map(replace);
      recent = recent.map(replace);
      return goTo(fresh, target);
    },
  };
}

/** What a reply changes in a reading. Text of another version is never mixed with what has been read. */
function outcomeOf(
  { text }: Reading,
  target: Target,
  part: FetchedPart,
  move: Reading["move"],
): Partial<Reading> {
  const { error, error_code, offset: place = 0 } = part.page;
  if (text && error_code === "invalid_input" && part.from) {
    // The offset is past the end: of a long PDF, whose length was not known, or of a page that has shrunk.
    if (text.length === Infinity) return { text: { ...text, length: part.from } };
    return { problem: { kind: "changed", target: { offset: 0 } } };
  }
  if (error) return { problem: { kind: "failed", target, cause: error, advice: adviceFor(error_code) } };
  if (text && hasChanged(text, part.page)) return { problem: { kind: "changed", target } };
  if (!part.isFound) return { text: text ?? startText(part), problem: { kind: "not-found", target } };
  return text
    ? { text: withPart(text, part), place, move }
    : { text: startText(part), place, move: place > 0 ? move : undefined };
}
