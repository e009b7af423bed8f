import { existsSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { sharedPath } from "../../../fixtures/shared.js";
import dataSets from "./data-sets.json" with { type: "json" };

export type Split = keyof typeof dataSets;
export const SPLITS = Object.keys(dataSets) as Split[];

export interface Sample {
  id: string;
  split: Split;
  url: string;
  type: string;
  /** The reference text. */
  text: string;
  html: string;
}

/** The pages that data-sets.json lists, in its order, so that every copy of the data gives the same model. */
export function loadPages(split: Split): Sample[] {
  const folder = sharedPath(`pages/${split}/`);
  const fileOf = (id: string): string => `${folder}${id}.html.gz`;
  const truth: Record<string, Pick<Sample, "url" | "type" | "text">> = existsSync(`${folder}truth.json`)
    ? JSON.parse(readFileSync(`${folder}truth.json`, "utf8"))
    : {};
  const ids = dataSets[split].ids.split(" ");
  const missing = ids.filter((id) => !truth[id] || !existsSync(fileOf(id)));
  if (missing.length > 0) {
    console.error(
      `../shared/pages/${split} lacks ${missing.length} of its ${ids.length} pages, such as ${missing[0]}. docs/internals/benchmarks.md says how to build it.`,
    );
    process.exit(1);
  }
  return ids.map((id) => ({
    ...truth[id],
    id,
    split,
    html: gunzipSync(readFileSync(fileOf(id))).toString("utf8"),
  }));
}

/** At most `cap` of them, taken at even steps, since ids are grouped by type. */
export function spreadOver<Item>(all: Item[], cap: number): Item[] {
  return all.filter((_, index) => cap >= all.length || (index * cap) % all.length < cap);
}
