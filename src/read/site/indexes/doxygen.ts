import { decodeHTML } from "entities";
import { symbolsIn } from "../../../text/symbols.js";
import type { AddEntry, Parser } from "./listing.js";

/** The first letters of all names. Each has a file, which is numbered by its place here. */
const INITIALS = /indexSectionsWithContent\s*=\s*\{\s*0\s*:\s*"([^"]*)"/;
/** `['key',['name',['address',1,'scope'],…]]` */
const NAME = /^\s*\['[^']*',\['([^']{1,300})',(.*)/gm;
const PLACE = /\['([^']{1,500})',\d,'([^']{0,1000})'\]/g;
/** `<li>name() : <a href="address">scope</a>, …` */
const ITEM = /<li>([^<]{1,300}):\s*((?:<a [^>]{1,600}>[^<]{0,1000}<\/a>[\s,]*)+)/g;
const LINK = /href="([^"]*)"[^>]*>([^<]*)/g;

/** A scope is the name's owner, the whole name with its parameters, or a file. */
function addPlaces(name: string, places: Iterable<string[]>, add: AddEntry): void {
  const own = symbolsIn(decodeHTML(name), "printed")[0]?.path.at(-1);
  for (const [, url = "", scope = ""] of own ? places : []) {
    const path = symbolsIn(decodeHTML(scope), "printed")[0]?.path ?? [];
    add({ url, symbols: [[...(path.at(-1) === own ? path.slice(0, -1) : path), own].join("::")] });
  }
}

/** `search/searchdata.js`, which leads to the files of the letters, or one of those. */
export const readDoxygen: Parser = (script, add, { initials = "" }) => {
  for (const [, name = "", places = ""] of script.matchAll(NAME))
    addPlaces(name, places.matchAll(PLACE), add);
  const letters = [...(INITIALS.exec(script)?.[1] ?? "")];
  return letters.flatMap((letter, at) => (initials.includes(letter) ? `all_${at.toString(16)}.js` : []));
};

/** A list of members, such as `globals.html`, which a site has even with its search turned off. */
export const readDoxygenPage: Parser = (html, add) => {
  for (const [, name = "", links = ""] of html.matchAll(ITEM)) addPlaces(name, links.matchAll(LINK), add);
};
