import type { Socket } from "node:net";
import type { Connection } from "./connection.js";

const MAX_IDLE_CONNECTIONS = 64;
/** Long enough to last from a search to the reads that follow it. */
const KEEP_ALIVE_MS = 30_000;

export interface Lease {
  connection: Connection;
  /** It was opened for an earlier request, so the server may be closing it just now. */
  isReused: boolean;
  release(): void;
}

/** The open connections. Only requests of the same lane ever use one another's. */
interface Lanes {
  lease(lane: string, origin: string, open: () => Promise<Socket>): Promise<Lease>;
  close(): void;
}

interface Entry {
  lane: string;
  connection: Connection;
  users: number;
  expiry?: NodeJS.Timeout;
}

export function createLanes(): Lanes {
  /** The one that was used longest ago comes first. */
  const entries = new Set<Entry>();
  let isClosed = false;

  function drop(entry: Entry): void {
    entries.delete(entry);
    clearTimeout(entry.expiry);
    entry.connection.close();
  }

  function release(entry: Entry): void {
    if (--entry.users > 0) return;
    entries.delete(entry);
    if (isClosed || !entry.connection.isUsable()) {
      drop(entry);
      return;
    }
    entries.add(entry);
    entry.expiry = setTimeout(drop, KEEP_ALIVE_MS, entry).unref();
    const idle = [...entries].filter(({ users }) => users === 0);
    for (const surplus of idle.slice(0, -MAX_IDLE_CONNECTIONS)) drop(surplus);
  }

  function leaseOf(entry: Entry, isReused: boolean): Lease {
    entry.users++;
    clearTimeout(entry.expiry);
    return { connection: entry.connection, isReused, release: () => release(entry) };
  }

  const freeIn = (lane: string): Entry | undefined =>
    [...entries].findLast(
      (entry) =>
        entry.lane === lane &&
        (entry.connection.isShared || entry.users === 0) &&
        entry.connection.isUsable(),
    );

  return {
    async lease(lane, origin, open): Promise<Lease> {
      const kept = freeIn(lane);
      if (kept) return leaseOf(kept, true);
      // undici loads while the first connection is being made.
      const [socket, { createConnection }] = await Promise.all([open(), import("./connection.js")]);
      // Requests that set out together each dial, as none knows yet that the host speaks HTTP/2.
      const first = freeIn(lane);
      if (first?.connection.isShared) {
        socket.destroy();
        return leaseOf(first, true);
      }
      const entry = { lane, connection: createConnection(socket, origin, KEEP_ALIVE_MS), users: 0 };
      entries.add(entry);
      socket.once("close", () => entry.users === 0 && drop(entry));
      return leaseOf(entry, false);
    },
    close(): void {
      isClosed = true;
      for (const entry of entries) drop(entry);
    },
  };
}
