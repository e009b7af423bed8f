// Office's newer formats, OpenDocument and EPUB are ZIP archives of XML files.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { MEGABYTE } from "../../config/limits.js";
import { tooMuchInside } from "../failures.js";

const MAX_EXPANDED_BYTES = 100 * MEGABYTE;
const MAX_ENTRIES = 20_000;
/** Pictures, films, fonts and the like, of which only a description is read. */
const MEDIA =
  /\.(?:png|jpe?g|gif|bmp|tiff?|[ew]mf|webp|mp[34]|m4a|mov|wmv|wav|avi|[ot]tf|odttf|fntdata|woff2?)$/i;

export const isZip = (body: Uint8Array): boolean => body[0] === 0x50 && body[1] === 0x4b;

/** Unpacks the parts whose names match. It refuses an archive that expands past the limit, before it unpacks more. */
function unpack(body: Uint8Array, isWanted: (name: string) => boolean): Record<string, Uint8Array> {
  let [bytes, entries] = [0, 0];
  return unzipSync(body, {
    filter({ name, originalSize }): boolean {
      bytes += originalSize;
      if (bytes > MAX_EXPANDED_BYTES || ++entries > MAX_ENTRIES) throw tooMuchInside();
      return isWanted(name);
    },
  });
}

/** The text of the first part whose name matches, or nothing. */
export function partOf(body: Uint8Array, names: RegExp): string {
  const [part] = Object.values(unpack(body, (name) => names.test(name)));
  return part ? strFromU8(part) : "";
}

/** The archive with some of its parts rewritten, and without its media. */
export function rewritten(body: Uint8Array, names: RegExp, rewrite: (xml: string) => string): Uint8Array {
  const parts = Object.entries(unpack(body, (name) => !MEDIA.test(name)));
  // As Latin-1, every byte comes back as it was, whatever the part's encoding.
  const changed = parts.map(([name, part]) => [
    name,
    names.test(name) ? strToU8(rewrite(strFromU8(part, true)), true) : part,
  ]);
  return zipSync(Object.fromEntries(changed), { level: 0 });
}
