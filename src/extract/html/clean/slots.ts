import { adopt, closest, type Element, isBlank, isElement, type Node, walk } from "../dom/tree.js";

/** Components nest, and each may put its content deep within itself. Below this depth it stays where it was written. */
const MAX_SLOT_DEPTH = 100;

const isAttached = (node: Node): boolean => isElement(node) && node.tag === "shadow-root";

/** Shows a declarative shadow root in place of its host's children, which go into its slots. One with no slot is not shown. */
export function fillSlots(shadow: Element): void {
  const host = shadow.parent;
  if (host?.children[shadow.index] !== shadow || host.children.some(isAttached)) return;
  const slots: Element[] = [];
  walk(shadow, (element) => {
    if (element.tag === "slot") slots.push(element);
    return element.tag !== "template";
  });
  shadow.tag = "shadow-root";
  if (slots.some((slot) => !closest(slot, MAX_SLOT_DEPTH, ({ parent }) => !parent))) return;

  const bySlot = new Map<string, Node[]>();
  for (const child of host.children) {
    const name = (isElement(child) && child.attributes.slot) || "";
    if (child !== shadow && !bySlot.get(name)?.push(child)) bySlot.set(name, [child]);
  }
  for (const slot of slots) {
    const name = slot.attributes.name ?? "";
    const nodes = bySlot.get(name);
    bySlot.delete(name);
    if (nodes && !nodes.every(isBlank)) adopt(slot, nodes);
  }
  adopt(host, [shadow]);
}
