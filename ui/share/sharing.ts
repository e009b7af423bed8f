import type { Host, Reply } from "../host/host.js";
import { type Stretch, union, without } from "../read/ranges.js";
import type { Reading } from "../read/reading.js";
import type { Offer } from "./account.js";
import { CONTEXT_PREAMBLE, writeBriefing } from "./briefing.js";
import { writeDirections } from "./directions.js";

/** What the host has confirmed. Every claim made to the person comes from here. */
export interface Ledger {
  /** The last context that was accepted. Each one replaces the one before. */
  context: Offer[];
  /** All that went in accepted messages. */
  messages: Offer[];
  /** Whether the latest context was accepted. When it was not, messages are the way. */
  contextWorks: boolean;
  /** The latest message: its directions, which tell what had been read by then, and the host's reply. */
  asked?: { directions: string; reply: Reply };
  waitingFor?: "context" | "message";
}

export interface Sharing {
  ledger: Ledger;
  /** Brings the context up to date with what is being read. It starts no turn. */
  refresh(): Promise<void>;
  /** Once these picks have settled, sends them as a message if the context could not carry them. */
  sharePicks(settled: Promise<Reading[]>): Promise<void>;
  /** Starts a turn, with any text that the context could not carry. */
  ask(): Promise<void>;
}

/** `readings` gives the page being read first. */
export function createSharing(
  host: Pick<Host, "updateContext" | "sendMessage">,
  readings: () => Reading[],
  changed: () => void,
): Sharing {
  const ledger: Ledger = { context: [], messages: [], contextWorks: true };
  let queue = Promise.resolve();
  let asking: Promise<void> | undefined;
  /** After a refusal, which may take seconds to come, the context is tried again only for new picks. */
  let triesContext = true;

  /** One exchange at a time, so that an older context can never overwrite a newer one. */
  function inTurn(exchange: () => Promise<void>): Promise<void> {
    queue = queue.then(exchange);
    return queue;
  }

  async function waitFor(what: Ledger["waitingFor"], request: Promise<Reply>): Promise<Reply> {
    ledger.waitingFor = what;
    changed();
    const reply = await request;
    ledger.waitingFor = undefined;
    return reply;
  }

  async function updateContext(): Promise<void> {
    if (!triesContext) return;
    const offers = readings().map((reading) => ({ reading, stretches: reading.text?.stretches ?? [] }));
    const { text, pictures, included } = writeBriefing(CONTEXT_PREAMBLE, offers);
    if (included.length === 0 || holdsSame(ledger.context, included)) return;
    ledger.contextWorks = triesContext =
      (await waitFor("context", host.updateContext(text, pictures))) === "accepted";
    if (ledger.contextWorks) ledger.context = included;
    changed();
  }

  async function sendMessage(): Promise<void> {
    const directions = directionsFor(readings());
    const { text, pictures, included } = writeBriefing(directions, owed(ledger, readings()));
    const reply = await waitFor("message", host.sendMessage(text, pictures));
    ledger.asked = { directions, reply };
    if (reply === "accepted") ledger.messages.push(...included);
    asking = undefined;
    changed();
  }

  const refresh = (): Promise<void> => inTurn(updateContext);
  const ask = (): Promise<void> => (asking ??= inTurn(sendMessage));

  return {
    ledger,
    refresh,
    ask,
    async sharePicks(settled): Promise<void> {
      const { asked } = ledger;
      triesContext = true;
      const picked = await settled;
      await refresh();
      // Someone who has cancelled a page, or has sent a message meanwhile, has taken the matter in hand.
      if (ledger.asked !== asked || picked.some(isCancelled)) return;
      if (owed(ledger, picked).length > 0) await ask();
    },
  };
}

const isCancelled = ({ problem }: Reading): boolean => problem?.kind === "cancelled";

/** The order of the pages is left out of it, so that turning to another tab is no news. */
export function directionsFor(readings: Reading[]): string {
  const picked = readings.filter((reading) => !isCancelled(reading));
  return writeDirections(picked.sort((one, other) => one.pick.url.localeCompare(other.pick.url)));
}

function textIn(offers: Offer[], reading: Reading): Stretch[] {
  return offers
    .filter((offer) => offer.reading === reading)
    .reduce((all: Stretch[], { stretches }) => union(all, stretches), []);
}

function holdsSame(one: Offer[], other: Offer[]): boolean {
  const covers = (these: Offer[], those: Offer[]): boolean =>
    those.every(
      ({ reading, stretches, attached = [] }) =>
        without(stretches, textIn(these, reading)).length === 0 &&
        attached.every((figure) => these.some((offer) => offer.attached?.includes(figure))),
    );
  return covers(one, other) && covers(other, one);
}

/** What has been read of a page, and the host has not accepted. */
export function unshared({ context, messages }: Ledger, reading: Reading): Stretch[] {
  return without(reading.text?.stretches ?? [], textIn([...context, ...messages], reading));
}

/** The text that only a message can still carry. */
export function owed(ledger: Ledger, readings: Reading[]): Offer[] {
  if (ledger.contextWorks) return [];
  const offers = readings.map((reading) => ({ reading, stretches: unshared(ledger, reading) }));
  return offers.filter(({ stretches }) => stretches.length > 0);
}
