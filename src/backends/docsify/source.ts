import { type Shell, type ShellSource, stringsFor, withoutComments } from "../shell.js";

const ACCEPT = "text/markdown, text/plain;q=0.9, */*;q=0.8";

/** The Markdown file that docsify would show for the address, and for the home page the sidebar too. */
export async function findDocsify(shell: Shell): Promise<ShellSource | undefined> {
  if (!/\$docsify|docsify(?:@[\d.]+|(?:\.min)?\.js)/.test(shell.html)) return undefined;
  const settings = withoutComments(shell.html);
  const setting = (name: string): string | undefined => stringsFor(name, settings)[0];
  const hasRealPaths = setting("routerMode") === "history";
  const route = hasRealPaths ? shell.url.pathname : (/^#!?(\/[^?]*)/.exec(shell.url.hash)?.[1] ?? "/");

  const extension = setting("ext") ?? ".md";
  const base = shell.resolve((setting("basePath") || (hasRealPaths ? "/" : ".")).replace(/\/?$/, "/"));
  const fileAt = (path: string): string => URL.parse(path.replace(/^\/+/, "./"), base)?.href ?? path;
  const named = route.endsWith("/") ? `${route}README` : route;
  const file =
    (route === "/" && setting("homepage")) || (named.endsWith(extension) ? named : named + extension);
  const sidebar =
    setting("loadSidebar") ?? (/\bloadSidebar["']?\s*:\s*true/.test(settings) && `_sidebar${extension}`);

  const [text, contents] = await Promise.all([
    shell.get(fileAt(file), ACCEPT),
    // docsify does without it too.
    route === "/" && sidebar ? shell.get(fileAt(sidebar), ACCEPT).catch(() => undefined) : undefined,
  ]);
  const page = shell.url.href.replace(/#.*/, "");
  const finalUrl = hasRealPaths ? page : `${page}#${route}`;
  const isRelative = /\brelativePath["']?\s*:\s*true/.test(settings);
  const layout = JSON.stringify({ file: text.url, isRelative });
  const described = { url: finalUrl, mediaType: "application/json", body: new TextEncoder().encode(layout) };
  return {
    job: { site: "docsify", url: finalUrl, replies: [described, text, ...(contents ? [contents] : [])] },
    finalUrl,
    notes: [`The page is made by scripts, so its source was read, at ${text.url}`],
  };
}
