import { unescape as percentDecode } from "node:querystring";
import type { Config } from "../../config/config.js";
import { note } from "../../notes/notes.js";
import { usableKey } from "../common/ask.js";
import { pageFor } from "../common/page.js";
import type { Fetched, SiteReplies, SiteRoute } from "../site.js";
import { fileAt, folderAt, pageNumber, pageOf, partsOf, rawFileAt, underRepository } from "./addresses.js";
import { goesOn, readingLimits } from "./api.js";
import { openPublic } from "./public.js";
import { fileReader, getRaw, isAbsent, RAW_HOST } from "./raw-file.js";
import { fetchThread } from "./thread-reader.js";

const RELEASES_PER_PAGE = 10;

const threadAt = underRepository(/^\/((?:issues|pull)\/\d+)\/?$/);

const comparisonAt = underRepository(/^\/(compare\/[^/].*?)(?<!\.diff|\.patch)\/?$/);
const commitPathAt = underRepository(/^(?:\/pull\/\d+)?\/(?:commits?|changes)\/([\da-f]{7,64})\/?$/i);

/** `/commits/<hash>` lists a history, except under a pull request. */
function commitAt(url: URL): string | undefined {
  const id = /^(?:\/[^/]+){2}\/commits\//.test(url.pathname) ? undefined : commitPathAt(url);
  return id && partsOf(id).join("/commit/");
}

const gistAt = ({ host, pathname }: URL): string | undefined =>
  host === "gist.github.com" ? /^(?:\/[\w-]+)?\/([\da-f]{20,}|\d+)\/?$/.exec(pathname)?.[1] : undefined;

const pageReader = (writer: SiteReplies["site"], idOf: SiteRoute["idOf"], lack?: string): SiteRoute => ({
  label: "GitHub's page",
  reads: "page",
  idOf,
  lack,
  fetch: (_id, url, context) => pageFor(writer, url.href, context),
});

/** It costs no quota, and no token is sent. */
const diffReader = (idOf: SiteRoute["idOf"], ending: "diff" | "patch"): SiteRoute => ({
  ...RAW_HOST,
  idOf,
  lack: "The code may be incomplete.",
  async fetch(id, _url, context): Promise<Fetched> {
    return { document: await getRaw(`https://github.com/${id}.${ending}`, context), extractor: "builtin" };
  },
});

/** A folder's page costs no quota, has the README, and knows where a branch's name with a slash in it ends. */
const folderPageReader = (idOf: SiteRoute["idOf"]): SiteRoute => ({
  ...pageReader("githubFolderPage", idOf, "The folder's README is not included."),
  fetch: (id, _url, context) => pageFor("githubFolderPage", pageOf("tree", id), context),
});

export function createGitHubReaders(config: Config): SiteRoute[] {
  const token = usableKey(config.githubToken, config);
  const api = { label: "GitHub's API", limits: readingLimits(config) };

  const folderReader = (idOf: SiteRoute["idOf"]): SiteRoute => ({
    ...api,
    idOf,
    // The main text of a folder's page is the site's menu.
    isFinal: () => true,
    async fetch(id, _url, context): Promise<Fetched> {
      const [repository, rest] = partsOf(id);
      const [ref = "", ...folders] = rest.split("/");
      const asked = {
        repository,
        path: `/contents/${folders.join("/")}`,
        fields: { ref: percentDecode(ref) },
      };
      const { first } = await openPublic(asked, token, context);
      return { site: "githubFolder", url: pageOf("tree", id), replies: [first] };
    },
  });

  const changesReader = (site: SiteReplies["site"], idOf: SiteRoute["idOf"], lack: string): SiteRoute => ({
    ...api,
    idOf,
    lack,
    async fetch(id, url, context): Promise<Fetched> {
      const [repository, rest] = partsOf(id);
      const path = `/${rest.replace(/^commit\//, "commits/")}`;
      const { first } = await openPublic({ repository, path }, token, context);
      return { site, url: url.href, replies: [first] };
    },
  });

  return [
    fileReader(fileAt),
    // GitHub takes a folder's path after /blob/, and a file's after /tree/.
    { ...folderPageReader(fileAt), onlyAfter: isAbsent, isFinal: isAbsent },
    { ...folderReader(fileAt), onlyAfter: isAbsent },
    folderPageReader(folderAt),
    { ...fileReader(underRepository(/^\/tree\/([^/]+\/.*[^/])\/?$/)), onlyAfter: () => true },
    folderReader(folderAt),
    { ...fileReader(rawFileAt), reads: "page", limits: undefined, lack: undefined },
    diffReader(underRepository(/^\/(pull\/\d+)\/(?:files|changes)\/?$/), "diff"),
    changesReader("githubCommit", commitAt, "It is the commit as a patch."),
    diffReader(commitAt, "patch"),
    // The API compares only from where two branches parted, which three dots ask for.
    changesReader(
      "githubComparison",
      (url) => (url.pathname.includes("...") ? comparisonAt(url) : undefined),
      "The list of commits is missing.",
    ),
    diffReader(comparisonAt, "diff"),
    {
      ...api,
      idOf: threadAt,
      lack: "Comments and reviews that the page loads later or folds away are missing.",
      fetch: (id, url, context) => fetchThread(id, url, token, context),
    },
    pageReader("githubThreadPage", threadAt),
    pageReader("githubGistPage", gistAt, "Comments may be missing."),
    {
      ...api,
      idOf: underRepository(/^\/releases(?:\/(latest|tag\/.+?))?\/?$/),
      lack: "The files to download are missing.",
      async fetch(id, url, context): Promise<Fetched> {
        const [repository, which] = partsOf(id);
        const page = pageNumber(url);
        const asked = which
          ? { repository, path: `/releases/${which.replace(/^tag/, "tags")}` }
          : { repository, path: "/releases", fields: { per_page: RELEASES_PER_PAGE, page } };
        const { first } = await openPublic(asked, token, context);
        const older = goesOn(first) && {
          nextUrl: `https://github.com/${repository}/releases?page=${page + 1}`,
          notes: [note("olderReleases")],
        };
        return { site: "githubReleases", url: url.href, replies: [first], ...older };
      },
    },
    pageReader("githubReleasePage", underRepository(/^\/releases\/(latest|tag\/.+?)\/?$/)),
  ];
}
