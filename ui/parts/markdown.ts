import { getDefaults, Lexer, type MarkedToken, type Token, Tokenizer, type Tokens } from "marked";
import { type Child, el } from "./dom.js";
import { markBlock, verbatim } from "./lines.js";
import { link, webUrl } from "./links.js";
import { withRaised } from "./raised.js";

/** Deeper than any real document. What is nested further is shown as it was written. */
const MAX_NESTING = 16;
/** How far the end of an emphasis is looked for. */
const MAX_EMPHASIS_CHARS = 1_500;
const MAX_STRUCK_CHARS = 4_000;
const STRUCK = /^~~(?![\s~])((?:\\.|[^\\])+?)(?<!\s)~~/s;
/** A cell this short, such as a date or an amount, is not broken over lines. */
const MAX_UNBROKEN_CHARS = 16;
/** A line shorter than this was ended on purpose. */
const MIN_WRAPPED_CHARS = 50;
/** The view's own headings take the first two levels. */
const HEADING_TAGS = ["h3", "h4", "h5", "h6"] as const;
const ENTITY = /&#?\w{1,32};/g;

interface Context {
  baseUrl: string | undefined;
  nesting: number;
  /** The depths of the headings above this point, so that no level is skipped. */
  openHeadings: number[];
}

/** Reads Markdown as Delve writes it. */
class PageTokenizer extends Tokenizer {
  /** marked looks for the end of each emphasis to the end of the paragraph, which is quadratic on "_a*_a*…". */
  override emStrong(rest: string, masked: string, previous?: string): Tokens.Em | Tokens.Strong | undefined {
    const near = (text: string): string => text.slice(-rest.length).slice(0, MAX_EMPHASIS_CHARS);
    return super.emStrong(near(rest), near(masked), previous);
  }

  /** Only two tildes strike, as in "3~5 or 7~9" one does not, and they do so even in the middle of a word. */
  override del(rest: string): Tokens.Del | undefined {
    const [raw, text = ""] = (rest.startsWith("~~") && STRUCK.exec(rest.slice(0, MAX_STRUCK_CHARS))) || [];
    return raw ? { type: "del", raw, text, tokens: this.lexer.inlineTokens(text) } : undefined;
  }

  /** A footnote of one word would pass for the definition of a link, which shows nothing. */
  override def(rest: string): Tokens.Def | undefined {
    return rest.startsWith("[^") ? undefined : super.def(rest);
  }
}

/**
 * Turns Markdown into elements. HTML stays text, and an image becomes a link, so nothing runs or loads. Each block is
 * marked with its offset, counted on from `start`.
 */
export function renderMarkdown(markdown: string, baseUrl?: string, start = 0): HTMLElement {
  const context = { baseUrl: webUrl(baseUrl)?.href, nesting: 1, openHeadings: [] };
  try {
    const tokens = Lexer.lex(markdown, {
      ...getDefaults(),
      tokenizer: new PageTokenizer(),
    }) as MarkedToken[];
    let end = 0;
    const blocks = tokens.flatMap((token) => {
      // The lexer leaves a few things out, such as a repeated definition, so lengths alone would drift.
      const at = Math.max(end, markdown.indexOf(token.raw, end));
      end = at + token.raw.length;
      const block = render(token, context);
      if (block instanceof HTMLElement) markBlock(block, token, start + at);
      return block;
    });
    return el("div", { class: "prose" }, ...blocks);
  } catch {
    // Thousands of nested quotes or lists overflow the lexer's stack.
    return el("div", { class: "prose" }, verbatim(markdown, start));
  }
}

function renderAll(tokens: Token[], context: Context): Child[] {
  if (context.nesting > MAX_NESTING) return tokens.map(({ raw }) => raw);
  const inner = { ...context, nesting: context.nesting + 1 };
  // Only an extension makes other tokens, and none is installed.
  return (tokens as MarkedToken[]).flatMap((token) => render(token, inner));
}

