import { Tokenizer } from "htmlparser2";

/** The private members that are relied on. The version is pinned and bundled, and the parser's tests cover them. */
interface Cursor {
  buffer: string;
  index: number;
  offset: number;
}

/** htmlparser2's tokenizer, except that the end of a text or an attribute's value is found by a native search. */
export class SkippingTokenizer extends Tokenizer {}

Object.assign(SkippingTokenizer.prototype, {
  fastForwardTo(this: Cursor, code: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(code), this.index + 1 - this.offset);
    this.index = this.offset + (found < 0 ? this.buffer.length - 1 : found);
    return found >= 0;
  },
});
