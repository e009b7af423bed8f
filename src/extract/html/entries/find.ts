// Finds the entries of an API reference by their shape: an anchor, a head that names a symbol, and a description.
import { symbolsIn } from "../../../text/symbols.js";
import {
  type Element,
  find,
  headingLevel,
  holdsText,
  isBlank,
  isElement,
  listOf,
  type Node,
  shortTextOf,
  walk,
} from "../dom/tree.js";
import { type Definition, definitionIn, namedBy } from "./name.js";

const MAX_ENTRIES = 10_000;
const MAX_HEAD_CHARS = 1000;
/** A version and a link to the source, which are drawn beside the head but written before it. */
const MAX_BADGE_CHARS = 80;
const MAX_IDS = 8;
const SIGNATURE_CLASS = /signature|proto|decl/i;
/** How far into the block after a head its signature may lie. */
const SIGNATURE_DEPTH = 3;
/** An id that gives a kind and a name, as `v:foldr` and `method-i-each` do. */
const KIND_AND_NAME = /^[\w.]+[-:.][\w.:-]*[a-z]/i;

export interface FoundEntry extends Definition {
  head: Element;
  /** The outermost element that begins with the head and holds no other entry. It may be the head. */
  wrapper: Element;
  signature?: Element;
}

export interface Reference {
  entries: FoundEntry[];
  /** The elements that hold only a badge and then a heading. */
  badged: Element[];
}

interface Search extends Reference {
  /** The ids met, and the elements opened, since the last text. */
  ids: string[];
  opened: Element[];
  wrappers: Map<FoundEntry, Element[]>;
}

const idOf = ({ id, tag, attributes }: Element): string => id || (tag === "a" && attributes.name) || "";
const isFilled = (node: Node): boolean => !isBlank(node);
const isBlock = (node: Node): boolean => isElement(node) && node.breaks;

function isBadged({ id, children }: Element): boolean {
  const last = id ? children.findLast(isFilled) : undefined;
  if (!isElement(last) || !headingLevel(last)) return false;
  const before = children.slice(0, children.lastIndexOf(last));
  const texts = Array.from(before, (node) =>
    isElement(node) && headingLevel(node) ? undefined : shortTextOf(node, MAX_BADGE_CHARS),
  );
  return !texts.includes(undefined) && texts.join("") !== "";
}

/** The innermost element at the start of a block that is named like a signature, or else a listing there. */
function signatureIn(block: Node | undefined): Element | undefined {
  const chain: Element[] = [];
  for (
    let node = block;
    isElement(node) && chain.length <= SIGNATURE_DEPTH;
    node = node.children.find(isFilled)
  )
    chain.push(node);
  const found = chain.findLast(({ tag, className }) => tag === "pre" || SIGNATURE_CLASS.test(className));
  return found?.breaks && !find(found, ({ tag }) => tag === "p") ? found : undefined;
}

function isAllCode(element: Element): boolean {
  return (
    element.tag === "code" ||
    element.children.every((node) => !holdsText(node) || (isElement(node) && isAllCode(node)))
  );
}

/** Some generators use no heading. There a line is a head when its id names it, and it is no sentence. */
function isHeadLine(line: Element, ids: string[]): boolean {
  const named = ids.filter((id) => KIND_AND_NAME.test(id));
  const text = named.length > 0 && shortTextOf(line, MAX_HEAD_CHARS);
  if (!text || !/[(=→]|::|->| : /.test(text) || /[a-z] [a-z]+(?:[.!?:]\)?$|[.!?] [A-Z(])/.test(text))
    return false;
  const symbols = symbolsIn(text, "printed").slice(0, 3);
  return named.some((id) => namedBy(id, symbols));
}

function examine(head: Element, next: Node | undefined, search: Search): void {
  const isHeading = headingLevel(head) > 0 || (head.tag === "dt" && head.id !== "");
  if (!isHeading && head.tag !== "p" && head.tag !== "div") return;
  const ids = search.ids.slice(-MAX_IDS);
  walk(head, (inner) => !idOf(inner) || ids.push(idOf(inner)) < 2 * MAX_IDS);
  if (ids.length === 0 || (!isHeading && !isHeadLine(head, ids))) return;
  const text = shortTextOf(head, MAX_HEAD_CHARS);
  if (!text) return;
  const signature = signatureIn(next);
  const declared = signature && shortTextOf(signature, MAX_HEAD_CHARS);
  const definition = definitionIn({
    text,
    ids,
    isCode: isAllCode(head),
    trustsIds: !isHeading,
    next: declared
      ? { text: declared, isMarked: signature.tag !== "pre" || !/[;.)]$/.test(declared) }
      : undefined,
  });
  if (!definition) return;
  const entry = {
    ...definition,
    head,
    wrapper: head,
    signature: definition.hasSignature ? signature : undefined,
  };
  search.entries.push(entry);
  search.wrappers.set(entry, [...search.opened]);
}

function visit(element: Element, next: Node | undefined, search: Search): void {
  const { tag, children } = element;
  if (idOf(element)) search.ids.push(idOf(element));
  search.opened.push(element);
  const isLine = element.breaks && (headingLevel(element) > 0 || !children.some(isBlock));
  if (isLine && search.entries.length < MAX_ENTRIES) examine(element, next, search);
  const hasBadge = !isLine && isBadged(element);
  if (hasBadge) search.badged.push(element);

  if (!isLine && tag !== "table")
    visitAll(hasBadge ? children.filter(isFilled).slice(-1) : children, next, search);
  else if (holdsText(element)) passText(search);
  else walk(element, (inner) => !idOf(inner) || search.ids.push(idOf(inner)));
  if (search.opened.at(-1) === element) search.opened.pop();
}

function visitAll(nodes: Node[], next: Node | undefined, search: Search): void {
  // Each waits for the one after it, which may be its signature.
  let waiting: Element | undefined;
  for (const node of nodes) {
    if (isBlank(node)) continue;
    if (waiting) visit(waiting, node, search);
    waiting = isElement(node) ? node : undefined;
    if (!waiting) passText(search);
  }
  if (waiting) visit(waiting, next, search);
}

function passText({ ids, opened }: Search): void {
  // Setting the length would free the room, which the next line needs again.
  while (ids.length > 0) ids.pop();
  while (opened.length > 0) opened.pop();
}

/** Nothing in the tree is changed. */
export function findEntries(root: Element): Reference {
  const search: Search = {
    entries: listOf(),
    badged: listOf(),
    ids: listOf(),
    opened: listOf(),
    wrappers: new Map(),
  };
  visit(root, undefined, search);
  const { badged, wrappers } = search;
  // The headline names the page, which needs no anchor.
  const headline = search.entries.length > 0 && find(root, ({ tag }) => tag === "h1");
  const entries = search.entries.filter(({ head }) => head !== headline);
  // One heading alone may look like code by chance.
  if (entries.length < 2 && !entries[0]?.isSure) return { entries: [], badged: [] };
  const held = new Map<Element, number>();
  for (const { head } of entries)
    for (let outer: Element | undefined = head; outer; outer = outer.parent)
      held.set(outer, (held.get(outer) ?? 0) + 1);
  for (const entry of entries)
    entry.wrapper = wrappers.get(entry)?.find((outer) => held.get(outer) === 1) ?? entry.head;
  return { entries, badged };
}
