import type { Gateway } from "./backends/gateway.js";
import type { Config } from "./config/config.js";
import { createLog, type Log, reported } from "./config/log.js";
import type { NetworkOptions } from "./net/network.js";
import type { Reader } from "./read/reader.js";
import type { Searcher } from "./search/searcher.js";

/** What every entry point is built on. Each part is loaded when it is first asked for, to keep the start quick. */
export interface Core {
  config: Config;
  log: Log;
  gateway(): Promise<Gateway>;
  searcher(): Promise<Searcher>;
  reader(): Promise<Reader>;
  /** Loads the reader in a moment, for a caller that is about to wait for the network and then to read. */
  expectRead(): void;
  close(): Promise<void>;
}

/** Time for a search to send its requests first. */
const WARM_UP_AFTER_MS = 100;

export function createCore(config: Config, options: NetworkOptions = {}): Core {
  const log = createLog(config.logLevel);
  let gateway: Promise<Gateway> | undefined;
  let searcher: Promise<Searcher> | undefined;
  let reader: Promise<Reader> | undefined;
  let warmUpTimer: NodeJS.Timeout | undefined;

  function loadGateway(): Promise<Gateway> {
    gateway ??= import("./backends/gateway.js").then(({ createGateway }) =>
      createGateway(config, log, options),
    );
    return gateway;
  }

  function loadReader(): Promise<Reader> {
    reader ??= Promise.all([import("./read/create-reader.js"), loadGateway()]).then(
      ([{ createReader }, gateway]) => createReader(gateway),
    );
    return reader;
  }

  async function warmUp(): Promise<void> {
    if (reader) return;
    await loadReader();
    await (await import("./read/warm-up.js")).warmUp();
  }

  return {
    config,
    log,
    gateway: loadGateway,
    searcher(): Promise<Searcher> {
      searcher ??= Promise.all([import("./search/create-searcher.js"), loadGateway()]).then(
        ([{ createSearcher }, gateway]) => createSearcher(gateway),
      );
      return searcher;
    },
    reader: loadReader,
    expectRead(): void {
      warmUpTimer ??= setTimeout(
        () => warmUp().catch((error: unknown) => reported(error, log)),
        WARM_UP_AFTER_MS,
      ).unref();
    },
    async close(): Promise<void> {
      clearTimeout(warmUpTimer);
      const { network, redis } = (await gateway) ?? {};
      redis?.close();
      await Promise.all([network?.close(), (await reader)?.close()]);
    },
  };
}
