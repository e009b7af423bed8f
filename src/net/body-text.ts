import { decodeBuffer } from "encoding-sniffer";
import type { NetResponse } from "./network.js";

/** Decodes as a browser does: by the byte order mark, then the header, then the document's own declaration. */
export function bodyText({
  body,
  charset,
}: Pick<NetResponse, "body" | "charset"> & Partial<Pick<NetResponse, "mediaType">>): string {
  return decodeBuffer(Buffer.from(body.buffer, body.byteOffset, body.byteLength), {
    transportLayerEncodingLabel: charset,
    defaultEncoding: "utf-8",
  });
}
