import type { Page, Result } from "../../src/contract/generated/types.js";
import type { Host } from "../host/host.js";
import { type FullPick, readPages } from "./read-pages.js";
import { type Reading, withPart } from "./reading.js";

/** The limit of `delve_sources`. A larger selection takes several calls. */
const MAX_PICKS_PER_CALL = 20;

/** Every page that the person has delved into, the latest picks first. */
export interface Shelf {
  readings(): Reading[];
  /** Pages on their way, and how many of those the server has reported done. */
  progress(): { done: number; total: number };
  /** Reads the picks that have not been read yet, or that failed. */
  delve(picks: Result[]): Promise<Reading[]>;
  readFrom(reading: Reading, offset: number): Promise<void>;
}

export function createShelf(host: Host, changed: () => void): Shelf {
  let readings: Reading[] = [];
  let round = 0;
  const loads = new Set<{ done: number; total: number }>();

  async function load(unread: Reading[]): Promise<void> {
    const progress = { done: 0, total: unread.length };
    loads.add(progress);
    changed();
    for (let start = 0; start < unread.length; start += MAX_PICKS_PER_CALL) {
      const batch = unread.slice(start, start + MAX_PICKS_PER_CALL);
      const report = (done: number): void => {
        progress.done = start + Math.min(Math.floor(done), batch.length);
        changed();
      };
      const pages = await readPages(host, batch.map(pickOf), { onprogress: (now) => report(now.progress) });
      for (const [index, reading] of batch.entries()) {
        reading.page = pages[index];
        if (reading.page) addPart(reading, reading.page, 0);
      }
      report(batch.length);
    }
    loads.delete(progress);
    changed();
  }

  return {
    readings: () => readings,
    progress: () =>
      [...loads].reduce((sum, { done, total }) => ({ done: sum.done + done, total: sum.total + total }), {
        done: 0,
        total: 0,
      }),

    async delve(picks): Promise<Reading[]> {
      round += 1;
      const unread: Reading[] = [];
      const picked = picks.map((pick) => {
        const known = readings.find((reading) => reading.pick.url === pick.url);
        const reading = known ?? { pick, parts: [], round };
        reading.round = round;
        if (!known || known.page?.error) {
          reading.page = undefined;
          unread.push(reading);
        }
        return reading;
      });
      readings = [...new Set([...picked, ...readings])];
      await load(unread);
      return picked;
    },

    async readFrom(reading, offset): Promise<void> {
      round += 1;
      reading.round = round;
      reading.further = { offset };
      changed();
      const [page] = await readPages(host, [{ ...pickOf(reading), offset }]);
      reading.further = page?.error ? { offset, error: page.error } : undefined;
      if (page) addPart(reading, page, offset);
      changed();
    },
  };
}

/** With a fragment the server would start in the middle of the page, and a first part is taken to start at 0. */
function pickOf({ pick: { id, url, title, source } }: Reading): FullPick {
  return { id, url: url.replace(/#.*/s, ""), title, source };
}

function addPart(reading: Reading, { error, content, next_offset }: Page, offset: number): void {
  if (!error) reading.parts = withPart(reading.parts, { offset, content, nextOffset: next_offset });
}
