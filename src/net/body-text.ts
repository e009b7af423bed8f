import { decodeBuffer } from "encoding-sniffer";
import type { NetResponse } from "./network.js";

/** Many pages declare their charset after a long inline script, far past the 1,024 bytes that the standard asks for. */
const MARKUP_SNIFF_BYTES = 512 * 1024;
/** In JSON or plain text, a `<meta charset>` is only something that the text quotes. */
const BYTE_ORDER_MARK_BYTES = 3;

/** Decodes as a browser does: by the byte order mark, then the header, then the document's own declaration. */
export function bodyText({
  body,
  charset,
  mediaType = "",
}: Pick<NetResponse, "body" | "charset"> & { mediaType?: string }): string {
  return decodeBuffer(Buffer.from(body.buffer, body.byteOffset, body.byteLength), {
    transportLayerEncodingLabel: charset,
    defaultEncoding: "utf-8",
    maxBytes: /^$|html|xml/.test(mediaType) ? MARKUP_SNIFF_BYTES : BYTE_ORDER_MARK_BYTES,
  });
}
