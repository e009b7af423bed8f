import * as z from "zod";
import { oneLine } from "../../text/clean.js";

/** Undefined when the text is not JSON of that shape. */
export function parseJson<Value>(text: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** A detail that may be missing, null or of another type without spoiling the hit. */
export const maybe = <Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> =>
  schema.optional().catch(undefined);

/** The members that fit, of a list that may be missing. */
export const someOf = <Value>(schema: z.ZodType<Value>): z.ZodType<Value[]> =>
  z
    .array(maybe(schema))
    .catch([])
    .transform((members) => members.filter((member) => member !== undefined));

export const line: z.ZodType<string> = z.string().transform(oneLine);
export const maybeText: z.ZodType<string | undefined> = maybe(z.string());
export const maybeCount: z.ZodType<number | undefined> = maybe(z.int());

/** A backend's name for an error. Unlike its message, it cannot quote a query or drive a terminal. */
export const errorName: z.ZodType<string> = z.string().regex(/^[\w-]{1,60}$/);
