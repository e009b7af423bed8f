import { Formatting } from "./formatting.js";
import { type OpenTag, OpenTags } from "./stack.js";
import {
  ENDS_FOREIGN,
  ENDS_PARAGRAPH,
  FORMATTING_TAGS,
  HEADING_TAGS,
  HOST_TAGS,
  SEALED_TAGS,
  SPECIAL_TAGS,
  TABLE_PART_TAGS,
  VOID_TAGS,
} from "./tags.js";
import {
  addChild,
  append,
  createElement,
  type Element,
  headingLevel,
  isElement,
  type Node,
  setOf,
} from "./tree.js";

/** Deeper elements are dissolved into their parent, so every later step may recurse. */
const MAX_DEPTH = 160;
/** Plain wrappers dissolve sooner, which leaves room for the lists and tables at the bottom of a deep page. */
const MAX_WRAPPER_DEPTH = 120;
const STRUCTURE_TAGS = setOf("a code em h1 h2 h3 h4 h5 h6 li nav ol p pre strong table td template th tr ul");

const ROW_GROUPS = ["tbody", "thead", "tfoot"];
const INERT = ["template", "noscript"];
/** These may stand between a table's rows. */
const STAYS_IN_GRID = setOf("form noscript script stand-in template");
const RUBY_PARTS = setOf("rb rt rp");
/** The start tags that may end others. */
const MAKES_ROOM = new Set([
  ...[...TABLE_PART_TAGS, ...ENDS_PARAGRAPH, ...STAYS_IN_GRID, ...RUBY_PARTS],
  ...setOf("a button iframe input nobr select"),
]);

/**
 * Builds a tree from tags, repairing unclosed and misnested ones as the HTML standard does. parse5 does so exactly,
 * and takes six times as long; the tests hold this to it.
 */
export class TreeBuilder {
  readonly root: Element = createElement("body");
  private readonly tags = new OpenTags(this.root);
  private readonly formatting = new Formatting(this.tags, (element) => this.insert(element, false));
  private inForm = false;

  /** Whether SVG or MathML is being read, where a tag may close itself and CDATA is text. */
  get inForeign(): boolean {
    const { isForeign, tag } = this.tags.top;
    return isForeign && !HOST_TAGS.has(tag);
  }

  get current(): Element {
    return this.tags.top.element;
  }

  /** The innermost open element of this name. */
  nearest(tag: string): Element | undefined {
    const place = this.tags.nearest(tag);
    return place ? this.tags.get(place)?.element : undefined;
  }

  /** In HTML, the slash of `<span/>` means nothing. */
  open(element: Element, selfClosing = false): void {
    const { tags, formatting } = this;
    const { tag } = element;
    if (this.inForeign && ENDS_FOREIGN.has(tag)) this.leaveForeign();
    const wasForeign = this.inForeign;
    if (!wasForeign && !this.makeRoom(tag)) return;
    const isForeign = wasForeign || tag === "svg" || tag === "math";
    const isEmptyForm = tag === "form" && tags.top.isGrid;
    const opened = this.insert(element, isForeign);
    if (isForeign ? selfClosing : VOID_TAGS.has(tag) || isEmptyForm) tags.closeFrom(opened.at);
    else if (!isForeign && (FORMATTING_TAGS.has(tag) || SEALED_TAGS.has(tag))) formatting.add(opened);
  }

  close(tag: string): void {
    const { tags } = this;
    if (this.inForeign && (tag === "p" || tag === "br")) this.leaveForeign();
    const { top } = tags;
    const isHeading = tag.length === 2 && HEADING_TAGS.includes(tag);
    const place = tag === top.tag ? top.at : isHeading ? tags.nearestOf(HEADING_TAGS) : tags.nearest(tag);
    if (place > top.htmlAt) tags.closeFrom(place);
    else if (tag === "br") this.open(createElement(tag));
    else if (tag === "form") this.closeForm(place);
    else if (FORMATTING_TAGS.has(tag) && this.formatting.end(tag)) return;
    else if (place > 0 && (place === top.at || place >= this.reachOf(tag))) tags.closeFrom(place);
    else if (tag === "p") this.place(createElement(tag));
  }

  text(text: string): void {
    const { top } = this.tags;
    if (top.isGrid && !/[^ \t\n\f]/.test(text)) addChild(top.target, text);
    else {
      if (!this.inForeign) this.formatting.resume();
      this.place(text);
    }
  }

  /** The outermost place that an end tag can close. */
  private reachOf(tag: string): number {
    const { tags } = this;
    const { scopeAt, specialAt } = tags.top;
    if (INERT.includes(tag)) return 0;
    if (tag === "table" || TABLE_PART_TAGS.has(tag))
      return Math.max(tags.nearest("table"), tags.nearestOf(INERT));
    if (tag === "p") return Math.max(scopeAt, tags.nearest("button"));
    if (tag === "li") return Math.max(scopeAt, tags.nearest("ul"), tags.nearest("ol"));
    return SPECIAL_TAGS.has(tag) ? scopeAt : specialAt;
  }

