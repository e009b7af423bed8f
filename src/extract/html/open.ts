import { cleanTree, type Unseen } from "./clean/clean.js";
import { type ParsedPage, parseHtml } from "./dom/parse.js";
import { type Entity, parseEntities } from "./json-ld.js";
import { type Metadata, readMetadata } from "./metadata/metadata.js";
import { type Pager, readPager } from "./pager/pager.js";

export interface OpenedPage {
  /** With its tree cleaned. */
  parsed: ParsedPage;
  unseen: Unseen;
  entities: Entity[];
  metadata: Metadata;
  pager: Pager | undefined;
}

/** The steps that come before any choice of content. */
export function openPage(html: string, url?: string, isWhole = false): OpenedPage {
  const parsed = parseHtml(html);
  const entities = parseEntities(parsed.jsonLd);
  const pager = readPager(parsed, url);
  const unseen = cleanTree(parsed, isWhole);
  return { parsed, unseen, entities, metadata: readMetadata(parsed, entities, url), pager };
}
