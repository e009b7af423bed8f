import { GRID_TAGS, HOST_TAGS, SCOPE_TAGS, SPECIAL_TAGS } from "./tags.js";
import { append, BLOCK_TAGS, createElement, type Element } from "./tree.js";

export interface OpenTag {
  tag: string;
  element: Element;
  /** Where its children go: the element itself, or an ancestor if it was dissolved. */
  target: Element;
  depth: number;
  /** Its place in the stack. */
  at: number;
  /** It is SVG or MathML. */
  isForeign: boolean;
  /** It is a part of a table that holds no text. */
  isGrid: boolean;
  /** The places of the nearest, itself included: HTML element; special one; edge of a scope; edge of a list item. */
  htmlAt: number;
  specialAt: number;
  scopeAt: number;
  itemAt: number;
  /** The places of all open tags of this name. */
  places: number[];
  /** Its end tag came early, so it ends with what is open inside it. */
  overdue: boolean;
}

/** The open elements. It answers each question in constant time, where a search would be quadratic on a deep page. */
export class OpenTags {
  top: OpenTag;
  private readonly tags: OpenTag[];
  private readonly placesByTag = new Map<string, number[]>();

  constructor(root: Element) {
    this.top = {
      tag: "the root",
      element: root,
      target: root,
      depth: 0,
      at: 0,
      isForeign: false,
      isGrid: false,
      htmlAt: 0,
      specialAt: 0,
      scopeAt: 0,
      itemAt: 0,
      places: [],
      overdue: false,
    };
    this.tags = [this.top];
  }

  push(element: Element, isDissolved: boolean, isForeign: boolean): OpenTag {
    const { top, tags, placesByTag } = this;
    const { tag } = element;
    const at = tags.length;
    const isSpecial = (isForeign ? HOST_TAGS : SPECIAL_TAGS).has(tag);
    let places = placesByTag.get(tag);
    if (!places) {
      places = [];
      placesByTag.set(tag, places);
    }
    places.push(at);
    this.top = {
      tag,
      element,
      target: isDissolved ? top.target : element,
      depth: top.depth + (isDissolved ? 0 : 1),
      at,
      isForeign,
      isGrid: isSpecial && GRID_TAGS.has(tag),
      htmlAt: isForeign ? top.htmlAt : at,
      specialAt: isSpecial ? at : top.specialAt,
      scopeAt: isSpecial && (isForeign || SCOPE_TAGS.has(tag)) ? at : top.scopeAt,
      itemAt: isSpecial && tag !== "div" && tag !== "p" && tag !== "address" ? at : top.itemAt,
      places,
      overdue: false,
    };
    tags.push(this.top);
    return this.top;
  }

  /** Closes the tag at this place and all inside it. The root stays. */
  closeFrom(place: number): void {
    const { tags } = this;
    while (tags.length > Math.max(place, 1) || this.top.overdue) {
      const closed = this.top;
      closed.places.pop();
      tags.pop();
      this.top = tags[tags.length - 1] ?? closed;
      if (closed.target !== closed.element && BLOCK_TAGS.has(closed.tag))
        append(this.top.target, createElement("div"));
    }
  }

  get(place: number): OpenTag | undefined {
    return this.tags[place];
  }

  inside(place: number): OpenTag[] {
    return this.tags.slice(place + 1);
  }

  holds(opened: OpenTag): boolean {
    return this.tags[opened.at] === opened;
  }

  /** The place of the innermost open tag of this name, or 0. */
  nearest(tag: string): number {
    return this.placesByTag.get(tag)?.at(-1) ?? 0;
  }

  nearestOf(tags: string[]): number {
    let place = 0;
    for (const tag of tags) place = Math.max(place, this.nearest(tag));
    return place;
  }
}