function render(token: MarkedToken, context: Context): Child | Child[] {
  switch (token.type) {
    case "space":
    case "def":
      return undefined;
    case "text":
      return token.tokens ? renderAll(token.tokens, context) : withRaised(decodeEntities(token.raw));
    case "escape":
      return token.text;
    case "paragraph":
      return paragraph(token, context);
    case "strong":
    case "em":
    case "del":
      return el(token.type, {}, ...renderAll(token.tokens, context));
    case "blockquote":
      return el("blockquote", { dir: directionIn(context) }, ...renderAll(token.tokens, context));
    case "br":
    case "hr":
      return el(token.type);
    case "codespan":
      return el("code", { dir: "ltr" }, token.text);
    case "code":
      return el("pre", { dir: "ltr", tabindex: 0 }, el("code", {}, token.text));
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "heading":
      return heading(token, context);
    case "list":
      return list(token, context);
    case "table":
      return table(token, context);
    case "link":
    case "image":
      return reference(token, context);
    case "html":
      // A table cell has no other way to break a line.
      if (/^<br ?\/?>$/i.test(token.raw)) return el("br");
      return token.block ? el("p", { class: "verbatim" }, token.raw) : token.raw;
    default:
      return token.raw;
  }
}

/** Only an outermost block has one, as "auto" ignores the text of descendants that have their own. */
function directionIn({ nesting }: Context): "auto" | undefined {
  return nesting === 1 ? "auto" : undefined;
}

/** The parser is given one entity at a time, which cannot hold markup. */
function decodeEntities(text: string): string {
  return text.replace(ENTITY, (entity) =>
    new DOMParser().parseFromString(`<pre>.${entity}`, "text/html").body.textContent.slice(1),
  );
}

/** A PDF's address or form keeps its lines, and prose that was wrapped to a width flows again. */
function paragraph({ text, tokens }: Tokens.Paragraph, context: Context): Child {
  const hasOwnLines = text
    .split("\n")
    .slice(0, -1)
    .some(({ length }) => length < MIN_WRAPPED_CHARS);
  const attributes = { dir: directionIn(context), class: hasOwnLines ? "lines" : undefined };
  return el("p", attributes, ...renderAll(tokens, context));
}

function heading({ depth, text, tokens }: Tokens.Heading, context: Context): Child {
  if (!text) return undefined;
  const { openHeadings } = context;
  while ((openHeadings.at(-1) ?? 0) >= depth) openHeadings.pop();
  const tag = HEADING_TAGS[openHeadings.length] ?? "h6";
  openHeadings.push(depth);
  return el(tag, { dir: "auto", "data-depth": depth }, ...renderAll(tokens, context));
}

function list({ ordered, start, items }: Tokens.List, context: Context): Child {
  const entries = items.map((item) => el("li", {}, ...renderAll(item.tokens, context)));
  return el(
    ordered ? "ol" : "ul",
    { dir: directionIn(context), start: ordered ? start : undefined },
    ...entries,
  );
}

function table({ header, rows }: Tokens.Table, context: Context): Child {
  const cell = ({ header, text, tokens, align }: Tokens.TableCell): Child =>
    el(
      header && text ? "th" : "td",
      { "data-align": align ?? undefined, class: text.length <= MAX_UNBROKEN_CHARS ? "unbroken" : undefined },
      ...renderAll(tokens, context),
    );
  const row = (cells: Tokens.TableCell[]): Child => el("tr", {}, ...cells.map(cell));
  const head = header.some(({ text }) => text) && el("thead", {}, row(header));
  return el(
    "div",
    { class: "table", dir: "auto", tabindex: 0 },
    el("table", {}, head, el("tbody", {}, ...rows.map(row))),
  );
}

function reference(token: Tokens.Link | Tokens.Image, context: Context): Child {
  const address = webUrl(decodeEntities(token.href), context.baseUrl)?.href;
  if (token.type === "image") return link(address, token.text ? `[Image: ${token.text}]` : "[Image]");
  // A linked image would otherwise be a link inside a link.
  const label = el("span", {}, ...renderAll(token.tokens, context));
  for (const inner of label.querySelectorAll("[data-url]")) inner.replaceWith(...inner.childNodes);
  return link(address, label.textContent.trim() ? label : address);
}
