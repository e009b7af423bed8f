// What a repository's file really is, and how much of a repository a question or a map saw.
import { counted } from "../text/clean.js";
import { advised, modelOnly } from "./wording.js";

const MAX_NAMED = 5;

export interface FileCoverage {
  read: number;
  /** Those that could be read. Absent when there is no list. */
  listed?: number;
  passedOver: number;
  url: string;
  requests: number;
  apiRequests: number;
}

const some = (names: string[]): string =>
  names.slice(0, MAX_NAMED).join(", ") + (names.length > MAX_NAMED ? ", …" : "");

export const REPOSITORY_NOTES = {
  followedLink: (name: string, path: string) =>
    `${name} holds only the path ${path}, as a symbolic link does, so that file was read in its place.`,
  maybeLink: (url?: string) =>
    `The file holds only what looks like a path. It may be a symbolic link${url ? `, to a folder or a missing file at ${url}` : " that leads out of the repository."}`,
  fromRst: (rawUrl: string) =>
    `This is reStructuredText written as Markdown, without its comments. The file as it is: ${rawUrl}`,
  someChangedFiles: (count: number) =>
    advised(`GitHub lists at most ${count} changed files.`, "For all of them, add .diff to the address."),
  someCommits: (shown: number, all: number) => `GitHub lists only ${shown} of the ${all} commits.`,

  fileCoverage: ({ read, listed, passedOver, url, requests, apiRequests }: FileCoverage) =>
    `Read ${listed === undefined ? counted(read, "file") : `${read} of ${counted(listed, "file")}`} under ${url}, with ${counted(requests, "request")}, ${apiRequests} of them to GitHub's API.${passedOver > 0 ? ` Passed over as vendored, generated, binary, large or lock files: ${passedOver} more.` : ""}`,
  listTruncated: (entries: number) =>
    advised(
      `GitHub truncated its list of the files at ${entries} entries, so there are more.`,
      "Pick a folder to have its own list.",
    ),
  folderListDeferred: () =>
    advised(
      "GitHub truncated its list of the files, so this folder may have more.",
      "Ask again to have the folder's own list.",
    ),
  noFolderList: (cause: string) => `The folder's own list could not be had: ${cause}`,
  noFileList: (cause: string) =>
    `The files could not be listed, so only the README and what it leads to could be read: ${cause}`,
  filesRefused: (cause: string) => `GitHub refused a request for a file, so no more were sent: ${cause}`,
  brokenFiles: (count: number, cause: string) =>
    `${counted(count, "file")} could not be read, as in: ${cause}`,
  submodules: (paths: string[]) =>
    `Submodules are other repositories, and were not searched: ${some(paths)}.`,
  unfollowedLinks: (paths: string[]) =>
    advised(
      `Symbolic links that were not followed: ${some(paths)}.`,
      "Pick one without scope to see where it leads.",
    ),
  largeFiles: (paths: string[]) =>
    advised(
      `Too large to be searched with the rest: ${some(paths)}.`,
      "Pick one without scope, with the query.",
    ),
  noDefinition: (names: string[]) =>
    advised(
      `No definition of ${some(names)} was found in the files that were read.`,
      "Put the name of its file or folder in likely_words, or pick that folder.",
    ),
  promisingFiles: (urls: string[]) =>
    `Unread files that look promising: ${urls.map((url) => `<${url}>`).join(", ")}.`,
  foldersLeftOut: (count: number) =>
    modelOnly(`The map leaves out ${counted(count, "folder")}, the deepest. Pick a folder for its own map.`),
};
