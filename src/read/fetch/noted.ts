import type { WholePage } from "../reader.js";

/** The page, with notes on how it was fetched before its own. */
export const noted = (page: WholePage, notes: string[]): WholePage => ({
  ...page,
  notes: [...notes, ...page.notes],
  fetchNotes: [...notes, ...(page.fetchNotes ?? [])],
});
