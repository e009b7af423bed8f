import { createHash } from "node:crypto";
import { unescape as percentDecode } from "node:querystring";

const MAX_SLUG_CHARS = 60;
const HASH_HEX_DIGITS = 20;

/** The name of every file of ours, whole or half written. dsh-tool-ddgs saves into the same directory. */
export const OUR_FILE = new RegExp(
  `^[a-z\\d-]*delve-[a-f\\d]{${HASH_HEX_DIGITS}}\\.md(?:\\.[a-f\\d-]+\\.tmp)?$`,
);

/**
 * The host and path as words, then a hash of the whole URL. A login, a query and `;` parameters may hold secrets, so
 * they reach only the hash. With one case and no dot before the extension, Windows never takes it for a device.
 */
export function fileNameOf({ host, pathname, href }: URL): string {
  const slug = percentDecode(host + pathname.replace(/;[^/]*/g, ""))
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, " ")
    .slice(0, MAX_SLUG_CHARS);
  const hash = createHash("sha256").update(href).digest("hex").slice(0, HASH_HEX_DIGITS);
  return `${`${slug} delve ${hash}`.trim().replace(/ +/g, "-")}.md`;
}
