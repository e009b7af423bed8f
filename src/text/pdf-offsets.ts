/** A long PDF is read on demand, so its length is unknown. Page N then starts at N times this offset. */
export const PDF_PAGE_OFFSETS = 1_000_000;
