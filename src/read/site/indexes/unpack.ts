import { createUnzip } from "node:zlib";
import { type ListingKind, MAX_INDEX_BYTES } from "./listing.js";

const INVENTORY_HEAD = /^# Sphinx inventory version 2\r?\n(?:#.*\r?\n){3}/;
const HEAD_BYTES = 2000;

/** Unpacks off the main thread, and no further than the limit. What comes before a fault is kept. */
async function startOf(packed: Uint8Array): Promise<Uint8Array> {
  const parts: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const part of createUnzip({ chunkSize: 256 * 1024 }).end(packed)) {
      parts.push(part);
      bytes += part.length;
      if (bytes >= MAX_INDEX_BYTES) break;
    }
  } catch {
    // A list is of use as far as it goes.
  }
  return Buffer.concat(parts);
}

/** The text of an index. It is unpacked before it is parsed, so that its true size decides where that happens. */
export async function unpackIndex(kind: ListingKind, body: Uint8Array): Promise<Uint8Array> {
  if (kind !== "inventory") return body[0] === 0x1f && body[1] === 0x8b ? startOf(body) : body;
  const head = INVENTORY_HEAD.exec(Buffer.from(body.subarray(0, HEAD_BYTES)).toString("latin1"))?.[0];
  return head ? startOf(body.subarray(head.length)) : new Uint8Array();
}
