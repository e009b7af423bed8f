import { TOOL_CONTRACTS } from "../contract/generated/spec.js";
import type { Page } from "../contract/generated/types.js";
import { headingsOf } from "../excerpt/headings.js";
import type { LocalDocument } from "../read/reader.js";
import { parseRead } from "../run-read.js";
import { counted } from "../text/clean.js";
import { type Command, EXIT, JSON_FLAG, usageError } from "./command.js";
import { localDocument, STANDARD_INPUT } from "./local-files.js";
import { print, printJson, remark, withProgress } from "./terminal.js";

const MAX_TARGETS = TOOL_CONTRACTS.delve_sources.inputSchema.properties?.picks?.maxItems ?? Infinity;

const nothingToRead = (): Error => usageError("Give a URL or a file to read, or pipe a page in.");

function needsTitle({ title, url, content }: Page): boolean {
  // The pick's url stands in for a missing title, and would make the text depend on a file's name.
  if (title === url || content.startsWith("# ")) return false;
  return !headingsOf(content).some((heading) => heading.level === 1 && heading.title === title);
}

function printPage(page: Page, index: number): void {
  if (index > 0) print("", "---", "");
  if (needsTitle(page)) print([["bold", `# ${page.title}`]], "");
  print(page.content.trimEnd());
  for (const note of page.notes ?? []) remark([["dim", note]]);
  if (page.pictures)
    remark([
      [
        "dim",
        `${counted(page.pictures.length, "picture")} cannot be printed here. --json gives the bytes, in base64.`,
      ],
    ]);
  if (page.next_offset !== undefined) {
    const length = page.content_length ? `The page has ${page.content_length} characters. ` : "";
    remark([["dim", `${length}Read on with --offset ${page.next_offset}.`]]);
  }
  if (page.next_url) remark([["dim", `The next page is ${page.next_url}`]]);
}

export const readCommand: Command = {
  usage: "delve-search read [options] <url | file | ->…",
  summary: "Print web pages, documents, local files or standard input as Markdown.",
  flags: {
    query: { short: "q", value: "TEXT", help: "Print only the passages that best answer this" },
    "likely-words": { value: "LIST", help: "Words that the answer probably uses, as in timeout,cancel" },
    section: { value: "HEADING", help: "Print only the section under this heading or entry" },
    offset: { value: "N", help: "Start at this character" },
    "max-chars": { value: "N", help: "500 to 20000. By default the whole page, or 6000 with --query" },
    scope: {
      value: "SCOPE",
      help: "main (the default), page for all visible text, links, or site for all pages under the URL",
    },
    "link-urls": { value: "BOOL", help: "false leaves the addresses of links out" },
    "no-link-urls": { help: "The same as --link-urls false" },
    ...JSON_FLAG,
  },
  examples: [
    "delve-search read https://www.sqlite.org/wal.html > wal.md",
    'delve-search read sqlite.org/wal.html --query "when does a checkpoint run"',
    "delve-search read sqlite.org/docs.html --scope links --query backup",
    'delve-search read postgresql.org/docs/15/ --scope site --query "default of wal_keep_size"',
    "delve-search read saved-page.html paper.pdf --json",
    "delve-search read - < saved-page.html",
  ],
  async run({ core, words, flags, signal }): Promise<number> {
    const targets = words.length === 0 && !process.stdin.isTTY ? [STANDARD_INPUT] : words;
    if (targets.length === 0) throw nothingToRead();
    if (targets.length > MAX_TARGETS) throw usageError(`read takes at most ${MAX_TARGETS} pages at once.`);
    const { input } = parseRead({
      picks: targets.map((url) => ({ url, offset: flags.offset, section: flags.section })),
      max_chars: flags["max-chars"],
      query: flags.query,
      likely_words: flags["likely-words"],
      scope: flags.scope,
      link_urls: flags["no-link-urls"] ? false : flags["link-urls"],
    });
    // The tool's limit spares a model's context. A person or a pipe wants the whole page.
    if (!flags["max-chars"] && !input.query) input.max_chars = Number.MAX_SAFE_INTEGER;

    const local = new Map<string, LocalDocument>();
    for (const target of new Set(targets)) {
      const document = await localDocument(target);
      if (words.length === 0 && document?.body.length === 0) throw nothingToRead();
      if (document) local.set(target.trim(), document);
    }
    const reader = await core.reader();
    const output = await withProgress(signal, (call) => reader.read(input, call, { local }));

    const failed = output.pages.filter((page) => page.error);
    if (flags.json) printJson(output);
    else {
      output.pages.filter((page) => !page.error).forEach(printPage);
      for (const { url, error, error_code, next_step } of failed) {
        remark([["red", `${url} failed (${error_code}): `], `${error} ${next_step}`]);
      }
    }
    if (failed.length === 0) return EXIT.ok;
    return failed.length === output.pages.length ? EXIT.failed : EXIT.partial;
  },
};
