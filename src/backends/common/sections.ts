import { escapeLabel } from "../../extract/html/markdown/escape.js";
import { autolink, blocks, literal } from "../../extract/markup.js";
import { oneLine } from "../../text/clean.js";

/** A post with a heading of its own, which puts it in the outline. */
export interface Section {
  /** Plain text, unlike that of any other section. */
  heading: string;
  level?: number;
  /** The fragments by which the site links to it. */
  ids: (string | undefined)[];
  blocks: (string | undefined)[];
}

export function renderSections(sections: Section[]): { markdown: string; anchors: Record<string, string> } {
  const written = sections.map(({ heading, level = 2, blocks: parts }) =>
    blocks(`${"#".repeat(level)} ${literal(heading)}`, ...parts),
  );
  const anchors = sections.flatMap(({ ids, heading }) => ids.flatMap((id) => (id ? [[id, heading]] : [])));
  return { markdown: written.join("\n\n"), anchors: Object.fromEntries(anchors) };
}

/** A link with plain text as its label, or only the label if the address is not a web address. */
export function link(label: string, address: string | null | undefined): string {
  const target = autolink(address).slice(1, -1).replaceAll("(", "%28").replaceAll(")", "%29");
  return target ? `[${escapeLabel(oneLine(label))}](${target})` : literal(label);
}
