import { type Document, DomHandler, type Element, type ParentNode } from "domhandler";
import { DomUtils, Parser } from "htmlparser2";
import { Failure } from "../contract/failure.js";

/** Parsing stops at this many open elements, because the parser's time for each tag grows with the depth. */
const MAX_DEPTH = 200;

export function parseTree(text: string, xmlMode: boolean): { root: Document; isCut: boolean } {
  let isCut = false;
  const handler = new (class extends DomHandler {
    override onopentag(name: string, attributes: Record<string, string>): void {
      super.onopentag(name, attributes);
      if (this.tagStack.length <= MAX_DEPTH) return;
      isCut = true;
      parser.pause();
    }
  })(undefined, { xmlMode });
  const parser = new Parser(handler, { xmlMode });
  parser.end(text);
  return { root: handler.root, isCut };
}

/** No entity is expanded but XML's own five, and nothing that the document names is fetched. */
export function parseXml(xml: string): Document {
  const { root, isCut } = parseTree(xml, true);
  if (isCut) throw new Failure("unparseable", "The XML is nested too deeply.");
  return root;
}

export const children = (parent: ParentNode | undefined, ...names: string[]): Element[] =>
  names.flatMap((name) => DomUtils.getElementsByTagName(name, parent?.children ?? [], false));

export const textIn = (element: Element | undefined): string =>
  element ? DomUtils.textContent(element).trim() : "";

/** The first of the named children that holds any text. */
export const field = (parent: ParentNode | undefined, ...names: string[]): Element | undefined =>
  children(parent, ...names).find((element) => textIn(element));
