// reStructuredText as Markdown, line for line, so that `#L12` leads to the same place in both.
import type { ExtractedDocument } from "../../extract/document.js";
import { fenceFor } from "../../extract/html/markdown/escape.js";
import { note } from "../../notes/notes.js";
import { plainText } from "../../text/inline.js";

const ADORNMENT = /^([!-/:-@[-`{-~])\1+$/;
const DIRECTIVE = /^\.\. +([\w:.+-]+?) ?::(?: +(.*))?$/;
const OPTION = /^ +:[\w-]+:(?: |$)/;
const TARGET = /^\.\. +_`?([^`]+?)`?: +(\S+)$/;
/** Not a footnote, a citation, a target or a substitution. */
const COMMENT = /^\.\.(?:$| +(?![[|_]))/;
const TABLE_TOP = /^(?:\+[-+]{3,}\+|=+(?: +=+)+)$/;
const CODE = /^(?:code(?:-block)?|sourcecode|parsed-literal|doctest|testcode|testoutput|ipython|math)$/;
const ADMONITION = /^(?:note|warning|caution|danger|important|attention|hint|tip|error|todo)$/;
const ENTRY =
  /^(?:\w+:)?(?:function|class|method|\w+method|attribute|property|exception|decorator|data|type|member|macro|enum|enumerator|struct|union|var|option|cmdoption|envvar|confval|setting|describe)$/;
const LEAD_INS: Record<string, string> = {
  versionadded: "Added in version",
  versionchanged: "Changed in version",
  versionremoved: "Removed in version",
  deprecated: "Deprecated since version",
  seealso: "See also:",
};
const INLINE = /``(.+?)``(?!`)|:([\w:.+-]{1,40}):`([^`]+)`|`([^`<]+?) <([^`>\s]+)>`__?/g;
/** Any other role is kept as it was written, since `:pep:` or `:sup:` is a part of the meaning. */
const CODE_ROLE =
  /^(?:\w+:)?(?:func|class|meth|attr|exc|data|mod|obj|const|type|member|macro|enum|struct|var|option|envvar|file|command|program|code|samp|setting)$/;
const TEXT_ROLE = /^(?:ref|doc|term|guilabel|menuselection)$/;
/** Bounds the work on a file of nothing but openings. */
const MAX_NESTING = 8;
const MAX_TABLE_LINES = 500;
const MAX_MARKED_LINE_CHARS = 2000;

const indentOf = (line: string): number => line.search(/\S/);
const codeSpan = (code: string): string => (code.includes("`") ? `\`\` ${code} \`\`` : `\`${code}\``);

function inline(line: string): string {
  if (line.length > MAX_MARKED_LINE_CHARS) return line;
  return line.replace(INLINE, (whole, code?: string, role = "", content = "", label = "", url = "") => {
    if (code) return codeSpan(code);
    if (url) return url.endsWith("_") ? label : `[${label}](${url})`;
    const shown = content.replace(/ <.*>$/, "").replace(/^[~!]/, "");
    return CODE_ROLE.test(role) ? codeSpan(shown) : TEXT_ROLE.test(role) ? shown : whole;
  });
}

/** Where the lines from `start` that are indented beyond `indent` end, without the blank ones after them. */
function blockEnd(lines: string[], start: number, indent: number): number {
  let end = start;
  for (let at = start; at < lines.length && (!lines[at] || indentOf(lines[at] ?? "") > indent); at++)
    if (lines[at]) end = at + 1;
  return end;
}

function dedented(lines: string[]): string[] {
  const margin = lines.reduce((least, line) => (line ? Math.min(least, indentOf(line)) : least), Infinity);
  return lines.map((line) => line.slice(margin));
}

/** `lines` ends with a blank one, so that there is a place for the last fence. */
function convert(lines: string[], depth: number): string[] {
  const written = [...lines];
  const styles: string[] = [];
  const put = (start: number, part: string[]): void => {
    for (const [at, line] of part.entries()) written[start + at] = line;
  };

  /** The fences take the blank lines around the code. Gives the last line that was dealt with. */
  function fence(from: number, end: number, language = ""): number {
    let start = from;
    while (start < end && !lines[start]) start++;
    if (start === end || written[start - 1] !== "" || lines[end] !== "") return end - 1;
    const code = dedented(lines.slice(start, end));
    const mark = fenceFor(code.join("\n"), 3);
    put(start - 1, [mark + language, ...code, mark]);
    return end;
  }

  function directive(at: number, name: string, argument: string): number {
    const end = blockEnd(lines, at + 1, indentOf(lines[at] ?? ""));
    if (CODE.test(name) && !(name === "math" && argument)) {
      let start = at + 1;
      for (written[at] = ""; start < end && OPTION.test(lines[start] ?? ""); start++)
        written[start] = /:caption: +(.*)/.exec(lines[start] ?? "")?.[1] ?? "";
      return fence(start, end, /^[\w+#-]+$/.test(argument) ? argument : "");
    }
    const label = ADMONITION.test(name) && `**${name.charAt(0).toUpperCase()}${name.slice(1)}:**`;
    const leadIn = label || (Object.hasOwn(LEAD_INS, name) && LEAD_INS[name]);
    if (leadIn) written[at] = `${leadIn} ${inline(argument)}`.trim();
    else if (ENTRY.test(name) && argument) written[at] = codeSpan(argument);
    if (depth < MAX_NESTING) {
      const body = convert([...dedented(lines.slice(at + 1, end)), ""], depth + 1);
      const closes = body.pop();
      // Without a line for its last fence, the body stays as it was written.
      if (closes && lines[end] !== "") return end - 1;
      // What is not understood, such as a table of contents, keeps its indent.
      if (leadIn || ENTRY.test(name) || closes) put(at + 1, closes ? [...body, closes] : body);
      else put(at + 1, lines.slice(at + 1, end).map(inline));
      if (closes) return end;
    }
    return end - 1;
  }

  /** Gives the line of the underline, if a title starts here. */
  function title(at: number): number | undefined {
    const hasOverline = ADORNMENT.test(lines[at] ?? "") && lines[at + 2] === lines[at];
    const own = hasOverline ? at + 1 : at;
    const [text = "", underline = ""] = lines.slice(own, own + 2);
    const isLongEnough = underline.length >= Math.min(4, text.trim().length);
    if (!text || ADORNMENT.test(text) || !ADORNMENT.test(underline) || !isLongEnough) return undefined;
    if (!hasOverline && indentOf(text) > 0) return undefined;
    const style = underline.charAt(0) + hasOverline;
    if (!styles.includes(style)) styles.push(style);
    written.fill("", at, own + 2);
    written[at] = `${"#".repeat(Math.min(6, styles.indexOf(style) + 1))} ${inline(text.trim())}`;
    return own + 1;
  }

  function text(at: number): number {
    const line = lines[at] ?? "";
    const introducesCode = line.endsWith("::") && lines[at + 1] === "";
    written[at] = inline(introducesCode ? line.replace(/(?:^ *| )::$/, "").replace(/::$/, ":") : line)
      .replace(/^( *)#\. /, "$11. ")
      .replace(/^( *)(#+ |~~~|```)/, "$1\\$2");
    const indent = /^ *(?:(?:[-*+]|[\d#]+\.) +)?/.exec(line)?.[0].length ?? 0;
    return introducesCode ? fence(at + 1, blockEnd(lines, at + 1, indent)) : at;
  }

  function block(at: number): number {
    const line = lines[at] ?? "";
    const bare = line.trimStart();
    const [, name, argument = ""] = DIRECTIVE.exec(bare) ?? [];
    if (name) return directive(at, name.toLowerCase(), argument);
    if (COMMENT.test(bare)) {
      // Two dots alone only end what is above them.
      const end = bare === ".." && !lines[at + 1] ? at + 1 : blockEnd(lines, at + 1, indentOf(line));
      written.fill("", at, end);
      return end - 1;
    }
    if (/^\.\. +_.*:$/.test(bare) && !lines[at + 1]?.startsWith(" ")) written[at] = "";
    else if (TARGET.test(bare)) written[at] = bare.replace(TARGET, "[$1]: $2");
    else if (TABLE_TOP.test(bare)) {
      let end = at + 1;
      // A simple table may have blank lines between its rows.
      const isLast = (): boolean => !lines[end] && (bare.startsWith("+") || lines[end - 1] === line);
      while (end < at + MAX_TABLE_LINES && !isLast()) end++;
      return isLast() ? fence(at, end) : lines.indexOf("", at);
    } else if (bare.startsWith(">>> ")) return fence(at, lines.indexOf("", at), "pycon");
    else if (ADORNMENT.test(line) && line.length >= 4 && !lines[at + 1]) written[at] = "***";
    else return title(at) ?? text(at);
    return at;
  }

  for (let at = 0; at < lines.length; at++) if (lines[at]) at = block(at);
  return written;
}

export function rstToMarkdown(text: string): string {
  const lines = text
    .split(/\r?\n/)
    .map((line) => line.trimEnd().replace(/^\t+/, (tabs) => " ".repeat(8 * tabs.length)));
  return convert([...lines, ""], 0)
    .join("\n")
    .trimEnd();
}

export function extractRst([text = ""]: string[], rawUrl: string): ExtractedDocument {
  const markdown = rstToMarkdown(text);
  const title = plainText(/^# (.+)/m.exec(markdown.split(/^```/m, 1)[0] ?? "")?.[1] ?? "");
  return { title, markdown, notes: [note("fromRst", rawUrl)] };
}
