import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { connect, isIP, type Socket } from "node:net";

/** The two things that are asked of the operating system. */
export interface System {
  resolve(name: string): Promise<string[]>;
  /** Connects to one of these addresses, and to no other. The signal closes the socket, even once it is open. */
  dial(addresses: string[], port: number, signal: AbortSignal): Promise<Socket>;
}

/** Node gives up on an address after 250 ms when there is another to try, which is too soon for a distant host. */
const ADDRESS_ATTEMPT_MS = 1000;

export const operatingSystem: System = {
  async resolve(name): Promise<string[]> {
    return (await lookup(name, { all: true })).map(({ address }) => address);
  },

  async dial(addresses, port, signal): Promise<Socket> {
    signal.throwIfAborted();
    const answer = addresses.map((address) => ({ address, family: isIP(address) }));
    const socket = connect({
      // Node tries several addresses only for a name, so it is given one that stands for the checked list.
      host: "checked.invalid",
      lookup: (_name, _options, found) => process.nextTick(found, null, answer),
      autoSelectFamily: true,
      autoSelectFamilyAttemptTimeout: ADDRESS_ATTEMPT_MS,
      port,
      noDelay: true,
      signal,
    });
    await once(heedErrors(socket), "connect");
    return socket;
  },
};

/** An error with no listener ends the process. Whoever is using the socket at the time reports it. */
export function heedErrors<Stream extends NodeJS.EventEmitter>(stream: Stream): Stream {
  return stream.on("error", () => {});
}
