import type { Host, Reply } from "../host/host.js";
import type { Part, Reading } from "../read/reading.js";
import { type Briefing, type Offer, writeBriefing } from "./briefing.js";

const GO_ON = "Please go on, using the pages that I picked in Delve.";

/** What the host has confirmed. Every claim made to the person comes from here. */
export interface Ledger {
  /** The last context that was accepted. Each one replaces the one before. */
  context: Briefing["included"];
  /** All that went in accepted messages. */
  messages: Briefing["included"];
  /** Whether the latest context was accepted. When it was not, messages are the way. */
  contextWorks: boolean;
  /** The reply to the latest message, until there is something new to share. */
  reply?: Reply;
  busy: boolean;
}

export interface Sharing {
  ledger: Ledger;
  /** After a delve: updates the context, or else sends a message. */
  sharePicks(): Promise<void>;
  /** After reading on: updates the context. A message would start a turn at each click, so it waits. */
  shareQuietly(): Promise<void>;
  /** Starts a turn, with any text that the context could not carry. */
  ask(): Promise<void>;
}

export function createSharing(host: Host, readings: () => Reading[], changed: () => void): Sharing {
  const ledger: Ledger = { context: [], messages: [], contextWorks: true, busy: false };
  let queue = Promise.resolve();

  /** One exchange at a time, so that an older context can never overwrite a newer one. */
  function inTurn(exchange: () => Promise<void>): Promise<void> {
    queue = queue.then(async () => {
      ledger.busy = true;
      changed();
      await exchange();
      ledger.busy = false;
      changed();
    });
    return queue;
  }

  async function updateContext(): Promise<void> {
    const offers = readings().map((reading) => ({ reading, parts: reading.parts }));
    const { text, included } = writeBriefing(offers.filter(({ parts }) => parts.length > 0));
    if (included.length === 0) return;
    ledger.reply = undefined;
    ledger.contextWorks = (await host.updateContext(text)) === "accepted";
    if (ledger.contextWorks) ledger.context = included;
  }

  async function sendMessage(offers: Offer[]): Promise<void> {
    const { text, included } = writeBriefing(offers);
    ledger.reply = await host.sendMessage(included.length > 0 ? `${GO_ON}\n\n${text}` : GO_ON);
    if (ledger.reply === "accepted") ledger.messages.push(...included);
  }

  return {
    ledger,
    sharePicks: () =>
      inTurn(async () => {
        await updateContext();
        const offers = owed(ledger, readings());
        if (offers.length > 0) await sendMessage(offers);
      }),
    shareQuietly: () => inTurn(updateContext),
    ask: () => inTurn(() => sendMessage(owed(ledger, readings()))),
  };
}

export function deliveriesOf({ context, messages }: Ledger, reading: Reading): Briefing["included"] {
  return [...context, ...messages].filter((delivery) => delivery.reading === reading);
}

export function unsharedParts(ledger: Ledger, reading: Reading): Part[] {
  const shared = deliveriesOf(ledger, reading).flatMap(({ parts }) => parts);
  return reading.parts.filter((part) => !shared.includes(part));
}

/** The text that only a message can still carry. */
export function owed(ledger: Ledger, readings: Reading[]): Offer[] {
  if (ledger.contextWorks) return [];
  const offers = readings.map((reading) => ({ reading, parts: unsharedParts(ledger, reading) }));
  return offers.filter(({ parts }) => parts.length > 0);
}
