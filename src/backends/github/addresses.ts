const REPOSITORY_PATH = /^\/([\w.-]+\/[\w.-]+)(\/.*)$/;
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

/** The number in `?page=`, or else 1. */
export const pageNumber = ({ search }: URL): number =>
  Number(/[?&]page=([1-9]\d{0,3})(?:&|$)/.exec(search)?.[1] ?? 1);
