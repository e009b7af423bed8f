import { unescape as percentDecode } from "node:querystring";
import type { Config } from "../../config/config.js";
import { statusFailure } from "../../net/status.js";
import { note } from "../../notes/notes.js";
import { usableKey } from "../common/ask.js";
import { pageFor } from "../common/page.js";
import type { Fetched, SiteReplies, SiteRoute } from "../site.js";
import { pageNumber, partsOf, underRepository } from "./addresses.js";
import { goesOn, readingLimits } from "./api.js";
import { openPublic } from "./public.js";
import { fetchThread } from "./thread-reader.js";

const RAW = "GitHub's raw file server";
const RELEASES_PER_PAGE = 10;

const threadAt = underRepository(/^\/((?:issues|pull)\/\d+)\/?$/);
const folderAt = underRepository(/^\/tree\/([^/].*?)\/?$/);

const gistAt = ({ host, pathname }: URL): string | undefined =>
  host === "gist.github.com" ? /^(?:\/[\w-]+)?\/([\da-f]{20,}|\d+)\/?$/.exec(pathname)?.[1] : undefined;

const pageReader = (writer: SiteReplies["site"], idOf: SiteRoute["idOf"], lack?: string): SiteRoute => ({
  label: "GitHub's page",
  reads: "page",
  idOf,
  lack,
  fetch: (_id, url, context) => pageFor(writer, url.href, context),
});

/** No token is sent for a file or a diff, as it costs no quota. */
const rawReader = (idOf: SiteRoute["idOf"], addressOf: (id: string) => string): SiteRoute => ({
  label: RAW,
  // It publishes no rate, and is counted apart from the API.
  limits: { id: "github-raw", label: RAW, quotas: [] },
  idOf,
  // The page that shows a file holds no more text than the file.
  isFinal: ({ code }) => code === "unsupported_type",
  lack: "The code may be incomplete.",
  async fetch(id, _url, { network, signal }): Promise<Fetched> {
    const document = await network.request({ url: addressOf(id), signal });
    const failure = statusFailure(RAW, document);
    if (failure) throw failure;
    return { document, extractor: "builtin" };
  },
});

export function createGitHubReaders(config: Config): SiteRoute[] {
  const token = usableKey(config.githubToken, config);
  const api = { label: "GitHub's API", limits: readingLimits(config) };
  return [
    rawReader(underRepository(/^\/blob\/([^/]+\/.+)$/), (id) => `https://raw.githubusercontent.com/${id}`),
    rawReader(
      underRepository(/^\/(pull\/\d+)\/(?:files|changes)\/?$/),
      (id) => `https://github.com/${id}.diff`,
    ),
    {
      ...api,
      idOf: threadAt,
      lack: "Comments and reviews that the page loads later or folds away are missing.",
      fetch: (id, url, context) => fetchThread(id, url, token, context),
    },
    pageReader("githubThreadPage", threadAt),
    pageReader("githubGistPage", gistAt, "Comments may be missing."),
    // A folder's page costs no quota, has the README, and knows where a branch's name with a slash in it ends.
    pageReader("githubFolderPage", folderAt, "The folder's README is not included."),
    {
      ...api,
      idOf: folderAt,
      // The main text of a folder's page is the site's menu.
      isFinal: () => true,
      async fetch(id, url, context): Promise<Fetched> {
        const [repository, rest] = partsOf(id);
        const [ref = "", ...folders] = rest.split("/");
        const asked = {
          repository,
          path: `/contents/${folders.join("/")}`,
          fields: { ref: percentDecode(ref) },
        };
        const { first } = await openPublic(asked, token, context);
        return { site: "githubFolder", url: url.href, replies: [first] };
      },
    },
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
