import { countWhile } from "../../../excerpt/unlinked.js";

/** The offset of each line. */
export const lineStartsOf = (text: string): number[] => [
  0,
  ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1),
];

/** The line, from 0, that an offset is in. */
export const lineAt = (starts: number[], offset: number): number =>
  countWhile(starts.length, (at) => (starts[at] ?? 0) <= offset) - 1;
