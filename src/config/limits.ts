// The fixed limits that several layers share.

export const MEGABYTE = 1024 * 1024;
/** Of a reply, or a text, whose type has no limit of its own. */
export const MAX_BODY_BYTES = 15 * MEGABYTE;
/** A worker that takes longer over one job is killed. */
export const EXTRACTION_LIMIT_MS = 10_000;
/** For work that can give up in time to return something: a PDF, or another program. */
export const EXTRACTION_BUDGET_MS = 8_000;
