import { dirname } from "node:path";
import { getDocumentProxy } from "unpdf";
import { builtFile } from "../../config/package.js";
import { damaged, encrypted } from "../failures.js";
import { limitInflation } from "./inflate.js";

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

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
