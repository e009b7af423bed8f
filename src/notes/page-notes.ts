import type { Heading, Page } from "../contract/generated/types.js";
import { type Audience, type Note, worded } from "./notes.js";

/** A note with its words for a model. */
export type ModelNote = Note & { text: string };

/** A page as the picker gets it. Its `notes` are for the person, and it hands `model_notes` on. */
export interface PickerPage extends Page {
  model_notes?: ModelNote[];
  /** The headings for a person to move by, where `outline` has only those that are worth a model's tokens. */
  contents?: Heading[];
}

/** Adds notes to a page, in words. */
export function withNotes(page: PickerPage, added: Note[], audience: Audience): PickerPage {
  const notes = [...(page.notes ?? []), ...worded(added, audience)];
  const told = notes.length > 0 ? { ...page, notes } : page;
  if (audience === "model") return told;
  const forModel = added.flatMap((note) => worded([note]).map((text) => ({ ...note, text })));
  return { ...told, model_notes: [...(page.model_notes ?? []), ...forModel] };
}
