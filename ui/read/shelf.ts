import PQueue from "p-queue";
import type { Heading } from "../../src/contract/generated/types.js";
import type { Host } from "../host/host.js";
import { adviceFor } from "../parts/advice.js";
import { splitFragment } from "../parts/links.js";
import { messageOf } from "../parts/words.js";
import { type FetchedPart, fetchPart } from "./fetch-part.js";
import { withFigures } from "./figures.js";
import { hasChanged, type PageText, startText, unreadOf, withPart } from "./page-text.js";
import { rangeAt } from "./ranges.js";
import { isAt, type PagePick, type Reading, type Target } from "./reading.js";

/** As many as one call of `delve_sources` may read. */
const PAGES_AT_ONCE = 20;
const START = { offset: 0 };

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
  /** Reads a page that has changed from its start, keeps the old text, and finds the target again. */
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

  function replace(old: Reading, next: Reading): void {
    const replaced = (all: Reading[]): Reading[] => [
      ...new Set(all.map((one) => (one === old ? next : one))),
    ];
    [readings, recent] = [replaced(readings), replaced(recent)];
  }

  /** A call that fails gives a part with an error, and one that is cancelled gives nothing. */
  async function request(reading: Reading, target: Target): Promise<FetchedPart | undefined> {
    reading.request?.controller.abort();
    const controller = new AbortController();
    const { signal } = controller;
    Object.assign(reading, { request: { target, controller }, problem: undefined });
    changed();
    const read = (): Promise<FetchedPart> => fetchPart(host, reading.pick, target, signal);
    // The server has a page that was read before, so a further part need not wait for slow sites.
    const part = await (reading.text ? read() : queue.add(read, { signal })).catch((error) => ({
      page: { ...reading.pick, id: "", source: "", content: "", error: messageOf(error) },
      pictures: [],
      isFound: false,
    }));
    if (signal.aborted) return undefined;
    reading.request = undefined;
    return part;
  }

  async function goTo(reading: Reading, target: Target, move: Reading["move"] = "jump"): Promise<void> {
    if ("offset" in target && reading.text && !rangeAt(unreadOf(reading.text), target.offset)) {
      cancel(reading);
      Object.assign(reading, { place: target.offset, move });
      return changed();
    }
    const part = await request(reading, target);
    if (!part) return;
    const twin = reading.text ? undefined : readings.find(({ text }) => text && isPartOf(text, part));
    if (twin) {
      twin.aliases = [...(twin.aliases ?? []), reading.pick.url];
      replace(reading, twin);
    }
    // A second way to a page's start does not move whoever is reading it.
    if (!twin || !("offset" in target))
      Object.assign(twin ?? reading, outcomeOf(twin ?? reading, target, part, move));
    changed();
  }

  async function reload(old: Reading, target: Target): Promise<void> {
    const { text: oldText, outdated = [] } = old;
    const part = oldText && (await request(old, START));
    if (!part) return;
    if (part.page.error) {
      old.problem = { kind: "changed", target, cause: part.page.error };
      return changed();
    }
    // It is another reading, as the host has accepted none of its text.
    const fresh = { ...old, text: startText(part), outdated: [...outdated, oldText], place: 0 };
    replace(old, fresh);
    await goTo(fresh, sameTargetIn(fresh.text, target, oldText));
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
        const known = [...readings, ...targets.keys()].find((reading) => isAt(reading, url));
        const reading = known ?? { pick: { ...pick, url }, place: 0 };
        const start = reading.text || reading.request ? undefined : START;
        targets.set(reading, fragment ? { fragment } : pick.atPassage ? { query: pick.query } : start);
      }
      const picked = [...targets.keys()];
      recent = [...new Set([...picked.filter(({ text }) => !text), ...picked, ...recent])];
      readings = [...new Set([...picked, ...readings])];
      changed();
      await Promise.all([...targets].map(([reading, target]) => target && goTo(reading, target)));
      return readings.filter((reading) => picks.some(({ url }) => isAt(reading, url)));
    },

    goTo,
    cancel(reading): void {
      cancel(reading);
      changed();
    },
    reload,
  };
}

/** An offset means another place in a new version, so it is found again by the heading above it, such as the third "Example". */
function sameTargetIn(text: PageText, target: Target, old: PageText): Target {
  if ("fragment" in target || "query" in target) return target;
  const { offset } = "figure" in target ? target.figure : target;
  const title = old.outline.findLast((heading) => heading.offset <= offset)?.title;
  const namesakes = ({ outline }: PageText): Heading[] =>
    outline.filter((heading) => heading.title === title);
  const place = namesakes(old).findLastIndex((heading) => heading.offset <= offset);
  return {
    offset:
      namesakes(text)
        .slice(0, place + 1)
        .at(-1)?.offset ?? 0,
  };
}

/** Whether a pick of another address has ended at this page, as after a redirect. */
function isPartOf(text: PageText, { page }: FetchedPart): boolean {
  const [known, reached] = [text.page, page].map(
    ({ final_url }) => final_url && splitFragment(final_url).url,
  );
  return Boolean(reached) && reached === known && !hasChanged(text, page);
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
    return { problem: { kind: "changed", target } };
  }
  if (error) return { problem: { kind: "failed", target, cause: error, advice: adviceFor(error_code) } };
  if (text && hasChanged(text, part.page)) return { problem: { kind: "changed", target } };
  if (!part.isFound) return { text: text ?? startText(part), problem: { kind: "not-found", target } };
  if (text && "figure" in target) {
    const figures = withFigures(text.figures, [{ ...target.figure, picture: part.pictures[0] }]);
    return { text: { ...text, figures }, place: target.figure.offset, move };
  }
  return text
    ? { text: withPart(text, part), place, move }
    : { text: startText(part), place, move: place > 0 ? move : undefined };
}
