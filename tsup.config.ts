import { resolve } from "node:path";
import type { Plugin } from "esbuild";
import { defineConfig } from "tsup";

/** From its source, htmlparser2's enums become constants. Its published code looks them up for every character. */
const parserFromSource: Plugin = {
  name: "htmlparser2-from-source",
  setup(build): void {
    // linkedom keeps the older version that it asks for.
    build.onResolve({ filter: /^htmlparser2$/ }, ({ importer }) =>
      importer.includes("linkedom") ? undefined : { path: resolve("node_modules/htmlparser2/src/index.ts") },
    );
  },
};

export default defineConfig({
  entry: {
    cli: "src/cli/main.ts",
    index: "src/index.ts",
    dsh: "src/dsh/plugin.ts",
    worker: "src/read/workers/worker.ts",
  },
  format: "esm",
  target: "node20",
  // Each dynamic import becomes a chunk that is read only when it is needed.
  splitting: true,
  noExternal: [/./],
  removeNodeProtocol: false,
  clean: true,
  silent: true,
  // Less text to parse at every start. Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  // The licences of what is bundled are found from it.
  metafile: true,
  esbuildPlugins: [parserFromSource],
  esbuildOptions(options) {
    options.alias = { "@modelcontextprotocol/server/_shims": "./src/mcp/sdk-shims.ts" };
  },
  // Bundled CommonJS, such as socks, still calls require for Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
});
