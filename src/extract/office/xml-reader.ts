// Reads XML piece by piece. A sheet's may be 200 MB, and with htmlparser2's tokenizer that takes longer than a job may.
import { getEncoding } from "encoding-sniffer";
import { decodeXML } from "entities";
import iconv from "iconv-lite";
import { damaged } from "../failures.js";
import { elements, type Xml } from "./xml.js";

/** Is told of each element as it ends, and returns true to have it dropped. So a sheet is never in memory as XML. */
export type Consume = (element: Xml, parent: Xml) => boolean;

const MAX_DEPTH = 200;
const PIECE_BYTES = 64 * 1024;
const KNOWN_NAMES = 1024;
const [SPACE, BANG, QUOTE, APOSTROPHE, SLASH, COLON, EQUALS, CLOSE, QUESTION] = [...` !"'/:=>?`].map((sign) =>
  sign.charCodeAt(0),
) as [number, ...number[]];
/** What is no element, by how it starts and ends. */
const ASIDES = [
  ["<![CDATA[", "]]>"],
  ["<!--", "-->"],
  ["<", ">"],
] as const;

const decoded = (text: string): string => (text.includes("&") ? decodeXML(text) : text);

class Reader {
  readonly document: Xml = { name: "", attributes: {}, children: [] };
  readonly around: Xml[] = [];
  private current = this.document;
  private source = "";
  private at = 0;
  private isPrefixed = false;
  /** By their hash. A name is met a million times, and is cut out of the text only once. */
  private readonly names = new Array<string>(KNOWN_NAMES).fill("");

  constructor(private readonly consume?: Consume) {}

  /** Gives back the end of the text that is not complete yet. */
  read(source: string): string {
    this.source = source;
    for (let done = 0; ; done = this.at) {
      const start = source.indexOf("<", done);
      if (start < 0) return source.slice(done);
      if (start > done) this.add(decoded(source.slice(done, start)));
      if (!this.readMarkup(start)) return source.slice(start);
    }
  }

  /** Tells whether it was complete. */
  private readMarkup(start: number): boolean {
    const { source } = this;
    const kind = source.charCodeAt(start + 1);
    if (kind === SLASH) {
      this.at = source.indexOf(">", start) + 1;
      if (this.at > 0) this.close();
      return this.at > 0;
    }
    if (kind !== BANG && kind !== QUESTION) return this.readTag(start);
    const [opening, closing] = ASIDES.find(([each]) => source.startsWith(each, start)) ?? ASIDES[2];
    const end = source.indexOf(closing, start + opening.length);
    if (end >= 0 && closing === "]]>") this.add(source.slice(start + opening.length, end));
    this.at = end + closing.length;
    return end >= 0;
  }

  private readTag(start: number): boolean {
    const { source } = this;
    this.at = start + 1;
    const element: Xml = { name: this.readName(), attributes: {}, children: [] };
    for (let attribute = ""; this.at < source.length; ) {
      const code = source.charCodeAt(this.at);
      if (code === CLOSE) {
        if (this.around.push(this.current) > MAX_DEPTH) throw damaged("document");
        this.current = element;
        if (source.charCodeAt(this.at++ - 1) === SLASH) this.close();
        return true;
      }
      if (code === QUOTE || code === APOSTROPHE) {
        const end = source.indexOf(code === QUOTE ? '"' : "'", this.at + 1);
        if (end < 0) return false;
        const value = decoded(source.slice(this.at + 1, end));
        if (this.isPrefixed && attribute === "id") element.attributes["r:id"] = value;
        element.attributes[attribute] ??= value;
        this.at = end + 1;
      } else if (code <= SPACE || code === EQUALS || code === SLASH) this.at++;
      else attribute = this.readName();
    }
    return false;
  }

  /** Without its prefix. */
  private readName(): string {
    const { source, names } = this;
    let start = this.at;
    let end = start;
    let hash = 0;
    for (let code = source.charCodeAt(end); code > SPACE; code = source.charCodeAt(++end)) {
      if (code === CLOSE || code === EQUALS || code === SLASH) break;
      if (code === COLON) start = end + 1;
      hash = code === COLON ? 0 : (hash * 31 + code) % KNOWN_NAMES;
    }
    this.isPrefixed = start > this.at;
    this.at = end;
    const known = names[hash] ?? "";
    if (known.length === end - start && source.startsWith(known, start)) return known;
    names[hash] = source.slice(start, end);
    return source.slice(start, end);
  }

  private add(node: Xml | string): void {
    const { children } = this.current;
    // The first push to an empty list would make room for seventeen.
    if (children.length === 0) this.current.children = [node];
    else if (typeof node === "string" && typeof children.at(-1) === "string")
      children.push(children.pop() + node);
    else children.push(node);
  }

  private close(): void {
    const element = this.current;
    const parent = this.around.pop();
    if (!parent) return;
    this.current = parent;
    if (!this.consume?.(element, parent)) this.add(element);
  }
}

/** No entity is expanded but XML's own, and nothing that the document names is fetched. */
export function readXml(bytes: Buffer, consume?: Consume): Xml {
  const decoder = iconv.getDecoder(getEncoding(bytes, { defaultEncoding: "utf-8" }));
  const reader = new Reader(consume);
  let rest = "";
  for (let at = 0; at < bytes.length; ) {
    // The pieces grow with what is left over, so that one long text is not searched again and again.
    const piece = bytes.subarray(at, at + PIECE_BYTES + rest.length);
    at += piece.length;
    rest = reader.read([rest, decoder.write(piece)].join(""));
  }
  if (reader.around.length > 0) throw damaged("document");
  return elements(reader.document)[0] ?? reader.document;
}
