// The names on which the server and the picker agree.

/** The key of a result's `_meta` that holds what only the picker needs. */
export const PICKER_META = "delve-search/picker";

/**
 * The `id` of the picker's own picks and searches. No model sees their results, so the text is exact JSON. Hosts drop
 * `structuredContent` and `_meta`, and need not say that they show Apps, but every host passes on arguments and text.
 */
export const PICKER_ID = "delve-picker";
