import { defineConfig } from "tsup";

export default defineConfig({
  entry: {
    cli: "src/cli/main.ts",
    index: "src/index.ts",
    dsh: "src/dsh/plugin.ts",
    worker: "src/read/workers/worker.ts",
    "liteparse-thread": "src/extract/pdf/liteparse-thread.ts",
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
  esbuildOptions(options) {
    options.alias = {
      "@modelcontextprotocol/server/_shims": "./src/mcp/sdk-shims.ts",
      // Its default build loads its parts in a way that no bundler can follow.
      "jsonc-parser": "jsonc-parser/lib/esm/main.js",
    };
  },
  // Bundled CommonJS, such as socks, still calls require for Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
});
