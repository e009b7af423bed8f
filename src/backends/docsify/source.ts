import type { RawDocument } from "../../extract/document.js";
import { note } from "../../notes/notes.js";
import { asReply, type Shell, type ShellSource, stringsFor } from "../shell.js";

const ACCEPT = "text/markdown, text/plain;q=0.9, */*;q=0.8";

/** The Markdown file that docsify would show for the address, and for the home page the cover and the sidebar too. */
export async function findDocsify(shell: Shell): Promise<ShellSource | undefined> {
  if (!/\$docsify|docsify(?:@[\d.]+|(?:\.min)?\.js)/.test(shell.html)) return undefined;
  const settings = shell.scriptsWith(/\$docsify/);
  const setting = (name: string): string | undefined => stringsFor(name, settings)[0];
  const isOn = (name: string): boolean => new RegExp(`\\b${name}["']?\\s*:\\s*true`).test(settings);
  // Where a script works out the folder, the usual one may hold another text.
  if (/\bbasePath\b/.test(settings) && setting("basePath") === undefined) return undefined;
  const hasRealPaths = setting("routerMode") === "history";
  const route = hasRealPaths ? shell.url.pathname : (/^#!?(\/[^?]*)/.exec(shell.url.hash)?.[1] ?? "/");

  const extension = setting("ext") ?? ".md";
  const base = shell.resolve((setting("basePath") || (hasRealPaths ? "/" : ".")).replace(/\/?$/, "/"));
  const fileAt = (path: string): string => URL.parse(path.replace(/^\/+/, "./"), base)?.href ?? path;
  const named = route.endsWith("/") ? `${route}README` : route;
  const file =
    (route === "/" && setting("homepage")) || (named.endsWith(extension) ? named : named + extension);

  async function extra(name: string, usual: string): Promise<RawDocument> {
    const path = route === "/" && (setting(name) ?? (isOn(name) && usual + extension));
    // docsify does without it too.
    return (path && (await shell.get(fileAt(path), ACCEPT).catch(() => undefined))) || asReply("", base);
  }

  const [text, ...extras] = await Promise.all([
    shell.get(fileAt(file), ACCEPT),
    extra("coverpage", "_coverpage"),
    extra("loadSidebar", "_sidebar"),
  ]);
  const page = shell.url.href.replace(/#.*/, "");
  const finalUrl = hasRealPaths ? page : `${page}#${route}`;
  const layout = asReply(JSON.stringify({ file: text.url, isRelative: isOn("relativePath") }), finalUrl);
  return {
    job: { site: "docsify", url: finalUrl, replies: [layout, text, ...extras] },
    finalUrl,
    notes: [note("docsifySource", text.url)],
  };
}
