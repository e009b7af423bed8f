// One file of a repository, from the raw host. No token is sent, as it costs no quota, so nothing private can come.
import { isUtf8 } from "node:buffer";
import { unescape as percentDecode } from "node:querystring";
import { Failure } from "../../contract/failure.js";
import type { NetResponse } from "../../net/network.js";
import { statusFailure } from "../../net/status.js";
import { type Note, note, notesIf } from "../../notes/notes.js";
import type { Limits } from "../../throttle/limits.js";
import type { BackendContext } from "../context.js";
import type { Fetched, SiteRoute } from "../site.js";
import { folderAt, linkTarget, pageOf, RAW_ORIGIN } from "./addresses.js";

const LABEL = "GitHub's raw file server";
const LFS_ORIGIN = "https://media.githubusercontent.com/media";
const LFS_POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\s+(?:ext-.*\s+)*oid \S+\s+size (\d+)\s*$/;
/** Git LFS allows a pointer no more. */
const MAX_STAND_IN_BYTES = 1024;
/** All that the raw host gives for a symbolic link: a path with no line end. Spaces are believed only after a slash. */
const LINK_TEXT = /^[\p{L}\p{N}_.@+-]*(?:\/[\p{L}\p{N}_.@+ /-]*)?$/u;
const MAX_LINKS_FOLLOWED = 3;
const RST_FILE = /\.re?st$/i;

/** It publishes no rate, and is counted apart from the API. */
export const RAW_HOST: { label: string; limits: Limits } = {
  label: LABEL,
  limits: { id: "github-raw", label: LABEL, quotas: [] },
};

export const isAbsent = (error: unknown): boolean => error instanceof Failure && error.status === 404;

export async function getRaw(url: string, { network, signal }: BackendContext): Promise<NetResponse> {
  const response = await network.request({ url, signal });
  const failure = statusFailure(LABEL, response);
  if (failure) throw failure;
  return response;
}

/** A file by its id, `owner/repo/ref/path`, as it stands in an address. */
interface RawFile {
  id: string;
  response: NetResponse;
}

const shortText = ({ body }: NetResponse): string =>
  body.length <= MAX_STAND_IN_BYTES ? new TextDecoder().decode(body) : "";

const extensionOf = (path: string): string | undefined => /[^/.]\.(\w+)$/.exec(path)?.[1];

/** The raw host does not say what is a link. A file that only names another, which exists, is taken for one. */
async function pastLinks(file: RawFile, context: BackendContext, notes: Note[]): Promise<RawFile> {
  const { id, response } = file;
  const path = shortText(response);
  // A list of paths to ignore may well have only one.
  if (!path || !LINK_TEXT.test(path) || /\/\.\w*ignore$/.test(id)) return file;
  const target = linkTarget(id, path);
  if (target && target !== id && notes.length < MAX_LINKS_FOLLOWED) {
    const next = await getRaw(`${RAW_ORIGIN}/${target}`, context).catch((error: unknown) => {
      if (!(error instanceof Failure) || context.signal.aborted) throw error;
    });
    if (next) {
      notes.push(note("followedLink", percentDecode(id.replace(/.*\//, "")), path));
      return pastLinks({ id: target, response: next }, context, notes);
    }
  }
  // Otherwise it is more likely a version or a host's name.
  if (path.includes("/") || (extensionOf(path) === extensionOf(id) && !/^v?\d+$/.test(path)))
    notes.push(note("maybeLink", target && pageOf("tree", target)));
  return file;
}

async function pastPointer({ id, response }: RawFile, context: BackendContext): Promise<NetResponse> {
  const size = LFS_POINTER.exec(shortText(response))?.[1];
  if (!size) return response;
  const onlyPointer = (cause = ""): Failure =>
    new Failure(
      "no_content",
      `The repository holds only a Git LFS pointer to this file, which has ${size} bytes. ${cause}`.trim(),
      { nextStep: "Try again later, or clone the repository with Git LFS." },
    );
  const stored = await getRaw(`${LFS_ORIGIN}/${id}`, context).catch((error: unknown) => {
    throw error instanceof Failure ? onlyPointer(`The file itself was not read: ${error.message}`) : error;
  });
  if (LFS_POINTER.test(shortText(stored))) throw onlyPointer();
  // By the raw address, as an OpenAPI document in a repository is read as code.
  return { ...stored, url: response.url };
}

/** A form feed would become a line end, and move every line after it. */
const withoutFormFeeds = (body: Uint8Array): Uint8Array =>
  body.includes(0x0c) && isUtf8(body) && !Buffer.from(body.subarray(0, 5)).equals(Buffer.from("%PDF-"))
    ? body.map((byte) => (byte === 0x0c ? 0x20 : byte))
    : body;

/** A table or indented JSON has lines of its own. Text has the file's, without blank ones above it, or under a fence. */
function firstLineOf(markdown: string, body: Uint8Array): number | undefined {
  const text = new TextDecoder().decode(body).trimEnd();
  const lines = (text: string): number => text.split("\n").length;
  const blank = lines(/^[\r\n]*/.exec(text)?.[0] ?? "") - 1;
  if (markdown.startsWith("```") && lines(markdown) === lines(text) + 2) return 0;
  return lines(markdown) === lines(text) - blank ? blank + 1 : undefined;
}

async function fetchFile(id: string, url: URL, context: BackendContext): Promise<Fetched> {
  const notes: Note[] = [];
  const file = await pastLinks(
    { id, response: await getRaw(`${RAW_ORIGIN}/${id}`, context) },
    context,
    notes,
  );
  const response = await pastPointer(file, context);
  const document = { ...response, body: withoutFormFeeds(response.body) };
  const isRaw = url.origin === RAW_ORIGIN;
  const finalUrl = isRaw ? `${RAW_ORIGIN}/${file.id}` : pageOf("blob", file.id);
  const common = {
    ...((file.id !== id || folderAt(url)) && { finalUrl }),
    notes: notesIf(...notes, response.isPartial && note("partialDownload")),
  };
  if (!isRaw && RST_FILE.test(file.id))
    return { site: "githubRst", url: response.url, replies: [document], ...common, firstLineOf: () => 1 };
  return {
    document,
    extractor: "builtin",
    ...common,
    firstLineOf: (markdown) => firstLineOf(markdown, document.body),
  };
}

/** Reads the file whose id `idOf` gives. */
export const fileReader = (idOf: SiteRoute["idOf"]): SiteRoute => ({
  ...RAW_HOST,
  idOf,
  // The page that shows a file holds no more text than the file.
  isFinal: ({ code }) => code === "unsupported_type" || code === "no_content",
  lack: "The code may be incomplete.",
  fetch: fetchFile,
});
