import { decodeBuffer } from "encoding-sniffer";

/** The standard's limit. It serves when the header names a charset, as looking further takes milliseconds. */
const EARLY_SNIFF_BYTES = 1024;
/** Many pages declare their charset only after a long inline script. */
const LATE_SNIFF_BYTES = 512 * 1024;
/** In JSON or plain text, a `<meta charset>` is only something that the text quotes. */
const BYTE_ORDER_MARK_BYTES = 3;

/** Decodes as a browser does: by the byte order mark, then the header, then the document's own declaration. */
export function bodyText({
  body,
  charset,
  mediaType = "",
}: {
  body: Uint8Array;
  charset?: string;
  mediaType?: string;
}): string {
  const markupBytes = charset ? EARLY_SNIFF_BYTES : LATE_SNIFF_BYTES;
  return decodeBuffer(Buffer.from(body.buffer, body.byteOffset, body.byteLength), {
    transportLayerEncodingLabel: charset,
    defaultEncoding: "utf-8",
    maxBytes: /^$|html|xml/.test(mediaType) ? markupBytes : BYTE_ORDER_MARK_BYTES,
  });
}
