// What a person finds at a citation, worked out from the file alone and with none of Delve's code.
import type { Files } from "../../../fixtures/github/repository.js";

const slugOf = (title: string): string =>
  title
    .replace(/\]\([^)]*\)|&amp;/g, "")
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-");

/** From the heading with this anchor to the next heading. */
function section(lines: string[], anchor: string, isRst: boolean): string {
  const headings: { at: number; slug: string }[] = [];
  let isCode = false;
  lines.forEach((line, at) => {
    if (!isRst && /^\s*(?:```|~~~)/.test(line)) isCode = !isCode;
    const isUnderlined =
      /\w/.test(line) && (isRst ? /^([^\w\s])\1{2,}\s*$/ : /^([=-])\1+\s*$/).test(lines[at + 1] ?? "");
    const title = isUnderlined ? line : !isRst && /^#+ (.*?)[ #]*$/.exec(line)?.[1];
    if (title && !isCode) headings.push({ at, slug: slugOf(title) });
  });
  const own = headings.findIndex(({ slug }, at) => {
    const before = headings.slice(0, at).filter((other) => other.slug === slug).length;
    return anchor === (before ? `${slug}-${before}` : slug);
  });
  return own < 0 ? "" : lines.slice(headings[own]?.at, headings[own + 1]?.at).join("\n");
}

/** Empty for an address that leads to no file, no heading or no lines. */
export function citedText(address: string, root: string, files: Files): string {
  const { origin, pathname, search, hash } = new URL(address);
  const path = decodeURIComponent((origin + pathname).replace(root, ""));
  const content = files[path];
  if (!(content instanceof Uint8Array)) return "";
  const lines = Buffer.from(content).toString().split(/\r?\n/);
  const [, first, last = first] = /^#L(\d+)(?:-L(\d+))?$/.exec(hash) ?? [];
  const isRendered = /\.(?:md|rst)$/.test(path) && search !== "?plain=1";
  if (isRendered) return section(lines, decodeURIComponent(hash.slice(1)), path.endsWith(".rst"));
  return first && Number(last) <= lines.length ? lines.slice(Number(first) - 1, Number(last)).join("\n") : "";
}
