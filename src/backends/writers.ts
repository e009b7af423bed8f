import type { ExtractedDocument } from "../extract/document.js";

/** Writes what a site's API said about the page at `url` as Markdown. It may run in a worker. */
type Writer = (replies: string[], url: string) => ExtractedDocument;

export const WRITERS = {
  arxiv: async () => (await import("./arxiv/markdown.js")).extractArxiv,
  hackernews: async () => (await import("./hackernews/markdown.js")).extractHackerNews,
  reddit: async () => (await import("./reddit/markdown.js")).extractReddit,
  stackexchange: async () => (await import("./stackexchange/markdown.js")).extractStackExchange,
} satisfies Record<string, () => Promise<Writer>>;
