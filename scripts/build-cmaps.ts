import { cpSync } from "node:fs";

// pdf.js reads these character maps when a PDF uses a Chinese, Japanese or Korean font that it does not embed.
cpSync(
  new URL("cmaps", import.meta.resolve("pdfjs-dist/package.json")),
  new URL("../dist/cmaps", import.meta.url),
  {
    recursive: true,
  },
);
