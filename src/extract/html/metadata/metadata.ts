import type { ParsedPage } from "../dom/parse.js";
import type { Entity } from "../json-ld.js";
import { authorOf } from "./authors.js";
import { type Credits, findCredits } from "./credits.js";
import { datesOf } from "./dates.js";
import { titleOf } from "./title.js";

export interface Metadata {
  title: string;
  /** Several are joined by commas. */
  author?: string;
  /** ISO 8601, as is `modified`. */
  published?: string;
  modified?: string;
  language?: string;
}

/** Reads what the page says about itself. It needs the whole cleaned tree, before any block is dropped. */
export function readMetadata(page: ParsedPage, entities: Entity[], url?: string): Metadata {
  const title = titleOf(page, entities);
  const language = languageOf(page);
  // Most pages declare all of this, and their body need not be searched.
  let found: Credits | undefined;
  const credits = (): Credits => (found ??= findCredits(page.root, title));
  const author = authorOf(page, entities, credits);
  const { published, modified } = datesOf({ page, entities, url, language, credits });
  return {
    title,
    ...(author && { author }),
    ...(published && { published }),
    ...(modified && { modified }),
    ...(language && { language }),
  };
}

function languageOf({ language, meta }: ParsedPage): string | undefined {
  return [language, meta.get("content-language"), meta.get("og:locale")]
    .map((tag) => tag?.trim().replaceAll("_", "-") ?? "")
    .find((tag) => /^[a-z]{2,3}(?:-[a-z\d]{2,8}){0,3}$/i.test(tag));
}
