import { createArxivReader } from "./arxiv/reader.js";
import { blueskyReaders } from "./bluesky/reader.js";
import { discourseReader } from "./discourse/reader.js";
import { createDoiReader } from "./doi/reader.js";
import type { Gateway } from "./gateway.js";
import { createGitHubReaders } from "./github/reader.js";
import { googleDocsReader } from "./google-docs/reader.js";
import { hackerNewsReader } from "./hackernews/reader.js";
import { createRedditReader } from "./reddit/reader.js";
import type { SiteRoute } from "./site.js";
import { createStackExchangeReader } from "./stackexchange/reader.js";
import { xReader } from "./x/reader.js";
import { youTubeReaders } from "./youtube/reader.js";

export function createSiteRoutes(gateway: Gateway): SiteRoute[] {
  const { config } = gateway;
  return [
    createArxivReader(config),
    ...blueskyReaders,
    discourseReader,
    createDoiReader(config),
    ...createGitHubReaders(config),
    googleDocsReader,
    hackerNewsReader,
    createRedditReader(gateway),
    createStackExchangeReader(config),
    xReader,
    ...youTubeReaders,
  ];
}
