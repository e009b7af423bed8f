// Finds what a source file defines, in any language that indents its bodies. A parser for each would take megabytes.

/** Lines count from 0, and `end` is the one after the last. */
export interface Definition {
  /** A C type has two: `struct node` and the name after its brace. */
  names: string[];
  /** Where the comment and the decorators above it start. */
  start: number;
  line: number;
  end: number;
  parent?: Definition;
}

/** What is defined in a function or a value is its own affair, unless it is another function or a type. */
type Sort = "function" | "container" | "value";
type Head = [names: string[], sort: Sort];

interface Open extends Definition {
  sort: Sort;
  indent: number;
  isClosed?: boolean;
}

const MAX_LINE_CHARS = 400;
const MAX_SIGNATURE_LINES = 12;
const MAX_DEPTH = 12;

const MODIFIERS =
  "(?:(?:export|default|declare|public|private|protected|internal|static|abstract|final|sealed|open|override|async|unsafe|extern|inline|data|case|partial|local|typedef|const|suspend|readonly|annotation|template *<[^>]*>|pub(?:\\([\\w ]+\\))?) +)*";
/** With a Go method's receiver. */
const FUNCTION = new RegExp(
  `^${MODIFIERS}(?:def(?:p|macro)?|func|fn|fun|function\\*?|sub|proc|macro_rules!) +(?:\\((?:\\w+ )?\\*?(\\w+)[^)]*\\) *)?(?:self\\.)?([\\w$.:]*[\\w$])`,
);
/** As in `class KILN_API Oven`. */
const EXPORT_MACRO = "[A-Z\\d]+_[A-Z\\d_]+(?= +[A-Z])";
const CONTAINER = new RegExp(
  `^${MODIFIERS}(?:(?:class|struct)(?: +${EXPORT_MACRO})?|module|defmodule|enum(?: class)?|union|trait|@?interface|protocol|extension|object|record|namespace|message|service|impl(?:<[^>]*>)?(?: +[\\w:<>, ']+ for)?) +([\\w$]+(?:(?:\\.|::)\\w+)*)(?= *(?:$|[{:(<#/]|(?:extends|implements|final|where|do)\\b))`,
);
const TYPE = new RegExp(`^${MODIFIERS}type +([\\w$]+)`);
const MACRO = /^# *define +(\w+)/;
const CMAKE = /^(?:option|set|function|macro)\((\w+)[ )]/;
const ANNOTATION = /@[A-Z][\w.]*(?:\([^()]*\))? +(?=[\w<@])/g;
/** What stands before the parameters, with the signs of an operator. */
const BEFORE_PARAMETERS = /^(?:[^(]*\boperator ?\(\)|[^(]*)(?=\()/;
const FUNCTION_NAME = /[\w$:~]*(?:\boperator ?(?:\(\)|[^\w\s(]{1,3})|[\w$])$/;
/** After the parameters: a brace, or a constructor's initializers or a list of exceptions on the next line. */
const OPENS_BODY = /^[^;{}=\n]*(?:\n[ \t]*)?(?:\{|(?<=\n[ \t]*)(?:: \w+[({<]|throws [^;\n]*\{))/;
const TYPEDEF = /^typedef .*?(?:\(\* *(\w+)\)|(\w+)(?:;|\())/;
const UNNAMED_TYPE = /^typedef +(?:struct|enum|union) *\{?$/;
const PROPERTY = /^([\w$]+): *(?:async +)?(?:function\b|\([^()]*\) *=>)/;
const IS_FUNCTION = /\bfunction\b|=>|\bfunc\(|\blambda\b/;
const IMPORTS = /\b(?:require|import)\(/;
const MEMBER = /^([A-Z]\w+),?(?: *\/[/*].*)?$/;
const STATEMENT =
  /^(?:if|else|elif|elsif|for|foreach|while|until|unless|switch|match|case|when|catch|try|do|with|return|throw|raise|new|await|yield|assert|import|from|using|go|defer|function)\b/;
const COMMENT = /^(?:\/\/|\/\*|\*(?:[ /]|$)|#|--(?: |-|$)|;|"""|''')/;
/** At a definition's own indent, these are still a part of it. */
const CLOSER = /^(?:[})\]]|end\b)/;
const GOES_ON = /^(?:\{|(?:where|rescue|ensure|else)\b|(?:public|private|protected):)/;
const KEYWORD = /^(?:const|let|var|val|static|local|export|readonly|final|my|our|set) /;
const LABEL = /^\w+:$/;

/** The name in `int *name(`, as C and its kin write a function, and not in `a.name(` or `a = name(`. */
function nameBeforeParameters(bare: string): string | undefined {
  const head = (BEFORE_PARAMETERS.exec(bare)?.[0] ?? "").replace(/(?<!operator)<[^<>]*>$/, "").trimEnd();
  const name = FUNCTION_NAME.exec(head);
  return name && !/[="'@]|\.$/.test(head.slice(0, name.index)) ? name[0] : undefined;
}

/** A call or a prototype has no body. */
function bracedFunction(lines: string[], at: number, bare: string): string | undefined {
  const name = nameBeforeParameters(bare);
  if (!name) return undefined;
  const signature = [bare, ...lines.slice(at + 1, at + MAX_SIGNATURE_LINES)]
    .map((line) => line.slice(0, MAX_LINE_CHARS))
    .join("\n");
  let depth = 0;
  for (const { 0: sign, index } of signature.matchAll(/[()]/g)) {
    depth += sign === "(" ? 1 : -1;
    if (depth > 0) continue;
    if (!OPENS_BODY.test(signature.slice(index + 1))) return undefined;
    // A macro may wrap the whole signature.
    return (/^[A-Z_]+\(/.test(bare) && /\([\w *]+[ *](\w+)\(/.exec(bare)?.[1]) || name;
  }
  return undefined;
}

/** The name in `static const int name[] =`, `name: Type =` or `var name Type =`. */
function assigned(bare: string): string | undefined {
  const left = /^([\w$\s<>[\],*&:.?|']+?)[:?]?=(?![=>~])/.exec(bare)?.[1] ?? "";
  const words = left.replace(/: .*|\[[^\]]*\]/g, "").match(/[\w$.]+/g) ?? [];
  if (/^(?:var|const) \w+ [^ ]+ $/.test(left) && !bare.includes(";")) return words[1];
  // Among Go's constants the type comes second, and no line ends in a semicolon.
  return /^\w+ +[\w.]+ +$/.test(left) && /= *(?:iota|[\d"])[^;]*$/.test(bare) && !KEYWORD.test(left)
    ? words[0]
    : words.at(-1);
}

function headAt(lines: string[], at: number, parent: Open | undefined): Head | undefined {
  const line = lines[at]?.trim() ?? "";
  if (line.length > MAX_LINE_CHARS) return undefined;
  const bare = line.replace(ANNOTATION, "");
  const within = parent?.sort;
  const outer = (within === "container" && parent && lines[parent.line]) || "";
  const [, receiver, own] = FUNCTION.exec(bare) ?? [];
  if (own) return [[receiver ? `${receiver}.${own}` : own], "function"];
  const container = (CONTAINER.exec(bare) ?? TYPE.exec(bare))?.[1];
  if (container) return [[container], "container"];
  if (UNNAMED_TYPE.test(bare)) return [[], "container"];
  const alias = (MACRO.exec(bare) ?? TYPEDEF.exec(bare))?.slice(1).find(Boolean);
  if (alias) return [[alias], "value"];
  if (within === "function") return undefined;
  const setting = CMAKE.exec(bare)?.[1];
  if (setting) return [[setting], "value"];
  if (STATEMENT.test(bare)) return undefined;
  const constant = /\benum\b/.test(outer) && /^(\w+) *(?:[({,;]|$)/.exec(bare)?.[1];
  if (constant) return [[constant], "value"];
  // These have no body anywhere, so they are defined where they are declared.
  const isAbstract =
    /\binterface\b/.test(outer) || (!!outer && /\babstract |\) *(?:const *)?= 0;/.test(bare));
  const method =
    PROPERTY.exec(bare)?.[1] ?? (isAbstract ? nameBeforeParameters(bare) : bracedFunction(lines, at, bare));
  if (method) return [[method], "function"];
  if (within === "value" || IMPORTS.test(bare)) return undefined;
  const name = assigned(bare) ?? MEMBER.exec(bare)?.[1];
  return name ? [[name], IS_FUNCTION.test(bare) ? "function" : "value"] : undefined;
}

/** Which lines are comments, or lie in a string of many lines. */
export function commentLines(lines: string[]): boolean[] {
  let closing = "";
  return lines.map((line) => {
    const bare = line.trim();
    if (closing) {
      if (bare.includes(closing)) closing = "";
      return true;
    }
    const quotes = bare.match(/"""|'''/g) ?? [];
    if (bare.startsWith("/*") && !bare.includes("*/")) closing = "*/";
    else if (quotes.length === 1 && /^[a-z]{0,2}["']{3}|[=(] *[a-z]{0,2}["']{3}/.test(bare))
      closing = quotes[0] ?? "";
    return COMMENT.test(bare) && !MACRO.test(bare);
  });
}

/** Takes in the comment, the decorators, and a return type on a line of its own. A docstring is about what is above it. */
function startOf(lines: string[], comments: boolean[], line: number, floor: number): number {
  const belongs = (at: number): boolean =>
    (!!comments[at] && !/("""|''')$/.test(lines[at]?.trimEnd() ?? "")) ||
    /^\s*(?:@\w|\[\w|template\b)|^(?!end$)\w[\w *]*$/.test(lines[at] ?? "");
  // Some styles leave a line free below the comment.
  let start = !lines[line - 1]?.trim() && lines[line - 2]?.trim() === "*/" ? line - 1 : line;
  while (start > floor && belongs(start - 1)) start--;
  return start;
}

/** In the order of their lines. */
export function definitionsIn(lines: string[], comments: boolean[] = commentLines(lines)): Definition[] {
  const found: Open[] = [];
  const open: Open[] = [];
  lines.forEach((line, at) => {
    const bare = line.trim();
    const indent = line.search(/\S/);
    const inner = open.at(-1);
    const isInBody = inner?.sort === "function" && !inner.isClosed;
    if (!bare || (isInBody && indent === 0 && (LABEL.test(bare) || MACRO.test(bare)))) return;
    if (comments[at]) {
      // A docstring may be all of a body.
      for (const each of open)
        if (indent > each.indent && !each.isClosed && !bare.startsWith("*")) each.end = at + 1;
      return;
    }
    const continues = CLOSER.test(bare) || GOES_ON.test(bare);
    const isOver = (own: Open): boolean =>
      !!own.isClosed || own.indent > indent || (own.indent === indent && !continues);
    while (open.length > 0 && isOver(open.at(-1) as Open)) open.pop();
    for (const each of open) each.end = at + 1;
    const parent = open.at(-1);
    if (parent?.indent === indent) {
      parent.isClosed = CLOSER.test(bare) && !/[{(:]$/.test(bare) && !bare.startsWith(")");
      const alias = /^\} *(\w+);/.exec(bare)?.[1];
      if (alias) parent.names.push(alias);
      return;
    }
    const [names, sort] = (open.length < MAX_DEPTH && headAt(lines, at, parent)) || [];
    if (!names || !sort) return;
    const start = startOf(lines, comments, at, (found.at(-1)?.line ?? -1) + 1);
    const definition = {
      names,
      start,
      line: at,
      end: at + 1,
      parent,
      sort,
      indent,
      isClosed: sort === "function" && /[};]$/.test(bare),
    };
    found.push(definition);
    open.push(definition);
  });
  return found;
}
