import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { Files } from "../../../fixtures/github/repository.js";

export interface Project {
  name: string;
  language: string;
  /** Debian 12's source package. */
  source: string;
}

export const PROJECTS: Project[] = [
  { name: "restic", language: "Go", source: "restic" },
  { name: "redis", language: "C", source: "redis" },
  { name: "puma", language: "Ruby", source: "puma" },
  { name: "express", language: "JavaScript", source: "node-express" },
  { name: "libuv", language: "C", source: "libuv1" },
  { name: "sphinx", language: "Python", source: "sphinx" },
  { name: "ripgrep", language: "Rust", source: "rust-ripgrep" },
];

export interface Question {
  query: string;
  likely_words?: string[];
  /** Phrases of the project's files, of which any one answers. */
  answers: string[];
  /** By default "tuning". Nothing may be tuned on "fresh". */
  set?: string;
}

const labels: Record<string, Question[]> = JSON.parse(
  readFileSync(new URL("questions.json", import.meta.url), "utf8"),
);

export const questionsOf = ({ name }: Project): Question[] => labels[name] ?? [];

const CACHE = fileURLToPath(new URL("../../../.cache/sources", import.meta.url));
const SOURCES =
  "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian bookworm main\n";

/** With lists of its own, so that it needs no root and changes nothing on the system. */
function download({ source }: Project): void {
  mkdirSync(join(CACHE, "lists/partial"), { recursive: true });
  writeFileSync(join(CACHE, "sources.list"), SOURCES);
  const options = [
    `Dir::Etc::sourcelist=${CACHE}/sources.list`,
    "Dir::Etc::sourceparts=-",
    `Dir::State::lists=${CACHE}/lists`,
    `Dir::Cache=${CACHE}`,
  ];
  for (const command of [["update"], ["source", "--download-only", source]])
    execFileSync("apt-get", ["-qq", ...options.flatMap((option) => ["-o", option]), ...command], {
      cwd: CACHE,
    });
}

/** The project's files as its makers released them, without Debian's changes. */
export function filesOf(project: Project): Files {
  const root = join(CACHE, project.name);
  if (!existsSync(root)) {
    download(project);
    const archive = readdirSync(CACHE).find(
      (file) => file.startsWith(`${project.source}_`) && /\.orig\.tar\.\w+$/.test(file),
    );
    mkdirSync(root);
    execFileSync("tar", ["xf", join(CACHE, archive ?? ""), "-C", root, "--strip-components=1"]);
  }
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).filter(
    (entry) => !entry.isDirectory(),
  );
  const files = entries.map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [
      relative(root, path),
      entry.isSymbolicLink() ? { link: readlinkSync(path) } : readFileSync(path),
    ] as const;
  });
  return Object.fromEntries(files.sort(([one], [other]) => (one < other ? -1 : 1)));
}
