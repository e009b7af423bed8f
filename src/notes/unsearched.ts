// A model takes "not on the page" for a fact, so whatever a query could not search is named in its place.
import type { Note, NoteCode } from "./notes.js";

const UNSEARCHED = {
  download: "the rest of a download that ended early",
  loading: "what the page had not loaded",
  otherPages: "the other pages of this thread or article",
  posts: "the posts that were left out",
  frames: "what the page shows in frames",
  video: "what is said in the video",
  paper: "the paper's full text",
  document: "the parts of the document that were left out",
  scans: "the pages that have no text, such as scans",
  pdf: "the PDF's other pages",
  picture: "what the picture shows",
  surroundings: "what stands around the main text",
};

export type Unsearched = keyof typeof UNSEARCHED;

/** Says that words were not found. `where` opens the sentence if nothing was left unsearched. */
export const notFound = (where: string, terms: string, unsearched: Unsearched[]): string =>
  unsearched.length === 0
    ? `${where}: ${terms}.`
    : `Not found in what was searched: ${terms}. Not searched: ${[...new Set(unsearched)].map((kind) => UNSEARCHED[kind]).join("; ")}.`;

/** The notes that tell of text which is not in the page as it was read. */
const TOLD_BY: Partial<Record<Unsearched, NoteCode[]>> = {
  download: ["partialDownload", "pdfCutShort"],
  loading: ["stillLoading", "failedRequests", "shellMenu"],
  otherPages: ["partOfThread", "earlierPosts", "laterPosts", "olderReleases", "earlierConversation"],
  posts: ["unsentPosts", "unsentReplies", "unsentComments", "earlierComments", "topAnswers", "embeddedPost"],
  video: ["noTranscript"],
  paper: ["paperDetails"],
  document: [
    "otherRoute",
    "someEntries",
    "oneTab",
    "oneSheet",
    "embeddedFiles",
    "embeddedObjects",
    "hiddenSheets",
    "hiddenCells",
    "missingChapters",
    "openApiOmissions",
    "unfollowedReferences",
  ],
};

export const unsearchedBy = (notes: Note[]): Unsearched[] =>
  (Object.keys(TOLD_BY) as Unsearched[]).filter((kind) =>
    notes.some(({ code }) => TOLD_BY[kind]?.includes(code)),
  );
