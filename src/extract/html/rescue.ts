import { cleanTree } from "./clean/clean.js";
import { parseHtml } from "./dom/parse.js";
import type { Element } from "./dom/tree.js";
import { type Entity, textField } from "./json-ld.js";
import type { Block } from "./select/layout.js";
import { Measures, measure } from "./select/measure.js";

/** A body with more letters than this in its sentences stands by itself. */
const MAX_THIN_PROSE = 500;
/** The declared text must be this many times the body's, or it is only a summary or a copy. */
const MIN_GAIN = 2;
const MIN_DECLARED_SIZE = 60;

/** Replaces a body that is next to empty with the text in the page's JSON-LD, under the same headline. */
export function rescueThinBody(root: Element, kept: Block[], entities: Entity[]): void {
  const prose = kept.reduce((sum, block) => sum + block.prose, 0);
  if (prose > MAX_THIN_PROSE) return;
  const text = declaredText(entities);
  if (!text) return;
  // The text may be HTML, or plain with a line for each paragraph.
  const declared = parseHtml(
    /<(?:p|br|div|li)\b/i.test(text)
      ? text
      : text.replace(/<(?!\/?(?:a|b|i|em|strong)[ >])/g, "&lt;").replace(/[\r\n]+/g, "<p>"),
  );
  cleanTree({ ...declared, isFragment: true });
  const bodySize = kept.reduce((sum, block) => sum + (block.level === 1 ? 0 : block.size), 0);
  if (measure([declared.root], new Measures()).size < Math.max(bodySize * MIN_GAIN, MIN_DECLARED_SIZE))
    return;
  const headline = kept.find(({ level }) => level === 1)?.box.element;
  root.children = [headline ?? "", declared.root];
}

/** An article, a post, or the description of a product, vacancy, recipe or event. */
function declaredText(entities: Entity[]): string | undefined {
  const described = entities.filter((entity) =>
    /Product|JobPosting|Recipe|Event/.test(`${textField([entity], "@type")}`),
  );
  return (
    textField(entities, "articleBody") ?? textField(entities, "text") ?? textField(described, "description")
  );
}
