import { styleText } from "node:util";
import type { Call } from "../contract/call.js";
import { oneLine, shorten, stripInvisible } from "../text/clean.js";

type Style = "bold" | "dim" | "cyan" | "green" | "yellow" | "red";

/** A line's parts. All of it is cleaned before any is coloured, so no escape code comes from the web. */
export type Line = string | (string | [Style, string])[];

const isTerminal = (stream: NodeJS.WriteStream): boolean =>
  Boolean(stream.isTTY) && process.env.TERM !== "dumb";

function write(stream: NodeJS.WriteStream, lines: Line[]): void {
  const coloured = isTerminal(stream) && !process.env.NO_COLOR;
  const render = (part: Line[number]): string => {
    if (typeof part === "string") return stripInvisible(part);
    const text = stripInvisible(part[1]);
    return coloured ? styleText(part[0], text, { validateStream: false }) : text;
  };
  stream.write(
    lines.map((line) => `${(Array.isArray(line) ? line : [line]).map(render).join("")}\n`).join(""),
  );
}

/** What was asked for goes to standard output. */
export const print = (...lines: Line[]): void => write(process.stdout, lines);

/** Notes and failures go to standard error, so that they stay out of a pipe. */
export const remark = (...lines: Line[]): void => write(process.stderr, lines);

export function printJson(value: unknown): void {
  // JSON.stringify leaves DEL, the C1 controls and direction overrides as they are, and a terminal may act on them.
  const json = JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  process.stdout.write(`${json}\n`);
}

/** Shows the work's progress on one line of a terminal, and clears it at the end. */
export async function withProgress<Value>(
  signal: AbortSignal,
  work: (call: Call) => Promise<Value>,
): Promise<Value> {
  if (!isTerminal(process.stderr)) return work({ signal });
  const show = (text: string): void => {
    process.stderr.write(`\r\u001b[K${shorten(oneLine(text), Math.max(process.stderr.columns - 1, 20))}`);
  };
  show("Working…");
  try {
    return await work({
      signal,
      onProgress: ({ done, total, message }) => show(`[${done}/${total}] ${message}`),
    });
  } finally {
    show("");
  }
}
