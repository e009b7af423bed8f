// Which of a repository's files a text names: in a link, a table of contents, an import, or a sentence.
import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { plainText } from "../../../text/inline.js";

const PATH = /[\p{L}\p{N}_./%@+-]{3,300}/gu;
const IMPORT =
  /^\s*(?:#\s*include|import|from|(?:pub )?(?:use|mod)|require(?:_relative)?|export .* from)\b|\brequire\(|^\} from /;
/** A web page that was made from a file, or a module, is named without the file's ending. */
const ENDING = /(?:\/(?:index|readme|__init__|mod))?(?:(?<=[^/])\.[a-z]\w{0,8})?\/?$/i;
/** A name that more files than this have tells of none. */
const MAX_NAMESAKES = 2;
const CONTEXT_CHARS = 120;
const MAX_NAMES = 2000;
const MAX_COMPARED = 50;
/** A line with no more than this besides a name is a heading or a bare item. */
const MARK_CHARS = 10;

export interface Mention {
  path: string;
  /** The words around it. */
  context: string;
}

export interface Mentions {
  inProse(markdown: string, from: string): Mention[];
  /** The files that a source file imports. `context` is the line. */
  inSource(text: string, from: string): Mention[];
}

const stemOf = (path: string): string => path.replace(ENDING, "");

/** What a heading or a bare item names is described below it. The next line of a table of contents is another name. */
function contextOf(lines: string[], at: number, index: number, name: string): string {
  const line = lines[at] ?? "";
  const around = line.slice(Math.max(0, index - CONTEXT_CHARS), index + name.length + CONTEXT_CHARS);
  const isAlone = line.length < name.length + MARK_CHARS && !line.startsWith(" ");
  const below = isAlone ? lines.slice(at + 1, at + 3).find((next) => /\w \w/.test(next)) : undefined;
  return plainText(`${around} ${below?.slice(0, 2 * CONTEXT_CHARS) ?? ""}`);
}

/** With no `paths`, any relative link to a file is taken at its word. */
export function createMentions(paths: string[] | undefined): Mentions {
  const all = new Set(paths);
  const byName = new Map<string, string[]>();
  for (const path of paths ?? []) {
    const name = posix.basename(stemOf(path));
    const namesakes = byName.get(name) ?? [];
    byName.set(name, namesakes);
    namesakes.push(path);
  }

  /** The file itself, or else the few whose paths end most like the name. */
  function resolve(name: string, from: string): string[] {
    const near = posix.join(name.startsWith("/") ? "." : posix.dirname(from), name);
    if (!paths) return /\.\w+$/.test(name) && !name.startsWith("//") && !near.startsWith("..") ? [near] : [];
    const stem = stemOf(name);
    const namesakes = byName.get(posix.basename(stem)) ?? [];
    const tail = stem.split("/").slice(-2).join("/");
    if (all.has(near)) return near === from ? [] : [near];
    const tests = [
      (path: string): boolean => `/${name}`.endsWith(`/${path}`),
      (path: string): boolean => `/${path}`.endsWith(`/${name}`),
      (path: string): boolean => stemOf(path) === stemOf(near),
      (path: string): boolean => `/${stemOf(path)}`.endsWith(`/${tail}`),
      // A manual's page on the web, or a module by its package's name.
      (): boolean => /\.html$|\/[^.]+$/.test(name),
    ];
    const found = tests.reduce(
      (found: string[], test) => (found.length > 0 ? found : namesakes.slice(0, MAX_COMPARED).filter(test)),
      [],
    );
    return found.length <= MAX_NAMESAKES ? found.filter((path) => path !== from) : [];
  }

  return {
    inProse(markdown, from): Mention[] {
      const mentions: Mention[] = [];
      const lines = markdown.match(/^.*\S.*$/gm) ?? [];
      let names = 0;
      for (const [at, line] of lines.entries()) {
        const bare = line.trim();
        for (const { 0: token, index } of line.matchAll(PATH)) {
          const name = percentDecode(token.replace(/\.+$/, ""));
          const isLink = /(?:\]\(<?|\]: +)$/.test(line.slice(Math.max(0, index - 4), index));
          // A bare word names a file only in a link, or alone on its line, as in a table of contents.
          const isNamed = isLink || (paths && (/[./]/.test(name) || bare === token));
          if (!isNamed || names++ >= MAX_NAMES) continue;
          for (const path of resolve(name, from))
            mentions.push({ path, context: contextOf(lines, at, index, token) });
        }
      }
      return mentions;
    },
    inSource(text, from): Mention[] {
      const lines = paths ? text.split("\n").filter((line) => line.length < 300 && IMPORT.test(line)) : [];
      return lines.slice(0, MAX_NAMES).flatMap((context) => {
        const quoted = /["'<]([^"'<>\s]+)["'>]/.exec(context)?.[1];
        // `a.b.c` and `a::b::C` may end in a file's name, or in a name that the file defines.
        const dotted =
          /(?:from|import|use|mod) +(?:static +)?([\w.:]+)/
            .exec(context)?.[1]
            ?.split(/[.:]+/)
            .filter(Boolean) ?? [];
        const names = quoted ? [quoted] : [dotted.join("/"), dotted.slice(0, -1).join("/")];
        const found =
          names.map((name) => (name ? resolve(name, from) : [])).find(({ length }) => length > 0) ?? [];
        return found.map((path) => ({ path, context }));
      });
    },
  };
}
