import { isRecord } from "../../../contract/json-schema.js";
import type { Parser } from "./listing.js";

const MAX_DEPTH = 30;
const CODE = /^(?:[\w ]+: )?`(?:new )?([\w$.]{1,200})/;

/** Node's `all.json`: nested entries, each with its heading in `textRaw`, under the `source` file of its page. */
export const readNode: Parser = (text, add) => {
  function visit(value: unknown, page: string | undefined, owner: string, depth: number): void {
    if (!isRecord(value) || depth > MAX_DEPTH) return;
    const own = (typeof value.source === "string" && /([\w-]{1,60})\.md$/.exec(value.source)?.[1]) || page;
    const name = (typeof value.textRaw === "string" && CODE.exec(value.textRaw)?.[1]) || "";
    // A member is named after a variable, as in `emitter.on`, or not at all. People also name it after its class.
    if (own && name)
      add({ url: `./${own}.html`, symbols: [name, `${owner || own}.${name.replace(/.*\./, "")}`] });
    for (const [key, list] of Object.entries(value))
      for (const inner of Array.isArray(list) && key !== "signatures" ? list : [])
        visit(inner, own, value.type === "class" ? name : owner, depth + 1);
  }
  visit(JSON.parse(text), undefined, "", 0);
};
