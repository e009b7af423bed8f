// A site may hold its manual several times over, in other versions and languages. Only the picked edition answers.
import type { WholePage } from "../whole-page.js";
import { pageKey } from "./folder.js";
import { isHistory } from "./history.js";

/** Not every code: many are also the names of programming languages. */
const CODES =
  "af ar az bg bn ca cs da de el en eo es et eu fa fi fr gl he hi hr hu hy id it ja ka kk ko lt lv ms nb nl no pl pt ro ru sk sl sq sr sv ta th tr uk ur uz vi zh";
const LANGUAGE = new RegExp(`^(?:${CODES.replaceAll(" ", "|")})(?:[-_][a-z\\d]{2,4}){0,2}$`, "i");
const LANGUAGE_PARAMETERS = ["hl", "lang", "language", "lng", "locale"];
const NUMBERED = /^(?:v\d+(?:\.(?:\d+|x))*|\d+(?:\.(?:\d+|x))+)(?:-[\w.]+)?$/i;
const CURRENT = ["stable", "current", "latest"];
/** These are also the names of ordinary folders. */
const MAYBE_VERSION =
  /^(?:\d{1,3}|stable|current|latest|next|dev|devel|nightly|main|master|beta|canary|unstable)$/;
/** An edition's folder is one of the first two under the site's. */
const MAX_DEPTH = 2;

type Kind = "version" | "language";

const kindOf = (name: string): Kind | undefined =>
  LANGUAGE.test(name) ? "language" : NUMBERED.test(name) || MAYBE_VERSION.test(name) ? "version" : undefined;

const primary = (language = ""): string => language.toLowerCase().replace(/[-_].*/, "");

/** The address in the pick's language, where a parameter chooses that. */
export function inLanguageOf(pick: URL, address: string): string {
  if (!address.includes("?")) return address;
  const url = new URL(address);
  for (const name of LANGUAGE_PARAMETERS.filter((name) => LANGUAGE.test(url.searchParams.get(name) ?? ""))) {
    const own = pick.searchParams.get(name);
    if (own) url.searchParams.set(name, own);
    else url.searchParams.delete(name);
  }
  return url.href;
}

/** The folders on the way to a page that are named like an edition, each with the rest of the way. */
function foldersOf(
  folder: string,
  key: string,
): { parent: string; name: string; kind: Kind; rest: string }[] {
  const parts = key.slice(folder.length).split("/");
  return parts.slice(0, MAX_DEPTH).flatMap((name, at) => {
    const kind = kindOf(name);
    const parent =
      folder +
      parts
        .slice(0, at)
        .map((part) => `${part}/`)
        .join("");
    const rest = parts.slice(at + 1).join("/");
    return kind && rest && !(at > 0 && isHistory(`/${parts[0]}`)) ? { parent, name, kind, rest } : [];
  });
}

function preferred(names: string[], kind: Kind, language: string): string | undefined {
  if (kind === "language")
    return [language, "en"].flatMap((code) => names.find((name) => primary(name) === code) ?? [])[0];
  const released = names.filter((name) => NUMBERED.test(name) && !name.includes("-"));
  const byNumber = (one: string, other: string): number =>
    one.replace(/^v/i, "").localeCompare(other.replace(/^v/i, ""), "en", { numeric: true });
  return CURRENT.find((name) => names.includes(name)) ?? released.sort(byNumber).at(-1);
}

export const isOtherVersion = ({ notes }: WholePage): boolean =>
  notes.some(({ code }) => code === "otherVersion");

export const isAmong = (folders: string[], url: string): boolean =>
  folders.some((folder) => `${url}/`.startsWith(folder));

export interface Editions {
  /** Learns what a page says of its own version and language. */
  confirm(page: WholePage): void;
  /** The folders of the other editions, given the keys of the known pages. */
  others(pages: Map<string, unknown>): string[];
}

/** A folder is another edition when it repeats the pages of the picked one. `asked` are the query's words, which may name one. */
export function createEditions(folder: string, front: WholePage | undefined, asked: string[]): Editions {
  const language = primary(front?.language);
  const confirmed = new Set<string>();
  let last = { size: -1, others: [] as string[] };

  function find(pages: Map<string, unknown>): string[] {
    const groups = new Map<string, { parent: string; kind: Kind; rests: Map<string, string[]> }>();
    for (const key of pages.keys()) {
      for (const { parent, name, kind, rest } of foldersOf(folder, key)) {
        const group = groups.get(parent + kind) ?? { parent, kind, rests: new Map() };
        groups.set(parent + kind, group);
        group.rests.get(name)?.push(rest) ?? group.rests.set(name, [rest]);
      }
    }
    return [...groups.values()].flatMap(({ parent, kind, rests }) => {
      const repeating = (own: string): string[] =>
        [...rests].flatMap(([name, paths]) => {
          const twins = paths.filter((path) => pages.has(own + path)).length;
          const isTwin = NUMBERED.test(name) ? twins > 0 : twins >= paths.length / 2;
          return isTwin && `${parent}${name}/` !== own ? `${parent}${name}/` : [];
        });
      const ofPlain = repeating(parent);
      const name = preferred([...rests.keys()], kind, language);
      return ofPlain.length > 0 || !name ? ofPlain : repeating(`${parent}${name}/`);
    });
  }

  return {
    confirm(page): void {
      const own = primary(page.language);
      for (const { parent, name, kind } of foldersOf(folder, pageKey(page.finalUrl))) {
        const isOther =
          kind === "version"
            ? isOtherVersion(page) && !(front && isOtherVersion(front))
            : own === primary(name) && language !== "" && own !== language;
        if (isOther) confirmed.add(`${parent}${name}/`);
      }
    },
    others(pages): string[] {
      if (pages.size !== last.size) last = { size: pages.size, others: find(pages) };
      const isAsked = (other: string): boolean =>
        asked.some(
          (word) =>
            /\d/.test(word) &&
            other.replace(/\/v(?=\d[^/]*\/$)/, "/").endsWith(`/${word.replace(/^v/, "")}/`),
        );
      return [...new Set([...last.others, ...confirmed])].filter(
        (other) => !isAsked(other) && !front?.finalUrl.startsWith(other),
      );
    },
  };
}
