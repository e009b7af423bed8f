import { readFile } from "node:fs/promises";
import { build } from "esbuild";

/** Builds ui/ into one HTML document. Tests pass `alias` to swap the SDK for a stub. */
export async function bundlePicker(
  alias: Record<string, string> = {},
): Promise<{ html: string; inputs: string[] }> {
  const { version } = JSON.parse(await readFile("package.json", "utf8"));
  const { outputFiles, metafile } = await build({
    entryPoints: ["ui/main.ts", "ui/styles/main.css"],
    outdir: "dist",
    write: false,
    metafile: true,
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome123", "firefox120", "safari17.5"],
    legalComments: "none",
    define: { DELVE_VERSION: JSON.stringify(version) },
    alias,
  });
  const output = (extension: string): string =>
    outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? "";

  // esbuild escapes "</script". After "<!--", though, an HTML parser can still miss the end of a script.
  const script = output(".js").replaceAll("<!--", "\\x3C!--");
  const html = (await readFile("ui/picker.html", "utf8"))
    .replace("</body>", () => `<script type="module">${script}</script></body>`)
    .replace("</head>", () => `<style>${output(".css")}</style></head>`);
  const inputs = Object.values(metafile.outputs).flatMap((file) => Object.keys(file.inputs));
  return { html, inputs };
}
