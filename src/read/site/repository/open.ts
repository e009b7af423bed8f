// From a pick to the branch, the folder and the files that it stands for.

import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import type { RepositoryPick } from "../../../backends/github/addresses.js";
import { notPublic } from "../../../backends/github/public.js";
import { isAbsent } from "../../../backends/github/raw-file.js";
import type { Tree } from "../../../backends/github/tree.js";
import { Bug, Failure } from "../../../contract/failure.js";
import { type Note, note } from "../../../notes/notes.js";
import { inOwnTurn } from "../../workers/turns.js";
import type { Context } from "../crawl-state.js";
import { isReadme, type Kind, kindOf, MAX_FILE_BYTES } from "./kinds.js";
import { refLengths } from "./refs.js";
import { addressOf, type RepositoryRequests, unlessAbsent } from "./requests.js";
import { submoduleAddresses } from "./submodules.js";
import { untilWhen, withWait } from "./wait.js";

/** Without a list, these are all that can be guessed. */
const USUAL_READMES = ["README.md", "README.rst", "readme.md", "Readme.md", "README"];
const FILES_A_TURN = 5000;

export interface RepositoryContext extends Omit<Context, "files"> {
  requests: RepositoryRequests;
}

export interface RepositoryFile {
  /** From the repository's root. */
  path: string;
  bytes: number;
  kind: Kind;
}

export interface Repository {
  name: string;
  ref: string;
  title: string;
  /** Empty for the root. Otherwise it ends in a slash. */
  folder: string;
  /** Those under the folder that are worth reading. */
  files: RepositoryFile[];
  /** The paths of the others. */
  passedOver: string[];
  /** Those of them that only their size keeps out. */
  tooLarge: string[];
  links: string[];
  submodules: Tree["submodules"];
  /** What is read first: the file that was picked, and the folder's README. */
  openings: string[];
  /** Why there is no list, if there is none. */
  unlisted?: Failure;
  /** What the list lacks. */
  notes: Note[];
  addressOf(kind: "blob" | "tree", path: string): string;
  /** The path in a file's address. */
  pathOf(url: string): string | undefined;
}

interface Place {
  ref: string;
  path: string;
  tree: Tree | Failure;
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

const placeOf = (names: string[], length: number): Omit<Place, "tree"> => ({
  ref: names.slice(0, length).join("/"),
  path: names.slice(length).join("/"),
});

/** The same whether the repository is private or missing. */
const noSuchRef = (names: string[]): Failure =>
  notPublic().reworded({
    nextStep: `Check the names of the repository and of the branch.${names.length > 1 ? " If the branch's name has slashes, write them as %2F." : ""}`,
  });

/** Any failure but that of a wrong address leaves the files to be read without a list. */
async function locate({ names }: RepositoryPick, { requests, signal }: RepositoryContext): Promise<Place> {
  let place = { ref: "HEAD", path: "" };
  const firstListed = async (): Promise<number> => {
    for (const length of await refLengths(names, requests)) {
      place = placeOf(names, length);
      if (await requests.tree(place.ref).catch(unlessAbsent)) return length;
    }
    throw noSuchRef(names);
  };
  try {
    if (names.length === 0) place.ref = await requests.defaultBranch();
    else place = placeOf(names, await requests.remembered(["ref", names], firstListed));
    const tree = await requests.tree(place.ref);
    if (!tree) throw noSuchRef(names);
    return { ...place, tree };
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof Failure) || error instanceof Bug) throw error;
    if (isAbsent(error)) throw noSuchRef(names);
    return { ...place, tree: error };
  }
}

/** Where no list tells, the raw host does: `docs/v1.2` is a folder, whatever it looks like. */
async function isUnlistedFile({ ref, path }: Place, { requests }: RepositoryContext): Promise<boolean> {
  return (
    posix.extname(path) !== "" &&
    requests.file(ref, path).then(
      () => true,
      (error: unknown) => !isAbsent(error),
    )
  );
}

async function isFileAt(place: Place, context: RepositoryContext): Promise<boolean> {
  const { path, tree } = place;
  if (tree instanceof Failure) return isUnlistedFile(place, context);
  if (tree.files.some(([own]) => own === path)) return true;
  if (tree.links.includes(path)) return posix.extname(path) !== "";
  return !!tree.truncated && isUnlistedFile(place, context);
}

/** Puts the folder's own list in the place of a truncated one, if there is a request left for it. */
async function completed(
  tree: Tree,
  { ref, path }: Place,
  { requests, signal }: RepositoryContext,
): Promise<[Tree, Note[]]> {
  if (!tree.truncated) return [tree, []];
  const truncated = ({ truncated }: Tree): Note[] =>
    truncated ? [note("listTruncated", truncated.entries)] : [];
  if (!path) return [tree, truncated(tree)];
  try {
    const hash = tree.truncated.folders.find(([own]) => own === path)?.[1];
    const own = await requests.tree(hash || `${ref}:${path}`);
    if (!own) return [tree, [note("folderListDeferred")]];
    const moved = <Rest>([inner, rest]: [string, Rest]): [string, Rest] => [`${path}/${inner}`, rest];
    const links = own.links.map((inner) => `${path}/${inner}`);
    return [{ files: own.files.map(moved), links, submodules: own.submodules.map(moved) }, truncated(own)];
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof Failure) || error instanceof Bug) throw error;
    return [tree, [...truncated(tree), note("noFolderList", withWait(error))]];
  }
}

