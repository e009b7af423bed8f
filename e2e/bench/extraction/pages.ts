import { existsSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { sharedPath } from "../../../fixtures/shared.js";

export type Split = "tune" | "check";

export interface Sample {
  id: string;
  url: string;
  type: string;
  /** The reference text. */
  text: string;
  html: string;
}

const FOLDER = sharedPath("pages/");

export function loadPages(split: Split): Sample[] {
  if (!existsSync(FOLDER)) {
    console.error("../shared/pages is missing: it holds the WCXB sample pages. See docs/extractor.md.");
    process.exit(1);
  }
  const truth: Record<string, Omit<Sample, "id" | "html">> = JSON.parse(
    readFileSync(`${FOLDER}${split}/truth.json`, "utf8"),
  );
  return Object.entries(truth).map(([id, sample]) => ({
    ...sample,
    id,
    html: gunzipSync(readFileSync(`${FOLDER}${split}/${id}.html.gz`)).toString("utf8"),
  }));
}
