import { cp } from "node:fs/promises";

// pdf.js reads these character maps when a PDF uses a Chinese, Japanese or Korean font that it does not embed.
await cp(
  new URL("cmaps", import.meta.resolve("pdfjs-dist/package.json")),
  new URL("../dist/cmaps", import.meta.url),
  {
    recursive: true,
  },
);
