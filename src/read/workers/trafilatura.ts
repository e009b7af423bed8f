import { execFile } from "node:child_process";
import { MAX_BODY_BYTES } from "../../config/limits.js";
import type { ExtractedDocument } from "../../extract/document.js";
import { note } from "../../notes/notes.js";
import { stripInvisible } from "../../text/clean.js";

/** What Python needs in order to start. Keys and proxy passwords stay behind. */
const PASSED_VARIABLES =
  /^(?:PATH|HOME|LANG|LC_\w+|TMPDIR|TEMP|SYSTEMROOT|APPDATA|USERPROFILE|VIRTUAL_ENV|PY(?:THON|ENV)\w+)$/i;

function problemOf(
  error: { code?: string | number | null; killed?: boolean } | null,
): "empty" | "missing" | "slow" | "failed" {
  if (!error) return "empty";
  if (error.code === "ENOENT") return "missing";
  return error.killed ? "slow" : "failed";
}

/** Replaces the page's text with trafilatura's. If that cannot be had, the built-in text stays, with a note. */
export function withTrafilatura(
  page: ExtractedDocument,
  html: string,
  limitMs: number,
  signal: AbortSignal,
): Promise<ExtractedDocument> {
  const inherited = Object.entries(process.env).filter(([name]) => PASSED_VARIABLES.test(name));
  const env = { ...Object.fromEntries(inherited), PYTHONIOENCODING: "utf-8" };
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const child = execFile(
      "trafilatura",
      ["--markdown", "--links"],
      { env, timeout: limitMs, killSignal: "SIGKILL", maxBuffer: MAX_BODY_BYTES, windowsHide: true },
      (error, output) => {
        signal.removeEventListener("abort", kill);
        const markdown = error ? "" : stripInvisible(output).trim();
        const notes = [...(page.notes ?? []), note("noTrafilatura", problemOf(error))];
        resolve(markdown ? { ...page, markdown } : { ...page, notes });
      },
    );
    // execFile's own `signal` option sends SIGTERM, which a program can ignore.
    const kill = (): void => {
      child.kill("SIGKILL");
      reject(signal.reason);
    };
    signal.addEventListener("abort", kill);
    // A program that exits without reading breaks the pipe. Its exit is what gets reported.
    child.stdin?.on("error", () => {}).end(html);
  });
}
