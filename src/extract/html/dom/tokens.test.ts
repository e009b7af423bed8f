import fc from "fast-check";
import { Tokenizer } from "htmlparser2";
import { expect, test } from "vitest";
import { readTokens } from "./tokens.js";

function tokensOf(html) {
  const tokens = [];
  readTokens(html, {
    open({ tag, attributes }, selfClosing, end) {
      tokens.push(["open", tag, { ...attributes }, selfClosing]);
      return end;
    },
    close: (tag) => tokens.push(["close", tag]),
    text: (text) => tokens.push(["text", text]),
    comment: () => {},
  });
  return tokens;
}

function peerTokensOf(html) {
  const tokens = [];
  const nameAt = (start, end) => html.slice(start, end).toLowerCase();
  let [tag, attributes, name, value] = ["", {}, "", ""];
  const handlers = {
    onopentagname(start, end) {
      [tag, attributes] = [nameAt(start, end), {}];
    },
    onattribname(start, end) {
      [name, value] = [nameAt(start, end), ""];
    },
    onattribdata(start, end) {
      value += html.slice(start, end);
    },
    onattribend() {
      attributes[name] ??= value;
    },
    onopentagend: () => tokens.push(["open", tag, attributes, false]),
    onselfclosingtag: () => tokens.push(["open", tag, attributes, true]),
    onclosetag: (start, end) => tokens.push(["close", nameAt(start, end)]),
    ontext: (start, end) => start >= 0 && tokens.push(["text", html.slice(start, end)]),
  };
  const ignoringTheRest = new Proxy(handlers, { get: (known, event) => known[event] ?? (() => {}) });
  const tokenizer = new Tokenizer({ decodeEntities: false }, ignoringTheRest);
  tokenizer.write(html);
  tokenizer.end();
  return tokens;
}

const PIECES = [
  ...`<a <B </a </ < > > /> / = =" =' " ' a B é <!-- --> --!> - ! <! <? <!doctype`.split(" "),
  ...[" ", " ", "\n", "\t", "\f", "\u00A0"],
];

test("any jumble of markup is divided as htmlparser2 divides it", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 24, size: "max" }), (pieces) => {
      const html = `${pieces.join("")} `;
      // Here htmlparser2 departs from the standard: it sees no attributes in an end tag, and takes `/ >` for `/>`.
      fc.pre(!/<\/[ab][^>]*=|\/\s+>/i.test(html));
      expect(tokensOf(html)).toEqual(peerTokensOf(html));
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test("entities are decoded, but a parameter of an address is not taken for one", () => {
  expect(tokensOf('<a href="?a&amp;b&copy=1">&lt;&copy')).toEqual([
    ["open", "a", { href: "?a&b&copy=1" }, false],
    ["text", "<©"],
  ]);
});
