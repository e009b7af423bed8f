// Keeps a result within what its host passes on. Delve says what it leaves out, and a host cuts in silence.

import type { Delivery } from "../contract/call.js";
import { shorten } from "../text/clean.js";
import type { ToolResult } from "./tool.js";

/** A client of which nothing is known, and so may be a program. */
export const ANY_CLIENT: Delivery = {
  isText: false,
  room: Infinity,
  sizeOf: ({ length }) => length,
  showsPictures: true,
};

const CUT_NOTE =
  "[This result was too large for the host, and its end is cut off. Ask for less at a time.]\n";

function sizeIn({ isText, sizeOf }: Delivery, { text, structured }: ToolResult<unknown>): number {
  return Math.max(sizeOf(text.join("\n")), isText ? 0 : sizeOf(JSON.stringify(structured ?? "")));
}

export const fits = (result: ToolResult<unknown>, delivery: Delivery = ANY_CLIENT): boolean =>
  delivery.room === Infinity || sizeIn(delivery, result) <= delivery.room;

/** The result with the most, up to `all`, that fits: hits, say, or characters. It is never made with none. */
export function mostThatFits<Output>(
  all: number,
  resultWith: (count: number) => ToolResult<Output>,
  delivery: Delivery | undefined,
): ToolResult<Output> {
  const whole = resultWith(all);
  if (all <= 1 || fits(whole, delivery)) return whole;
  let [fitting, tooMany] = [1, all];
  while (tooMany - fitting > 1) {
    const count = (fitting + tooMany) >> 1;
    if (fits(resultWith(count), delivery)) fitting = count;
    else tooMany = count;
  }
  return resultWith(fitting);
}

/** The last resort, as for an address of thousands of characters. */
export function cutToFit<Output>(
  result: ToolResult<Output>,
  delivery: Delivery | undefined,
): ToolResult<Output> {
  if (!delivery?.isText || fits(result, delivery)) return result;
  const text = result.text.join("\n");
  return mostThatFits(
    text.length,
    (chars) => ({ ...result, text: [CUT_NOTE + shorten(text, chars)] }),
    delivery,
  );
}
