import type { Config } from "./config/config.js";
import { createLog, type Log } from "./config/log.js";
import type { Network, NetworkOptions } from "./net/network.js";
import type { Reader } from "./read/reader.js";
import type { Searcher } from "./search/searcher.js";

/** What every entry point is built on. Each part is loaded when it is first asked for, to keep the start quick. */
export interface Core {
  config: Config;
  log: Log;
  searcher(): Promise<Searcher>;
  reader(): Promise<Reader>;
  close(): Promise<void>;
}

export function createCore(config: Config, options: NetworkOptions = {}): Core {
  const log = createLog(config.logLevel);
  let network: Promise<Network> | undefined;
  let searcher: Promise<Searcher> | undefined;
  let reader: Promise<Reader> | undefined;

  function loadNetwork(): Promise<Network> {
    network ??= import("./net/create-network.js").then(({ createNetwork }) =>
      createNetwork(config, log, options),
    );
    return network;
  }

  return {
    config,
    log,
    searcher(): Promise<Searcher> {
      searcher ??= Promise.all([import("./search/create-searcher.js"), loadNetwork()]).then(
        ([{ createSearcher }, network]) => createSearcher({ config, network, log }),
      );
      return searcher;
    },
    reader(): Promise<Reader> {
      reader ??= Promise.all([import("./read/create-reader.js"), loadNetwork()]).then(
        ([{ createReader }, network]) => createReader({ config, network, log }),
      );
      return reader;
    },
    async close(): Promise<void> {
      await Promise.all([network, reader].map(async (part) => (await part)?.close()));
    },
  };
}
