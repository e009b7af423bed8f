import { cleanTree } from "./clean/clean.js";
import { type ParsedPage, parseHtml } from "./dom/parse.js";
import { type Entity, parseEntities } from "./json-ld.js";
import { type Metadata, readMetadata } from "./metadata.js";
import { readDeclared } from "./select/declared.js";
import type { Declared } from "./select/features.js";
import { type Layout, layOut } from "./select/layout.js";

export interface PreparedPage {
  parsed: ParsedPage;
  entities: Entity[];
  metadata: Metadata;
  declared: Declared;
  layout: Layout;
}

/** The steps that come before the model, shared by extraction and training. */
export function preparePage(html: string): PreparedPage {
  const parsed = parseHtml(html);
  cleanTree(parsed);
  const entities = parseEntities(parsed.jsonLd);
  const metadata = readMetadata(parsed, entities);
  const declared = readDeclared(parsed, entities, metadata.title);
  return { parsed, entities, metadata, declared, layout: layOut(parsed.root) };
}
