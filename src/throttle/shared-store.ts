import type { Redis } from "../net/redis.js";
import { DAY_MS, type Quota } from "./limits.js";
import { createMemoryStore, type Rest, type ThrottleStore } from "./store.js";

/** A rest is remembered this long after its end, since a wall met again earns a longer one. */
const REST_MEMORY_MS = DAY_MS;

/**
 * The memory store's sliding windows, on the server's clock and in one step. A limiter with fixed windows would let twice
 * a quota through where two windows meet. Its arguments: whether to take the turn, how many are ahead, then the quotas.
 */
const TURN = `
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local ahead, wait, longest = tonumber(ARGV[2]), 0, 0
for at = 3, #ARGV, 2 do
  local requests, perMs = tonumber(ARGV[at]), tonumber(ARGV[at + 1])
  local takenAt = tonumber(redis.call('LINDEX', KEYS[1], ahead % requests - requests)) or 0
  wait = math.max(wait, math.max(0, takenAt + perMs - now) + math.floor(ahead / requests) * perMs)
  longest = math.max(longest, perMs)
end
if ARGV[1] == 'take' and wait == 0 then
  redis.call('RPUSH', KEYS[1], now)
  while tonumber(redis.call('LINDEX', KEYS[1], 0)) <= now - longest do redis.call('LPOP', KEYS[1]) end
  redis.call('PEXPIRE', KEYS[1], longest)
end
return wait`;

const turnsKey = (id: string): string => `delve:turns:${id}`;
const restKey = (id: string): string => `delve:rest:${id}`;

/** Counts for all replicas. Each also counts for itself, and goes on by that while the server is down. */
export function createSharedStore({ attempt }: Redis): ThrottleStore {
  const own = createMemoryStore();

  async function turn(mode: "take" | "look", id: string, quotas: Quota[], ahead: number): Promise<number> {
    if (quotas.length === 0) return 0;
    const args = [mode, ahead, ...quotas.flatMap(({ requests, perMs }) => [requests, perMs])].map(String);
    return Number(
      (await attempt((client) => client.eval(TURN, { keys: [turnsKey(id)], arguments: args }))) ?? 0,
    );
  }

  return {
    waitMs: async (id, quotas, ahead) =>
      Math.max(await own.waitMs(id, quotas, ahead), await turn("look", id, quotas, ahead)),
    take: async (id, quotas) =>
      (await own.waitMs(id, quotas, 0)) || (await turn("take", id, quotas, 0)) || own.take(id, quotas),
    async giveBack(id): Promise<void> {
      await Promise.all([own.giveBack(id), attempt((client) => client.rPop(turnsKey(id)))]);
    },
    async rest(id): Promise<Rest | undefined> {
      const known = await own.rest(id);
      const shared = await attempt(
        async (client): Promise<Rest | null> => JSON.parse((await client.get(restKey(id))) ?? "null"),
      );
      if (!shared || shared.until < (known?.until ?? 0)) return known;
      await own.setRest(id, shared);
      return shared;
    },
    async setRest(id, rest): Promise<void> {
      const expiration = { type: "PXAT", value: Math.ceil(rest.until + REST_MEMORY_MS) } as const;
      await own.setRest(id, rest);
      await attempt((client) => client.set(restKey(id), JSON.stringify(rest), { expiration }));
    },
  };
}
