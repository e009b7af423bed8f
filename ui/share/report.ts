// The picker can know what the host accepted, and never what the model was shown. It claims no more than that.
import { counted } from "../parts/words.js";
import { sizeOf } from "../read/ranges.js";
import { isLoading, type Reading } from "../read/reading.js";
import { directionsFor, type Ledger, owed, unshared } from "./sharing.js";

export interface Report {
  /** While it is `busy`, there is nothing to send, or a message is on its way. */
  tone: "busy" | "pending" | "good" | "warning";
  text: string;
  /** The label of the button that starts a turn. */
  action: string;
}

const ASK = "Ask the assistant to go on";
const AGAIN = "Send again";

const STANDINGS = {
  whole: "The chat app accepted the text below",
  partial: "The chat app accepted part of the text below",
  none: "The chat app has not accepted this text",
};

function standingOf(ledger: Ledger, reading: Reading): keyof typeof STANDINGS {
  const missing = sizeOf(unshared(ledger, reading));
  if (missing === 0) return "whole";
  return missing < sizeOf(reading.text?.stretches ?? []) ? "partial" : "none";
}

/** How much of one page the host has accepted. Empty while there is no text to share. */
export function describeStanding(ledger: Ledger, reading: Reading): string {
  if (!reading.text) return "";
  const standing = standingOf(ledger, reading);
  return ledger.waitingFor && standing !== "whole"
    ? "Handing this text to the chat app…"
    : STANDINGS[standing];
}

/** What the host has accepted, over all pages. Absent when no page has text or is on its way. */
export function reportOn(ledger: Ledger, readings: Reading[]): Report | undefined {
  const read = readings.filter(({ text }) => text);
  if (read.length === 0) {
    return readings.some(isLoading)
      ? { tone: "busy", text: "Nothing has been read yet.", action: ASK }
      : undefined;
  }
  const unsent = owed(ledger, read).length;
  if (ledger.waitingFor) {
    const tone = ledger.waitingFor === "message" ? "busy" : "pending";
    return { tone, text: "Waiting for the chat app…", action: ASK };
  }

  // A reply is about what had been read when it came.
  const reply = ledger.asked?.directions === directionsFor(readings) ? ledger.asked.reply : undefined;
  if (reply === "refused") {
    const text =
      unsent > 0
        ? `The chat app refused the text of ${counted(unsent, "page")}.`
        : "The chat app refused the message, so ask in the chat.";
    return { tone: "warning", text, action: AGAIN };
  }
  if (reply === "unanswered") {
    return {
      tone: "warning",
      text: "The chat app did not confirm the message, so check the chat.",
      action: AGAIN,
    };
  }
  if (unsent > 0) {
    const pages = counted(unsent, "page");
    return reply
      ? {
          tone: "warning",
          text: `The message was full. Text from ${pages} is still to be sent.`,
          action: "Send the rest",
        }
      : { tone: "warning", text: `Text from ${pages} has not been sent yet.`, action: "Send as a message" };
  }
  if (reply) {
    const what = `${ledger.contextWorks ? "links to" : "the text of"} ${counted(read.length, "page")}`;
    const text = `The chat app took a message with ${what}. If it waits in the message box, send it.`;
    return { tone: "good", text, action: AGAIN };
  }
  return { tone: "good", text: describeContext(ledger, read), action: ASK };
}

function describeContext(ledger: Ledger, read: Reading[]): string {
  const standings = read.map((reading) => standingOf(ledger, reading));
  const partial = standings.filter((standing) => standing === "partial").length;
  const missing = standings.filter((standing) => standing === "none").length;
  const sentences = [
    `The chat app accepted ${counted(read.length - missing, "page")}.`,
    partial > 0 && `${partial} shortened to fit.`,
    missing > 0 && `${missing} left out.`,
    "Not every app passes pages on until you ask.",
  ];
  return sentences.filter(Boolean).join(" ");
}
