import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

export type Split = "tune" | "check";

export interface Sample {
  id: string;
  url: string;
  type: string;
  /** The reference text. */
  text: string;
  html: string;
}

const FOLDER = fileURLToPath(new URL("../../../../shared/pages/", import.meta.url));

export const MISSING_PAGES =
  "../shared/pages is missing: it holds the WCXB sample pages and their reference texts.";

export function hasPages(): boolean {
  return existsSync(FOLDER);
}

export function loadPages(split: Split): Sample[] {
  const truth: Record<string, Omit<Sample, "id" | "html">> = JSON.parse(
    readFileSync(`${FOLDER}${split}/truth.json`, "utf8"),
  );
  return Object.entries(truth).map(([id, sample]) => ({
    ...sample,
    id,
    html: gunzipSync(readFileSync(`${FOLDER}${split}/${id}.html.gz`)).toString("utf8"),
  }));
}
