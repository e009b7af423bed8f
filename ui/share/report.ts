import { counted } from "../parts/words.js";
import type { Reading } from "../read/reading.js";
import { deliveriesOf, type Ledger, owed, unsharedParts } from "./sharing.js";

export interface Report {
  tone: "busy" | "good" | "warning";
  text: string;
  /** The label of the button that starts a turn. */
  action: string;
}

const ASK = "Ask the assistant to go on";

const STANDINGS = {
  whole: "The text below is shared with the assistant",
  partial: "Only part of the text below is shared with the assistant",
  none: "Not shared with the assistant",
};

function standingOf(ledger: Ledger, reading: Reading): keyof typeof STANDINGS {
  const deliveries = deliveriesOf(ledger, reading);
  if (deliveries.length === 0) return "none";
  const intact = deliveries.filter(({ shortened }) => !shortened).flatMap(({ parts }) => parts);
  return reading.parts.every((part) => intact.includes(part)) ? "whole" : "partial";
}

/** How much of one page the assistant has. Empty while there is no text to share. */
export function describeStanding(ledger: Ledger, reading: Reading): string {
  if (reading.parts.length === 0) return "";
  if (ledger.busy && unsharedParts(ledger, reading).length > 0) return "Sharing with the assistant…";
  return STANDINGS[standingOf(ledger, reading)];
}

/** What has reached the assistant, over all pages. Absent when every page failed. */
export function reportOn(ledger: Ledger, readings: Reading[]): Report | undefined {
  if (readings.some(({ page }) => !page)) {
    return { tone: "busy", text: "New pages are shared once they have been read.", action: ASK };
  }
  const read = readings.filter(({ parts }) => parts.length > 0);
  if (read.length === 0) return undefined;
  if (ledger.busy) return { tone: "busy", text: "Waiting for the host…", action: ASK };

  const standings = read.map((reading) => standingOf(ledger, reading));
  const partial = standings.filter((standing) => standing === "partial").length;
  const missing = standings.filter((standing) => standing === "none").length;
  const shared = read.length - missing;
  const pages = counted(shared, "page");
  const unsent = owed(ledger, read).length;
  const failed = ledger.reply === "refused" || ledger.reply === "unanswered";

  if (unsent > 0) {
    const earlier = shared > 0 ? ` It has ${pages}${partial > 0 ? `, ${partial} only in part` : ""}.` : "";
    const text = unsentSentence(ledger, counted(unsent, "page")) + earlier;
    return { tone: "warning", text, action: failed ? "Send again" : "Send as a message" };
  }
  if (shared === 0) return { tone: "busy", text: "Nothing is shared with the assistant yet.", action: ASK };

  const sentences = [
    ledger.contextWorks
      ? `Shared ${pages} with the assistant.`
      : `Sent ${pages} to the assistant, quoted as web content.`,
    partial > 0 && `${partial} shortened to fit.`,
    missing > 0 && `${missing} left out.`,
    followUp(ledger),
  ];
  return { tone: failed ? "warning" : "good", text: sentences.filter(Boolean).join(" "), action: ASK };
}

function unsentSentence({ reply }: Ledger, pages: string): string {
  if (reply === "refused") return `The host refused: text from ${pages} has not reached the assistant.`;
  if (reply === "unanswered")
    return `The host did not answer: text from ${pages} may not have reached the assistant.`;
  return `Text from ${pages} has not been sent to the assistant yet.`;
}

function followUp({ reply, contextWorks }: Ledger): string | false {
  if (reply === "refused") return "The host refused the message, so ask in the chat.";
  if (reply === "unanswered") return "The host did not confirm the message, so check the chat.";
  if (reply === "accepted") return "It was asked to go on.";
  return contextWorks && "It gets the text with your next message.";
}
