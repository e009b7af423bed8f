import { createReadStream, existsSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Failure } from "../contract/failure.js";
import { hasFileExtension, MAX_DOCUMENT_BYTES } from "../extract/admission.js";
import { tooLarge } from "../extract/failures.js";
import type { LocalDocument } from "../read/reader.js";

export const STANDARD_INPUT = "-";
/** No web address starts like a path, or with a name that has neither a dot nor a port. */
const STARTS_AS_A_PATH = /^(?:file:|[.~]{0,2}[/\\](?!\/)|[a-z]:[/\\]|(?!localhost\/)[\w -]+[/\\])/i;
/** Some sites do end in .md, but a mistyped file's name is not to be sent out as a host's. */
const endsAsAFile = (word: string): boolean => /^[^/]+\.\w+$/.test(word) && hasFileExtension(word);
const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission was denied",
};

function cannotRead(name: string, cause: string): Failure {
  return new Failure("invalid_input", `Cannot read ${name}: ${cause}.`, {
    nextStep: "Check the path, or put https:// before a web address.",
  });
}

function pathOfFileUrl(url: string): string {
  try {
    return fileURLToPath(url);
  } catch {
    throw cannotRead(url, "a file URL starts with file:/// and a full path");
  }
}

/** The bytes of a file or of standard input. `name` stands for it in a message. */
export async function readBytes(path: string, name: string = path): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === STANDARD_INPUT ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      // No kind of document may be larger, and the input may be endless.
      if (size > MAX_DOCUMENT_BYTES) break;
      chunks.push(chunk);
    }
  } catch (error) {
    const { code = "unknown error" } = error as NodeJS.ErrnoException;
    throw cannotRead(name, CAUSES[code] ?? code);
  }
  if (size > MAX_DOCUMENT_BYTES) throw tooLarge(MAX_DOCUMENT_BYTES);
  return Buffer.concat(chunks);
}

/** The document that a word on the command line names, unless it is a web address. */
export async function localDocument(word: string): Promise<LocalDocument | undefined> {
  if (word === STANDARD_INPUT) return { url: "", body: await readBytes(word, "The input") };
  if (!existsSync(word) && !STARTS_AS_A_PATH.test(word) && !endsAsAFile(word)) return undefined;
  const path = /^file:/i.test(word) ? pathOfFileUrl(word) : word;
  return { url: pathToFileURL(path).href, body: await readBytes(path) };
}
