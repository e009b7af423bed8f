import type { Failure } from "../../../contract/failure.js";
import { type Note, note, notesIf } from "../../../notes/notes.js";
import { HeldBack } from "../../../throttle/held-back.js";
import { isRefusal } from "../../fetch/politeness.js";
import { MAX_REQUESTS, QUESTION_LIMIT_MS } from "../limits.js";
import type { Repository, RepositoryContext } from "./open.js";
import { withWait } from "./wait.js";

/** How much of the repository was seen, and all that kept Delve from seeing more. */
export function repositoryNotes(
  repository: Repository,
  { requests, signal }: RepositoryContext,
  read: number,
  failures: Failure[],
): Note[] {
  const { files, passedOver, unlisted, folder } = repository;
  const { refusal, requests: sent } = requests.crawl;
  const broken = failures.filter((failure) => !(failure instanceof HeldBack) && !isRefusal(failure));
  return notesIf(
    note("fileCoverage", {
      read,
      listed: unlisted ? undefined : Math.max(read, files.length),
      passedOver: passedOver.length,
      url: repository.addressOf("tree", folder),
      requests: sent,
      apiRequests: requests.apiRequests(),
    }),
    unlisted && note("noFileList", withWait(unlisted)),
    ...repository.notes,
    refusal && note("filesRefused", withWait(refusal)),
    signal.aborted && note("outOfTime", QUESTION_LIMIT_MS),
    sent >= MAX_REQUESTS && note("outOfRequests", MAX_REQUESTS),
    broken[0] && note("brokenFiles", broken.length, broken[0].message),
  );
}
