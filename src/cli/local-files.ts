import { createReadStream, existsSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Failure } from "../contract/failure.js";
import { MAX_PDF_BYTES, tooLarge } from "../extract/kind.js";
import type { LocalDocument } from "../read/reader.js";

export const STANDARD_INPUT = "-";
/** No web address starts like a path, and no site's name ends like these files. */
const CLEARLY_A_FILE = /^(?:file:|\.{0,2}[/\\](?!\/)|[a-z]:[/\\])|^[^/]+\.(?:x?html?|pdf|txt|json|xml)$/i;
const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission was denied",
};

/** The bytes of a file or of standard input. `name` stands for it in a message. */
export async function readBytes(path: string, name: string = path): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === STANDARD_INPUT ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      // No kind of document may be larger, and the input may be endless.
      if (size > MAX_PDF_BYTES) break;
      chunks.push(chunk);
    }
  } catch (error) {
    const { code = "unknown error" } = error as NodeJS.ErrnoException;
    throw new Failure("invalid_input", `Cannot read ${name}: ${CAUSES[code] ?? code}.`, {
      nextStep: "Check the path.",
    });
  }
  if (size > MAX_PDF_BYTES) throw tooLarge(MAX_PDF_BYTES);
  return Buffer.concat(chunks);
}

/** The document that a word on the command line names, unless it is a web address. */
export async function localDocument(word: string): Promise<LocalDocument | undefined> {
  if (word === STANDARD_INPUT) return { url: "", body: await readBytes(word, "The input") };
  if (!existsSync(word) && !CLEARLY_A_FILE.test(word)) return undefined;
  const path = /^file:/i.test(word) ? fileURLToPath(word) : word;
  return { url: pathToFileURL(path).href, body: await readBytes(path) };
}
