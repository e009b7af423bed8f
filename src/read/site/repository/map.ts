// A repository's map: the opening of its README, and then its files, with the documentation first.
import { posix } from "node:path";
import { link } from "../../../backends/common/sections.js";
import type { RepositoryPick } from "../../../backends/github/addresses.js";
import { reported } from "../../../config/log.js";
import type { Failure } from "../../../contract/failure.js";
import { blocksOf } from "../../../excerpt/blocks.js";
import { cutPoint } from "../../../excerpt/cut.js";
import { unlinkedView } from "../../../excerpt/unlinked.js";
import { blocks, literal } from "../../../extract/markup.js";
import { note, notesIf } from "../../../notes/notes.js";
import { counted } from "../../../text/clean.js";
import { toWholePage, type WholePage } from "../../whole-page.js";
import { inOwnTurn } from "../../workers/turns.js";
import { repositoryNotes } from "./notes.js";
import { openRepository, type Repository, type RepositoryContext } from "./open.js";
import { submoduleAddresses } from "./submodules.js";

const OPENING_CHARS = 1200;
const OPENING_SEARCH_CHARS = 20_000;
/** More documents than this are listed by folder, as the other files are. */
const MAX_LINKED_DOCS = 30;
const MAX_NAMES_A_FOLDER = 40;
const MAX_FOLDERS = 1000;
/** Badges, logos, and the definitions of their links. */
const DECORATION =
  /!\[[^\]]*\](?:\[[^\]]*\])?|<[^<>]*>|^\.\. .*(?:\n +.*)*|\|[\w -]+\||^\[[^\]]*\]: .*|\]\[[^\]]*\]/gm;

/** The first blocks that say something, as a quotation, so that their headings are not the map's. */
function openingOf(markdown: string): string {
  const head = markdown.slice(0, OPENING_SEARCH_CHARS);
  const { text, blocks: all } = unlinkedView(head, blocksOf(head));
  const telling = all.filter(
    ({ kind, start, end }) =>
      kind === "code" || /\p{L}/u.test(text.slice(start, end).replace(DECORATION, "")),
  );
  const whole = blocks(...telling.map(({ start, end }) => text.slice(start, end)));
  const end =
    whole.length > OPENING_CHARS
      ? cutPoint(whole, blocksOf(whole), { start: 0, end: OPENING_CHARS })
      : whole.length;
  // A fence that is left open ends with the quotation.
  return blocks(whole.slice(0, end).trimEnd(), end < whole.length || head !== markdown ? "[…]" : "")
    .replace(/^/gm, "> ")
    .replace(/^> $/gm, ">");
}

const depthOf = (path: string): number => path.split("/").length;

/** A line for each folder. The picked one names all its files, so that every file can be found by picking its folder. */
function folderLines(
  { folder, addressOf }: Repository,
  paths: string[],
): { lines: string[]; leftOut: number } {
  const byFolder = new Map<string, string[]>();
  for (const path of paths) {
    const own = path.slice(0, path.lastIndexOf("/") + 1);
    const names = byFolder.get(own) ?? [];
    byFolder.set(own, names);
    names.push(posix.basename(path));
  }
  const kept = [...byFolder].sort(([one], [other]) => depthOf(one) - depthOf(other)).slice(0, MAX_FOLDERS);
  const lines = kept
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([own, names]) => {
      const shown = own === folder ? names : names.slice(0, MAX_NAMES_A_FOLDER);
      const more = names.length > shown.length ? `, and ${names.length - shown.length} more` : "";
      return `- ${link(own || "/", addressOf("tree", own))}: ${literal(shown.join(", "))}${more}`;
    });
  return { lines, leftOut: byFolder.size - kept.length };
}

function treeOf(repository: Repository): { markdown: string; leftOut: number } {
  const { files, passedOver, links, folder, addressOf } = repository;
  const pathsOf = (...kinds: string[]): string[] =>
    files.filter(({ kind }) => kinds.includes(kind)).map(({ path }) => path);
  let leftOut = 0;
  const byFolder = (paths: string[]): string[] => {
    const own = folderLines(repository, paths);
    leftOut += own.leftOut;
    return own.lines;
  };
  const docs = pathsOf("docs").sort((one, other) => depthOf(one) - depthOf(other));
  const linked = (paths: string[]): string[] =>
    paths.map((path) => `- ${link(path, addressOf("blob", path))}`);
  const counts = new Map<string, number>();
  for (const path of passedOver) {
    const top = /^[^/]*\/?/.exec(path.slice(folder.length))?.[0] ?? "";
    counts.set(top, (counts.get(top) ?? 0) + 1);
  }
  const others = [...counts].map(([name, count]) =>
    name.endsWith("/") ? `${counted(count, "file")} in ${name}` : name,
  );
  const sections: [string, string[]][] = [
    ["Documentation", docs.length > MAX_LINKED_DOCS ? byFolder(docs) : linked(docs)],
    ["Source and configuration", byFolder(pathsOf("source", "configuration"))],
    ["Tests, examples and the rest", byFolder(pathsOf("aside"))],
    ["Symbolic links", byFolder(links)],
    [
      "Vendored, generated, binary, large and lock files",
      others.length > 0 ? [literal(others.join(", "))] : [],
    ],
  ];
  const written = sections.map(([heading, lines]) =>
    lines.length > 0 ? `## ${heading}\n\n${lines.join("\n")}` : "",
  );
  return { markdown: blocks(...written), leftOut };
}

/** As a page that can be read in parts. */
export async function mapRepository(pick: RepositoryPick, context: RepositoryContext): Promise<WholePage> {
  const { requests, log, signal } = context;
  const repository = await openRepository(pick, context);
  const { name, ref, title, folder, submodules, addressOf } = repository;
  const failures: Failure[] = [];
  const path = repository.openings.at(-1);
  const page =
    path &&
    (await requests.file(ref, path).catch((error: unknown) => void failures.push(reported(error, log))));
  // A symbolic link that leads to no file has only its path for text.
  const readme = page && !repository.links.includes(repository.pathOf(page.finalUrl) ?? "") && page;
  const addresses = await submoduleAddresses(name, ref, submodules, requests);
  const { markdown: tree, leftOut } = await inOwnTurn(() => treeOf(repository), signal);
  const markdown = blocks(
    `# ${literal(title)}`,
    readme ? blocks(`From <${readme.finalUrl}>:`, openingOf(readme.markdown)) : "",
    tree && `A file's address is ${addressOf("blob", "")}/ and then its path.`,
    tree,
    submodules.length > 0 ? "## Submodules, which are other repositories" : "",
    submodules.map(([own], at) => `- ${link(own, addresses[at])}`).join("\n"),
  );
  const notes = repositoryNotes(repository, context, Number(!!readme), failures);
  return toWholePage(
    addressOf("tree", folder),
    { title, markdown },
    notesIf(...notes, leftOut > 0 && note("foldersLeftOut", leftOut)),
  );
}
