import type { Page } from "../contract/generated/types.js";
import type { PictureFile } from "../extract/document.js";
import { MAX_PICTURE_BYTES, MAX_PICTURES } from "../extract/picture-limits.js";
import { type Audience, type Note, note } from "../notes/notes.js";
import { withNotes } from "../notes/page-notes.js";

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

/** For a pick that is itself a picture. */
export const ownPicture =
  (picture: PictureFile): Illustrate =>
  async (_page, room) => ({
    pictures: room > 0 ? [picture] : [],
    notesOn: (attached) => [
      attached.length > 0
        ? note("pictureAttached", picture.width, picture.height)
        : note("noRoomForPicture", MAX_PICTURES, MAX_PICTURE_BYTES),
    ],
  });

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
