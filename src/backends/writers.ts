import type { ExtractedDocument } from "../extract/document.js";

/** Writes what a site's API said about the page at `url` as Markdown. It may run in a worker. */
type Writer = (replies: string[], url: string) => ExtractedDocument;

export const WRITERS = {
  arxiv: async () => (await import("./arxiv/markdown.js")).extractArxiv,
  bluesky: async () => (await import("./bluesky/markdown.js")).extractBluesky,
  blueskyPage: async () => (await import("./bluesky/markdown.js")).extractBlueskyPage,
  discourse: async () => (await import("./discourse/markdown.js")).extractDiscourse,
  docsify: async () => (await import("./docsify/markdown.js")).extractDocsify,
  doi: async () => (await import("./doi/markdown.js")).extractPaper,
  githubCommit: async () => (await import("./github/changes-markdown.js")).extractCommit,
  githubComparison: async () => (await import("./github/changes-markdown.js")).extractComparison,
  githubFolder: async () => (await import("./github/folder-markdown.js")).extractFolder,
  githubFolderPage: async () => (await import("./github/folder-markdown.js")).extractFolderPage,
  githubGistPage: async () => (await import("./github/page-markdown.js")).extractGistPage,
  githubReleasePage: async () => (await import("./github/release-markdown.js")).extractReleasePage,
  githubReleases: async () => (await import("./github/release-markdown.js")).extractReleases,
  githubRst: async () => (await import("./github/rst-markdown.js")).extractRst,
  githubThread: async () => (await import("./github/thread-markdown.js")).extractThread,
  githubThreadPage: async () => (await import("./github/page-markdown.js")).extractThreadPage,
  githubTree: async () => (await import("./github/tree.js")).extractTree,
  googleDocument: async () => (await import("./google-docs/markdown.js")).extractGoogleDocument,
  hackernews: async () => (await import("./hackernews/markdown.js")).extractHackerNews,
  openapi: async () => (await import("./openapi/markdown.js")).extractApiPage,
  reddit: async () => (await import("./reddit/markdown.js")).extractReddit,
  stackexchange: async () => (await import("./stackexchange/markdown.js")).extractStackExchange,
  x: async () => (await import("./x/markdown.js")).extractXPost,
  youtubeEmbed: async () => (await import("./youtube/markdown.js")).extractVideoEmbed,
  youtubePage: async () => (await import("./youtube/markdown.js")).extractWatchPage,
} satisfies Record<string, () => Promise<Writer>>;
