import { setTimeout as pause } from "node:timers/promises";
import { escapeText } from "entities";
import { botWall, isWallPage, MAX_BARE_CHARS } from "../../text/walls.js";
import type { Glance } from "./in-page/glance.js";
import type { Traffic } from "./traffic.js";

const POLL_MS = 100;
/** Counted in polls, each of which the page must answer, so that a busy machine does not pass for a finished page. */
const QUIET_POLLS = 5;
/** A page with next to no text is probably waiting on a timer. */
const QUIET_POLLS_WHEN_BARE = 25;

/** A challenge that a script draws must not be given the time to pass. A title alone may be that of a spinner. */
const showsWall = ({ title, text }: Glance): boolean =>
  text !== undefined &&
  text.trim() !== "" &&
  isWallPage(`<title>${escapeText(title)}</title>${escapeText(text)}`);

/** Waits until no request is open and the text stands still. False if that has not happened by `until`. */
export async function settle(look: () => Promise<Glance>, traffic: Traffic, until: number): Promise<boolean> {
  let before = "";
  let quietPolls = 0;
  while (performance.now() < until) {
    await pause(POLL_MS);
    const seen = await look();
    if (showsWall(seen)) throw botWall();
    const state = `${seen.length} ${traffic.count}`;
    quietPolls = state === before && traffic.pending === 0 ? quietPolls + 1 : 0;
    before = state;
    const mayBeWaiting = seen.length <= MAX_BARE_CHARS && !traffic.leadsTo;
    if (quietPolls >= (mayBeWaiting ? QUIET_POLLS_WHEN_BARE : QUIET_POLLS)) return true;
  }
  return quietPolls >= QUIET_POLLS;
}
