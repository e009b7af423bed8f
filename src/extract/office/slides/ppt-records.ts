// The records of a .ppt file, after Microsoft's [MS-PPT].
import { damaged, encrypted } from "../../failures.js";
import { Cursor } from "../compound.js";

export interface PptRecord {
  type: number;
  instance: number;
  bytes: Buffer;
}

const HEADER_BYTES = 8;
const ENCRYPTED_TOKEN = 0xf3d1c4df;

function recordAt(bytes: Buffer, at: number): PptRecord {
  const start = at + HEADER_BYTES;
  return {
    type: bytes.readUInt16LE(at + 2),
    instance: bytes.readUInt16LE(at) >> 4,
    bytes: bytes.subarray(start, start + bytes.readUInt32LE(at + 4)),
  };
}

/** The records inside a container, or those of a type. */
export function recordsIn(parent: PptRecord | undefined, type?: number): PptRecord[] {
  const records: PptRecord[] = [];
  for (let at = 0; parent && at + HEADER_BYTES <= parent.bytes.length; ) {
    const record = recordAt(parent.bytes, at);
    if (type === undefined || record.type === type) records.push(record);
    at += HEADER_BYTES + record.bytes.length;
  }
  return records;
}

/** Follows a path of types, by the first record that has each. */
export const recordIn = (parent: PptRecord | undefined, ...path: number[]): PptRecord | undefined =>
  path.reduce((found, type) => recordsIn(found, type)[0], parent);

/** Cuts a list before each record of a type. What comes before the first is dropped. */
export function startingAt(records: PptRecord[], type: number): PptRecord[][] {
  const groups: PptRecord[][] = [];
  for (const record of records) {
    if (record.type === type) groups.push([]);
    groups.at(-1)?.push(record);
  }
  return groups;
}

/** Each save may add to the file, so old slides stay in it. The chain of saves says which record of a number is current. */
export function currentRecords(
  stream: Buffer,
  user: Buffer | undefined,
): { root?: PptRecord; numbered(id: number): PptRecord | undefined } {
  if (!user) throw damaged("document");
  if (user.readUInt32LE(12) === ENCRYPTED_TOKEN) throw encrypted("presentation");
  const offsets = new Map<number, number>();
  const last = user.readUInt32LE(16);
  const seen = new Set([0]);
  for (let at = last; !seen.has(at); at = recordAt(stream, at).bytes.readUInt32LE(8)) {
    seen.add(at);
    const directory = new Cursor(recordAt(stream, recordAt(stream, at).bytes.readUInt32LE(12)).bytes);
    while (!directory.isDone) {
      const entry = directory.number(4);
      for (const [step, offset] of directory.list(entry >>> 20, () => directory.number(4)).entries())
        if (!offsets.has((entry & 0xfffff) + step)) offsets.set((entry & 0xfffff) + step, offset);
    }
  }
  const numbered = (id: number): PptRecord | undefined => {
    const offset = offsets.get(id);
    return offset === undefined ? offset : recordAt(stream, offset);
  };
  return { root: numbered(recordAt(stream, last).bytes.readUInt32LE(16)), numbered };
}
