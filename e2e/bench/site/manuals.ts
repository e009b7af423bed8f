import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { lettersOf } from "../../../src/text/words.js";

export interface Manual {
  name: string;
  debianPackage: string;
  files: string;
  /** The folder that it is served under. */
  path: string;
}

const manual = (name: string, debianPackage: string, files: string, path: string): Manual => ({
  name,
  debianPackage,
  files: `/usr/share/doc/${files}`,
  path,
});

export const MANUALS: Manual[] = [
  manual("python", "python3.11-doc", "python3.11/html", "/3.11/"),
  manual("postgresql", "postgresql-doc-15", "postgresql-doc-15/html", "/docs/15/"),
  manual("sqlite", "sqlite3-doc", "sqlite3", "/"),
  manual("git", "git-doc", "git-doc", "/docs/"),
  manual("mkdocs", "mkdocs-doc", "mkdocs/html", "/"),
  manual("rest-framework", "python-djangorestframework-doc", "python3-djangorestframework/html", "/"),
];

export interface Question {
  query: string;
  likelyWords?: string[];
  /** Of an everyday question: the file that holds the answer. */
  page?: string;
  isHeldOut: boolean;
  isAnswered(content: string): boolean;
}

type Labels = Record<string, { query: string; likely_words?: string[]; page?: string; answers: string[] }[]>;

const labelsIn = (file: string): Labels => JSON.parse(readFileSync(new URL(file, import.meta.url), "utf8"));

const withoutLinkTargets = (markdown: string): string => markdown.replace(/\]\(http[^\s)]*\)/g, "");

/** Every second question is held out. An answer is a phrase of the manual, of which only letters and digits count. */
export const questionsOf = ({ name }: Manual, file = "questions.json"): Question[] =>
  (labelsIn(file)[name] ?? []).map(({ query, likely_words: likelyWords, page, answers }, at) => ({
    query,
    likelyWords,
    page,
    isHeldOut: at % 2 === 1,
    isAnswered: (content) =>
      answers.some((answer) => lettersOf(withoutLinkTargets(content)).includes(lettersOf(answer))),
  }));

export const pagesOf = ({ files }: Pick<Manual, "files">): string[] =>
  readdirSync(files, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".html"));

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".txt": "text/plain",
  ".xml": "application/xml",
};

export interface Served {
  url: string;
  requests: number;
  close(): void;
}

/** Serves the files on loopback as the package has them, with nothing added. */
export async function serve({ files, path }: Pick<Manual, "files" | "path">): Promise<Served> {
  const server = createServer(async (request, response) => {
    served.requests++;
    const { pathname } = new URL(request.url ?? "/", served.url);
    const file = join(files, pathname.replace(/\/$/, "/index.html").slice(path.length));
    const body = pathname.startsWith(path) ? await readFile(file).catch(() => undefined) : undefined;
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const served: Served = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`,
    requests: 0,
    close: () => void server.close(),
  };
  return served;
}
