import type { OpenTag, OpenTags } from "./stack.js";
import { SEALED_TAGS, SPECIAL_TAGS } from "./tags.js";
import { adopt, append, createElement, type Element, listOf } from "./tree.js";

/** Limits that no real page reaches, and that keep the work linear. */
const MAX_ACTIVE = 12;
const MAX_MISNESTED = 32;
const MAX_COPIES = 50_000;
/** The standard's own limit on how far from a block an element is carried over to it. */
const MAX_CARRIED = 3;

/** Formatting such as `<b>` or `<a>` lasts until its end tag, whatever blocks begin or end on the way. */
export class Formatting {
  /** The elements that have had no end tag, in each cell or the like that is open. */
  private readonly levels: { owner: OpenTag; active: OpenTag[] }[];
  private readonly open: OpenTags;
  private readonly insert: (element: Element) => OpenTag;
  private copies = 0;

  constructor(open: OpenTags, insert: (element: Element) => OpenTag) {
    this.open = open;
    this.insert = insert;
    this.levels = [{ owner: open.top, active: [] }];
  }

  private get active(): OpenTag[] {
    const { levels, open } = this;
    for (let level = levels[levels.length - 1]; level; level = levels[levels.length - 1]) {
      if (open.holds(level.owner)) return level.active;
      levels.pop();
    }
    return [];
  }

  add(opened: OpenTag): void {
    const { active } = this;
    if (SEALED_TAGS.has(opened.tag)) this.levels.push({ owner: opened, active: [] });
    else if (active.push(opened) > MAX_ACTIVE) active.shift();
  }

  /** Opens again those that a block's end cut short. */
  resume(): void {
    const { active, open } = this;
    const last = active.length > 0 && active[active.length - 1];
    if (!last || open.holds(last) || this.copies > MAX_COPIES) return;
    const from = active.findLastIndex((opened) => open.holds(opened)) + 1;
    for (const { element } of active.splice(from)) active.push(this.insert(this.copyOf(element)));
  }

  /** Returns whether there was one of this name to end. */
  end(tag: string): boolean {
    const { active, open } = this;
    const index = active.findLastIndex((opened) => opened.tag === tag);
    const ended = active[index];
    if (!ended) return false;
    if (open.holds(ended) && ended.at < open.top.scopeAt) return true;
    active.splice(index, 1);
    if (!open.holds(ended)) return true;
    const { top } = open;
    const isTooDeep = top.at - ended.at > MAX_MISNESTED || top.depth < top.at || this.copies > MAX_COPIES;
    if (ended.at > top.specialAt) open.closeFrom(ended.at);
    else if (isTooDeep) ended.overdue = true;
    else this.liftBlocks(ended);
    return true;
  }

  /** Turns `<b>1<p>2</b>` into `<b>1</b><p><b>2</b>`, with the paragraph still open: the "adoption agency". */
  private liftBlocks(ended: OpenTag): void {
    const { active, open } = this;
    const inside = open.inside(ended.at);
    let between: OpenTag[] = [];
    open.closeFrom(ended.at);
    for (const opened of inside) {
      if (opened.overdue) continue;
      if (!SPECIAL_TAGS.has(opened.tag)) {
        between.push(opened);
        continue;
      }
      for (const [at, inline] of between.entries()) {
        const index = active.indexOf(inline);
        if (index < 0) continue;
        if (between.length - at > MAX_CARRIED) active.splice(index, 1);
        else active[index] = this.insert(this.copyOf(inline.element));
      }
      between = [];
      const block = opened.element;
      const siblings = block.parent?.children ?? [];
      siblings.splice(siblings.lastIndexOf(block), 1);
      const copy = this.copyOf(ended.element);
      adopt(copy, block.children);
      block.children = listOf();
      append(block, copy);
      this.insert(block);
    }
  }

  private copyOf({ tag, className, attributes }: Element): Element {
    this.copies++;
    return Object.assign(createElement(tag), { className, attributes });
  }
}
