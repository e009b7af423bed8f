import { cleanTree } from "./clean/clean.js";
import { type ParsedPage, parseHtml } from "./dom/parse.js";
import { type Entity, parseEntities } from "./json-ld.js";
import { createLinkResolver } from "./markdown/links.js";
import { renderMarkdown } from "./markdown/render.js";
import { type Metadata, readMetadata } from "./metadata.js";
import { rescueThinBody } from "./rescue.js";
import { chooseBlocks } from "./select/choose.js";
import { type Declared, readDeclared } from "./select/declared.js";
import { type Layout, layOut } from "./select/layout.js";
import { prune } from "./select/prune.js";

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

/** The steps that come after the model. They leave only the content in the page's tree. */
export function writeContent(
  { parsed, entities, declared, layout }: PreparedPage,
  chances: number[],
  url?: string,
): string {
  const kept = chooseBlocks(layout, declared, chances);
  prune(layout, kept);
  rescueThinBody(
    parsed.root,
    layout.blocks.filter(({ index }) => kept[index]),
    entities,
  );
  return renderMarkdown(parsed.root, createLinkResolver(url, parsed.baseHref));
}
