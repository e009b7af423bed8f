// The words and numbers that Delve reads in Office files, against those in LibreOffice's export of them.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { extractText } from "unpdf";
import { sharedPath } from "../../fixtures/shared.js";
import { extractDocument } from "../../src/extract/extract.js";

const FOLDER = process.argv[2] ?? sharedPath("documents/office");
const MAX_LISTED = 40;
/** Every sheet, in UTF-8 and as it is shown. Slides have no export as text. */
const EXPORTS: [names: RegExp, filter: string][] = [
  [/\.(?:docx?|odt|rtf)$/, "txt:Text (encoded):UTF8"],
  [/\.(?:xls[xbm]?|ods)$/, "csv:Text - txt - csv (StarCalc):9,34,76,1,,0,false,true,true,false,false,-1"],
  [/\.(?:pptx?|odp)$/, "pdf"],
];

const wordsOf = (text: string): string[] => text.normalize("NFKC").match(/\d+(?:[.,]\d+)*|\p{L}+/gu) ?? [];

function surplus(words: string[], others: string[]): string[] {
  const left = new Map<string, number>();
  for (const word of others) left.set(word, (left.get(word) ?? 0) + 1);
  return words.filter((word) => (left.set(word, (left.get(word) ?? 0) - 1).get(word) ?? 0) < 0);
}

const listed = (words: string[]): string =>
  words.length > 0 ? `${words.length}: ${[...new Set(words)].slice(0, MAX_LISTED).join(" ")}` : "0";

async function exported(path: string, filter: string, scratch: string): Promise<string> {
  const folder = mkdtempSync(join(scratch, "export-"));
  const profile = `-env:UserInstallation=${pathToFileURL(join(scratch, "profile"))}`;
  execFileSync("soffice", [profile, "--headless", "--convert-to", filter, "--outdir", folder, path], {
    stdio: "ignore",
  });
  const texts = readdirSync(folder).map(async (name) => {
    const bytes = readFileSync(join(folder, name));
    return filter === "pdf" ? (await extractText(new Uint8Array(bytes))).text.join("\n") : bytes.toString();
  });
  return (await Promise.all(texts)).join("\n");
}

if (!existsSync(FOLDER)) throw new Error("Name a folder of Office files: ../shared/documents is not there.");
const scratch = mkdtempSync(join(tmpdir(), "delve-office-"));
console.log("| File | Words in the export | Only in the export | Only in Delve |\n| --- | --- | --- | --- |");
try {
  for (const name of readdirSync(FOLDER)) {
    const [, filter] = EXPORTS.find(([names]) => names.test(name)) ?? [];
    if (!filter) continue;
    const path = join(FOLDER, name);
    const document = { url: pathToFileURL(path).href, mediaType: "", body: readFileSync(path) };
    const markdown = await extractDocument(document, { extractor: "builtin" }).then(
      (read) => read.markdown,
      (failure: Error) => failure.message,
    );
    const own = wordsOf(markdown.replace(/\]\(\S*\)/g, ""));
    const theirs = wordsOf(await exported(path, filter, scratch));
    console.log(
      `| ${name} | ${theirs.length} | ${listed(surplus(theirs, own))} | ${listed(surplus(own, theirs))} |`,
    );
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
