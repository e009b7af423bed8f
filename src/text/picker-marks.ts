// The names on which the server and the picker agree.
import type { Recipient, SourceId } from "../contract/generated/types.js";

/** The key of a result's `_meta` that holds what only the picker needs. */
export const PICKER_META = "delve-search/picker";

/**
 * The `id` of the picker's own picks and searches. No model sees their results, so the text is exact JSON. Hosts drop
 * `structuredContent` and `_meta`, and need not say that they show Apps, but every host passes on arguments and text.
 */
export const PICKER_ID = "delve-picker";

export type Hearer = Pick<Recipient, "source" | "when">;

/** Who would hear a query under the server's settings, for any choice of sources. */
export interface Audiences {
  /** What a search asks when it names no sources. */
  defaults: { sources: SourceId[]; hearers: Hearer[] };
  /** Each source when it is named. One that no one hears is not set up. */
  named: Partial<Record<SourceId, { hearers: Hearer[]; keepsQueries?: boolean; paid?: boolean }>>;
}

/** The id of the element that holds the `Audiences`, which the form must show before any reply has come. */
export const AUDIENCES_ID = "audiences";

/** It holds only ids of Delve's own, so it needs no escaping. */
export const withAudiences = (html: string, audiences: Audiences): string =>
  html.replace(
    "</title>",
    `</title><script type="application/json" id="${AUDIENCES_ID}">${JSON.stringify(audiences)}</script>`,
  );
