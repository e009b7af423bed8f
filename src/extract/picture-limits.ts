/** In one result. */
export const MAX_PICTURES = 4;
/** For all the pictures of one result. In base64, and with the text, it stays under the 1 MB that Claude Desktop takes. */
export const MAX_PICTURE_BYTES = 700_000;
/** In pixels. Models scale a longer side down to about this. */
export const MAX_PICTURE_SIDE = 1568;
