import * as z from "zod";
import { parseJson } from "../common/json.js";

const EMBEDDED_DATA = /data-target="react-(?:app|partial)\.embeddedData">([^<]*)/g;

/**
 * Each object that fits, wherever it is in the JSON that a page carries for its scripts. GitHub moves these about more
 * often than it changes them. `key` is one of the object's own.
 */
export function embedded<Value>(html: string, key: string, schema: z.ZodType<Value>): Value[] {
  const found: Value[] = [];
  const values = [...html.matchAll(EMBEDDED_DATA)].map(([, json = ""]) => parseJson(json, z.unknown()));
  for (const value of values) {
    if (typeof value !== "object" || value === null) continue;
    const fit = key in value ? schema.safeParse(value) : undefined;
    if (fit?.success) found.push(fit.data);
    else for (const inner of Object.values(value)) values.push(inner);
  }
  return found;
}
