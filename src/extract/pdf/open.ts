import { dirname } from "node:path";
import { getDocumentProxy } from "unpdf";
import { builtFile } from "../../config/package.js";
import { damaged, encrypted } from "../failures.js";
import { limitInflation } from "./inflate.js";

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

// Node 20 lacks this method, and without it pdf.js stops listing what a page draws at the first font.
if (!("transferToFixedLength" in ArrayBuffer.prototype)) {
  Object.defineProperty(ArrayBuffer.prototype, "transferToFixedLength", {
    value(this: ArrayBuffer, length: number): ArrayBuffer {
      return this.slice(0, length);
    },
  });
}

/** Opens a PDF in pdf.js for as long as `use` takes. */
export async function withPdf<Value>(body: Uint8Array, use: (pdf: Pdf) => Promise<Value>): Promise<Value> {
  limitInflation();
  // pdf.js refuses a Buffer, and takes over the array that it is given.
  const pdf = await getDocumentProxy(new Uint8Array(body), {
    // Without the CMaps, Chinese, Japanese and Korean text in a font that is not embedded comes back empty.
    cMapUrl: `${dirname(builtFile("cmaps/LICENSE"))}/`,
    cMapPacked: true,
    standardFontDataUrl: undefined,
    disableFontFace: true,
    // LiteParse draws the pages, so no picture is decoded here.
    maxImageSize: 0,
    verbosity: 0,
  }).catch((error: unknown) => {
    throw error instanceof Error && error.name === "PasswordException" ? encrypted("PDF") : damaged("PDF");
  });
  try {
    return await use(pdf);
  } finally {
    await pdf.loadingTask.destroy();
  }
}