  private closeInReach(tag: string): void {
    const place = this.tags.nearest(tag);
    if (place > 0 && place >= this.reachOf(tag)) this.tags.closeFrom(place);
  }

  private closeForm(place: number): void {
    const { tags } = this;
    const form = this.inForm && place > tags.top.scopeAt ? tags.get(place) : undefined;
    if (tags.nearestOf(INERT) === 0) this.inForm = false;
    if (!form) return;
    while (/^(?:p|li|dd|dt)$/.test(tags.top.tag)) tags.closeFrom(tags.top.at);
    form.overdue = true;
    tags.closeFrom(tags.top.at + 1);
  }

  private leaveForeign(): void {
    while (this.inForeign) this.tags.closeFrom(this.tags.top.at);
  }

  /** Closes what a start tag ends, and opens what it implies. Returns false if the tag is to be ignored. */
  private makeRoom(tag: string): boolean {
    const { tags, formatting } = this;
    if (!MAKES_ROOM.has(tag)) {
      formatting.resume();
      return true;
    }
    if (TABLE_PART_TAGS.has(tag)) return this.makeRoomInTable(tag);
    if (tag === "noscript" && tags.nearest(tag) > 0) return false;
    if (tag === "form" && tags.nearestOf(INERT) === 0) {
      if (this.inForm) return false;
      this.inForm = true;
    }
    if (tag === "li" || tag === "dd" || tag === "dt") {
      const item = tags.get(tags.top.itemAt);
      if (item && (tag === "li" ? item.tag === "li" : item.tag === "dd" || item.tag === "dt"))
        tags.closeFrom(item.at);
    } else if (tag === "table" && tags.nearest(tag) > tags.nearestOf(["td", "th", "caption"]))
      this.closeInReach(tag);
    else if (tag === "a" || tag === "nobr") formatting.end(tag);
    else if (tag === "button") this.closeInReach(tag);
    else if (tag === "input" || tag === "select") this.closeInReach("select");
    else if (RUBY_PARTS.has(tag) && RUBY_PARTS.has(tags.top.tag)) tags.closeFrom(tags.top.at);

    if (ENDS_PARAGRAPH.has(tag)) this.closeInReach("p");
    if (tag === "xmp" || !(ENDS_PARAGRAPH.has(tag) || STAYS_IN_GRID.has(tag) || tag === "iframe"))
      formatting.resume();
    if (headingLevel(this.current) && HEADING_TAGS.includes(tag)) tags.closeFrom(tags.top.at);
    return true;
  }

  private makeRoomInTable(tag: string): boolean {
    const { tags } = this;
    const table = tags.nearest("table");
    if (table <= tags.nearestOf(INERT)) {
      // A browser runs such cells together, which could make one number of two.
      addChild(tags.top.target, " ");
      return false;
    }
    const isCell = tag === "td" || tag === "th";
    const row = isCell ? tags.nearest("tr") : 0;
    const group = isCell || tag === "tr" ? tags.nearestOf(ROW_GROUPS) : 0;
    tags.closeFrom(Math.max(table, group, row) + 1);
    if (row > table) return true;
    if ((isCell || tag === "tr") && group < table) this.insert(createElement("tbody"), false);
    if (isCell) this.insert(createElement("tr"), false);
    return true;
  }

  private insert(element: Element, isForeign: boolean): OpenTag {
    const { depth, target } = this.tags.top;
    const fits = depth < MAX_WRAPPER_DEPTH || (depth < MAX_DEPTH && carriesMeaning(element));
    element.parent = target;
    if (fits || element.breaks || VOID_TAGS.has(element.tag)) this.place(element);
    return this.tags.push(element, !fits, isForeign);
  }

  private place(node: Node): void {
    const { tags } = this;
    const { isGrid, target, element } = tags.top;
    const isStray =
      isGrid &&
      target === element &&
      !(isElement(node) && (TABLE_PART_TAGS.has(node.tag) || STAYS_IN_GRID.has(node.tag)));
    const table = isStray ? tags.get(tags.nearest("table"))?.element : undefined;
    if (table?.parent) {
      if (isElement(node)) Object.assign(node, { parent: table.parent, index: table.index });
      table.parent.children.splice(table.index++, 0, node);
    } else if (isElement(node)) append(target, node);
    else addChild(target, node);
  }
}

function carriesMeaning({ tag, attributes }: Element): boolean {
  return STRUCTURE_TAGS.has(tag) || attributes.hidden !== undefined || attributes.style !== undefined;
}