/** Rejects for a path that is not a folder or a file of this repository. */
async function refuseOther(
  name: string,
  { ref, path }: Place,
  tree: Tree,
  { requests }: RepositoryContext,
): Promise<void> {
  const holds = (outer: string): boolean => `${path}/`.startsWith(`${outer}/`);
  const submodule = tree.submodules.find(([own]) => holds(own));
  if (submodule) {
    const [address] = await submoduleAddresses(name, ref, [submodule], requests);
    throw new Failure(
      "invalid_input",
      `${submodule[0]} is a submodule, whose files are in another repository.`,
      {
        nextStep: address ? `Pick ${address}` : "Read .gitmodules for its address, and pick that.",
      },
    );
  }
  const link = tree.links.find(holds);
  if (link) {
    throw new Failure("invalid_input", `${link} is a symbolic link.`, {
      nextStep: `Pick ${addressOf(name, "blob", ref, link)} without scope, to see where it leads.`,
    });
  }
  const paths = [...tree.files.map(([own]) => own), ...tree.links, ...tree.submodules.map(([own]) => own)];
  if (tree.truncated || paths.some((own) => `${own}/`.startsWith(`${path}/`))) return;
  throw new Failure("http_error", `The repository has no ${path} at ${ref}.`, {
    status: 404,
    nextStep: `Leave out query, and pick ${addressOf(name, "tree", ref, "")} for its map.`,
  });
}

/** The one that GitHub shows: at the root it may also be in `.github` or `docs`. */
function readmeIn(paths: string[], folder: string): string[] {
  const readmes = paths
    .filter(isReadme)
    .sort((one, other) => Number(/\.md$/i.test(other)) - Number(/\.md$/i.test(one)));
  const folders = folder ? [folder] : ["", ".github/", "docs/"];
  return folders.flatMap((own) => readmes.filter((path) => folderOf(path) === own)).slice(0, 1);
}

async function withoutList(
  base: Repository,
  picked: string[],
  unlisted: Failure,
  { requests }: RepositoryContext,
): Promise<Repository> {
  for (const opening of [...picked, ...USUAL_READMES.map((name) => base.folder + name)]) {
    const page = await requests.file(base.ref, opening).catch(() => undefined);
    if (page) return { ...base, openings: [opening], unlisted };
  }
  throw unlisted.reworded({ message: untilWhen(unlisted) });
}

export async function openRepository(pick: RepositoryPick, context: RepositoryContext): Promise<Repository> {
  const { repository: name } = pick;
  const place = await locate(pick, context);
  const { ref, path } = place;
  // As on any site, a file stands for its folder.
  const isFile = await isFileAt(place, context);
  const picked = isFile ? [path] : [];
  const folder = isFile ? folderOf(path) : path && `${path}/`;
  const repository: Repository = {
    name,
    ref,
    title: ref === "HEAD" ? name : `${name}: ${ref}`,
    folder,
    files: [],
    passedOver: [],
    tooLarge: [],
    links: [],
    submodules: [],
    openings: [],
    notes: [],
    addressOf: (kind, path) => addressOf(name, kind, ref, path),
    pathOf(url): string | undefined {
      const root = `${addressOf(name, "blob", ref, "")}/`;
      return url.startsWith(root) ? percentDecode(url.slice(root.length)) : undefined;
    },
  };
  if (place.tree instanceof Failure) return withoutList(repository, picked, place.tree, context);
  context.step("Listed the repository's files");

  const [tree, notes] = await completed(place.tree, { ...place, path: folder.slice(0, -1) }, context);
  if (path && !isFile) await refuseOther(name, place, tree, context);
  const isInside = (own: string): boolean => own.startsWith(folder);
  const inside = tree.files.filter(([own]) => isInside(own));
  for (let at = 0; at < inside.length; at += FILES_A_TURN) {
    await inOwnTurn(() => {
      for (const [own, bytes] of inside.slice(at, at + FILES_A_TURN)) {
        const kind = kindOf(own.slice(folder.length), bytes);
        if (kind) repository.files.push({ path: own, bytes, kind });
        else repository.passedOver.push(own);
        if (bytes > MAX_FILE_BYTES && /^(?:docs|source)$/.test(kindOf(own.slice(folder.length), 1) ?? ""))
          repository.tooLarge.push(own);
      }
    }, context.signal);
  }
  const readme = readmeIn([...repository.files.map((file) => file.path), ...tree.links], folder);
  return {
    ...repository,
    links: tree.links.filter(isInside),
    submodules: tree.submodules.filter(([own]) => isInside(own)),
    openings: [...new Set([...picked, ...readme])],
    notes,
  };
}
