import type { Page } from "../contract/generated/types.js";
import type { PictureFile } from "../extract/document.js";
import { MAX_PICTURE_BYTES, MAX_PICTURES } from "../extract/picture-limits.js";
import { type Audience, type Note, note, notesIf } from "../notes/notes.js";
import { withNotes } from "../notes/page-notes.js";
import type { Part } from "./page.js";

/** The most that the notes on one page's pictures take. */
export const PICTURE_NOTES_CHARS = 400;

export interface Offer {
  pictures: PictureFile[];
  /** Says what is attached and what is not, since a host may drop the pictures. */
  notesOn(attached: PictureFile[]): Note[];
}

/** Gives the pictures that go with a page as it was cut, up to `room` of them. */
export type Illustrate = (page: Page, room: number) => Promise<Offer>;

export interface Illustrated {
  page: Page;
  audience: Audience;
  illustrate?: Illustrate;
}

/** The headings of a tall picture's parts. */
const partsIn = (content: string): RegExpExecArray[] => [...content.matchAll(/^## Part (\d+)$/gm)];

/** Ends the text before the first part that there is no room for, so that reading on shows them all. */
export const withFewParts =
  (cut: (maxChars?: number) => Part) =>
  (maxChars?: number): Part => {
    const page = cut(maxChars);
    const surplus = partsIn(page.content)[MAX_PICTURES];
    return surplus && maxChars !== Number.MAX_SAFE_INTEGER && !page.passages ? cut(surplus.index) : page;
  };

/** For a pick that is itself a picture. Of a tall one, it gives the parts that the text names. */
export const ownPictures =
  (all: PictureFile[]): Illustrate =>
  async ({ content }, room) => {
    const named = partsIn(content).flatMap(([, number]) => all[Number(number) - 1] ?? []);
    const wanted = named.length > 0 ? named : all;
    const numbersOf = (some: PictureFile[]): number[] => some.map((picture) => all.indexOf(picture) + 1);
    return {
      pictures: wanted.slice(0, room),
      notesOn(attached): Note[] {
        const [first] = attached;
        const left = wanted.filter((picture) => !attached.includes(picture));
        if (!first) return [note("noRoomForPicture", MAX_PICTURES, MAX_PICTURE_BYTES)];
        if (all.length === 1) return [note("pictureAttached", first.width, first.height)];
        return notesIf(
          note("partsAttached", numbersOf(attached), all.length),
          left.length > 0 && note("noRoomForPart", numbersOf(left)[0] ?? 1),
        );
      },
    };
  };

/** Attaches pictures to the pages in turn, for as long as the result has room. */
export async function withPictures(pages: Illustrated[], areShown: boolean): Promise<Page[]> {
  let count = 0;
  let bytes = 0;
  const fits = (picture: PictureFile): boolean => {
    if (bytes + picture.bytes.length > MAX_PICTURE_BYTES) return false;
    bytes += picture.bytes.length;
    count++;
    return true;
  };
  const illustrated: Page[] = [];
  for (const { page, audience, illustrate } of pages) {
    const offer = await illustrate?.(page, areShown ? MAX_PICTURES - count : 0);
    const attached = offer?.pictures.filter(fits) ?? [];
    const own = offer?.notesOn(attached) ?? [];
    const told = areShown || own.length === 0 ? own : [note("noPicturesInHost")];
    const pictures = attached.map(({ bytes, ...facts }) => ({
      ...facts,
      data: Buffer.from(bytes).toString("base64"),
    }));
    illustrated.push(withNotes({ ...page, ...(pictures.length > 0 && { pictures }) }, told, audience));
  }
  return illustrated;
}
