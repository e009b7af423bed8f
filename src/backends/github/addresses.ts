import { unescape as percentDecode, escape as percentEncode } from "node:querystring";

export const RAW_ORIGIN = "https://raw.githubusercontent.com";

const REPOSITORY_PATH = /^\/([\w.-]+\/[\w.-]+?)(?:\.git)?(\/.*)?$/;
/** These stand where an owner's name does. */
const NO_OWNER =
  /^(?:orgs|users|topics|collections|marketplace|sponsors|apps|settings|features|enterprises)\//;

/** Makes a route's `idOf`: `owner/repo` and then the first group, for a path under a repository that fits. */
export const underRepository =
  (pattern: RegExp) =>
  ({ host, pathname }: URL): string | undefined => {
    const [, repository = "", rest = ""] = REPOSITORY_PATH.exec(pathname) ?? [];
    const found = /^(?:www\.)?github\.com$/.test(host) && !NO_OWNER.test(repository) && pattern.exec(rest);
    return found ? `${repository}/${found[1] ?? ""}` : undefined;
  };

/** The repository of such an id, and what follows it. */
export function partsOf(id: string): [repository: string, rest: string] {
  const [owner, name, ...rest] = id.split("/");
  return [`${owner}/${name}`, rest.join("/")];
}

/** The id, `owner/repo/ref/path`, of a file's page, and of a folder's. */
export const fileAt = underRepository(/^\/blob\/([^/].*?)\/?$/);
export const folderAt = underRepository(/^\/tree\/([^/].*?)\/?$/);

/** The same id of an address on the raw host. One with a query may hold a token, and is left as it is. */
export const rawFileAt = ({ origin, pathname, search }: URL): string | undefined =>
  origin === RAW_ORIGIN && !search ? /^\/((?:[^/]+\/){3}.+)$/.exec(pathname)?.[1] : undefined;

/** The page of a file or a folder, by such an id. */
export const pageOf = (kind: "blob" | "tree", id: string): string =>
  `https://github.com/${partsOf(id).join(`/${kind}/`)}`;

/** A path as it stands in an address. Brackets are encoded too, as they would end a link. */
export const encodedPath = (path: string): string =>
  percentEncode(path.replace(/\p{Cs}/gu, ""))
    .replaceAll("%2F", "/")
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");

/** The id of what a path leads to from a file, unless that is outside the repository. */
export function linkTarget(id: string, path: string): string | undefined {
  const target = URL.parse(encodedPath(path), `${RAW_ORIGIN}/${id}`)?.pathname.replace(/^\/|\/$/g, "");
  const root = id.split("/", 3).join("/");
  return !path.startsWith("/") && `${target}/`.startsWith(`${root}/`) ? target : undefined;
}

/** The web page of a submodule, from its address for git, which may be relative. On GitHub it is that of the commit. */
export function submoduleAddress(repository: string, remote: string, commit: string): string | undefined {
  const web = remote.replace(/^(?:ssh|git):\/\//, "https://").replace(/^[\w.-]+@([\w.-]+):/, "https://$1/");
  const url = URL.parse(web.replace(/(?:\.git)?\/?$/, ""), `https://github.com/${repository}/`);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  return url.origin + url.pathname + (url.host === "github.com" && commit ? `/tree/${commit}` : "");
}

/** A repository, and the names after it: those of a branch, a tag or a commit, and then those of a path. */
export interface RepositoryPick {
  repository: string;
  names: string[];
}

const placeAt = underRepository(
  /^(?:\/?|\/(?:tree|commits)\/?|\/(?:tree|blob|blame|raw|edit|commits?|releases\/tag)\/(.+))$/,
);

/** Gives nothing for a repository's other pages, such as its wiki. An encoded slash stays within its name. */
export function repositoryAt(url: URL): RepositoryPick | undefined {
  const id = placeAt(url) ?? rawFileAt(url);
  if (!id) return undefined;
  const [repository, rest] = partsOf(id);
  const names = rest.replace(/^refs\/(?:heads|tags)\//, "").split("/");
  return { repository, names: names.filter(Boolean).map((name) => percentDecode(name)) };
}

/** The number in `?page=`, or else 1. */
export const pageNumber = ({ search }: URL): number =>
  Number(/[?&]page=([1-9]\d{0,3})(?:&|$)/.exec(search)?.[1] ?? 1);
