// Where a branch's name ends in `/tree/release/1.0/docs`. The API has no requests to spare for finding out.
import type { RepositoryRequests } from "./requests.js";

/** Git allows no branch beside another whose name it begins, so these are never the start of a longer name. */
const WHOLE_NAME = /^(?:HEAD|main|master|[\da-f]{40,64})$|\//;
/** Words under which branches are usually grouped. */
const GROUP = /^(?:bug|chore|dependabot|feat|fix|hotfix|release|renovate|stable|support|user)\w*$/i;
/** Files that most repositories have at their root. The raw host finds one only after a whole name. */
const ROOT_FILES = ["README.md", ".gitignore", "README.rst"];
const MAX_NAME_PARTS = 5;
const MAX_PROBES = 9;

async function probed(names: string[], requests: RepositoryRequests): Promise<number | undefined> {
  const lengths = names.slice(0, MAX_NAME_PARTS).map((_, at) => at + 1);
  const probes = ROOT_FILES.flatMap((file) => lengths.map((length) => ({ file, length })));
  for (const { file, length } of probes.slice(0, MAX_PROBES)) {
    const isThere = await requests.file(names.slice(0, length).join("/"), file).then(
      () => true,
      () => false,
    );
    if (isThere) return length;
  }
  return undefined;
}

/** How many of the names may be the branch's, the likeliest first. */
export async function refLengths(names: string[], requests: RepositoryRequests): Promise<number[]> {
  const [first = ""] = names;
  if (names.length === 1 || WHOLE_NAME.test(first)) return [1];
  const guesses = GROUP.test(first) ? [2, names.length, 1] : [1, 2, names.length];
  const found = await probed(names, requests);
  // A file that was found may be a folder's own, when the root has none of its name.
  return [...new Set(found ? [found, ...guesses.filter((length) => length < found)] : guesses)];
}
