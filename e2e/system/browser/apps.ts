// Real builds of docsify and Swagger UI, from their makers' packages, around constructed content.
import { existsSync, readFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { extname, join } from "node:path";
import { CACHE, mustRun } from "../../support/programs.js";
import { packageEnv } from "../dsh-cli.js";

const PACKAGES = ["docsify@5.0.0", "swagger-ui-dist@5.36.0"];
const FOLDER = join(CACHE, "apps");
const BUILDS = { "/docsify/": "docsify", "/swagger/": "swagger-ui-dist" };
const MEDIA_TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".md": "text/markdown; charset=utf-8",
};

const OPENAPI = {
  openapi: "3.0.3",
  info: { title: "Tide API", version: "2.1", description: "Predicted tides for every harbour on the coast." },
  paths: {
    "/harbours": {
      get: { summary: "List the harbours", responses: { 200: { description: "Every harbour, by name" } } },
    },
    "/harbours/{id}/tides": {
      get: {
        summary: "Predict a harbour's tides",
        parameters: [{ name: "id", in: "path", required: true, schema: { type: "string" } }],
        responses: { 200: { description: "High and low water for a week" } },
      },
    },
  },
};

const CONTENT: Record<string, string> = {
  "/docsify/index.html": `<!doctype html><html lang="en"><meta charset="utf-8"><title>Tide tables</title>
    <link rel="stylesheet" href="dist/themes/core.min.css"><body><div id="app"></div>
    <script>window.$docsify = { name: "Tide tables", loadSidebar: true }</script>
    <script src="dist/docsify.min.js"></script>`,
  "/docsify/_sidebar.md": "- [Home](/)\n- [Guide](guide.md)\n",
  "/docsify/README.md":
    "# Tide tables\n\nThis library predicts high and low water from a harbour's harmonic constants.\n",
  "/docsify/guide.md":
    "# Guide\n\nLoad the constants first, and then ask for a day.\n\n## Install\n\n```sh\nnpm install tide-tables\n```\n",
  "/swagger/openapi.json": JSON.stringify(OPENAPI),
};

export async function installApps(): Promise<void> {
  const quiet = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"];
  await mustRun("npm", ["install", "--prefix", FOLDER, ...quiet, ...PACKAGES], { env: packageEnv({}) });
}

function builtFile(path: string): string | undefined {
  const [prefix, name] = Object.entries(BUILDS).find(([prefix]) => path.startsWith(prefix)) ?? [];
  const file = prefix && name && join(FOLDER, "node_modules", name, path.slice(prefix.length));
  if (!file || !existsSync(file)) return undefined;
  const text = readFileSync(file, "utf8");
  // As Swagger UI's own instructions say: the sample's address gives way to that of one's own document.
  return path.endsWith("initializer.js") ? text.replace(/url: ".*"/, 'url: "/swagger/openapi.json"') : text;
}

/** Serves `/docsify/` and `/swagger/`. `files` adds to them, or replaces them, by path. */
export function appFiles(files: Record<string, string> = {}): RequestListener {
  return (request, response) => {
    const path = new URL(request.url ?? "", "http://site").pathname.replace(/\/$/, "/index.html");
    const body = files[path] ?? CONTENT[path] ?? builtFile(path);
    const type = MEDIA_TYPES[extname(path) || ".html"] ?? "application/octet-stream";
    response.writeHead(body === undefined ? 404 : 200, { "content-type": type }).end(body);
  };
}
