import { isRecord } from "../../../contract/json-schema.js";
import type { Entry, Parser } from "./listing.js";

const PACKAGE_PAGE = "package-summary.html";
const NAME = /^[\w$.]{1,300}$/;

const nameIn = (value: unknown): string => (typeof value === "string" && NAME.test(value) ? value : "");

/** The index of packages, of types or of members: an array in a script, with `m`odule, `p`ackage, `c`lass and `l`abel. */
export const readJavadoc: Parser = (script, add, { url, modules = {} }) => {
  const records: unknown = JSON.parse(script.slice(script.indexOf("["), script.lastIndexOf("]") + 1));
  const isOfPackages = url.endsWith("package-search-index.js");
  for (const record of Array.isArray(records) ? records.filter(isRecord) : []) {
    const label = nameIn(String(record.l).replace(/\(.*/s, ""));
    const [pack, type] = isOfPackages ? [label, ""] : [nameIn(record.p), nameIn(record.c) || label];
    if (!label || !pack) continue;
    const module = nameIn(record.m) || (Object.hasOwn(modules, pack) ? modules[pack] : "");
    const folder = `./${module && `${module}/`}${pack.replaceAll(".", "/")}`;
    if (isOfPackages) add({ url: `${folder}/${PACKAGE_PAGE}`, title: pack });
    else if (record.c) add({ url: `${folder}/${type}.html`, symbols: [`${pack}.${type}.${label}`] });
    else add({ url: `${folder}/${type}.html`, title: type, symbols: [`${pack}.${type}`] });
  }
};

/** Only the index of packages says which module holds each. */
export function modulesIn(packages: Entry[], root: string): Record<string, string> {
  return Object.fromEntries(
    packages.flatMap(({ url, title = "" }) => {
      const module = url.slice(root.length, -`/${title}/${PACKAGE_PAGE}`.length);
      return module ? [[title, module]] : [];
    }),
  );
}
