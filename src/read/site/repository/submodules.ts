import { submoduleAddress } from "../../../backends/github/addresses.js";
import type { Tree } from "../../../backends/github/tree.js";
import type { RepositoryRequests } from "./requests.js";

/** The list has only a submodule's commit. Its repository is named in `.gitmodules`, which takes a request. */
export async function submoduleAddresses(
  repository: string,
  ref: string,
  submodules: Tree["submodules"],
  requests: RepositoryRequests,
): Promise<(string | undefined)[]> {
  if (submodules.length === 0) return [];
  const page = await requests.file(ref, ".gitmodules").catch(() => undefined);
  const remotes = new Map(
    (page?.markdown ?? "").split(/^[ \t]*\[submodule /m).map((section) => {
      const settingOf = (key: string): string | undefined =>
        new RegExp(`^[ \\t]*${key} *= *"?([^"\\n]+)`, "m").exec(section)?.[1]?.trim();
      return [settingOf("path"), settingOf("url")];
    }),
  );
  return submodules.map(([path, commit]) => {
    const remote = remotes.get(path);
    return remote && submoduleAddress(repository, remote, commit);
  });
}
