import { createArxivReader } from "./arxiv/reader.js";
import type { Gateway } from "./gateway.js";
import { gitHubFileReader } from "./github/reader.js";
import { hackerNewsReader } from "./hackernews/reader.js";
import { createRedditReader } from "./reddit/reader.js";
import type { Site } from "./site.js";
import { createStackExchangeReader } from "./stackexchange/reader.js";

export function createSites(gateway: Gateway): Site[] {
  const { config } = gateway;
  return [
    createArxivReader(config),
    gitHubFileReader,
    hackerNewsReader,
    createRedditReader(gateway),
    createStackExchangeReader(config),
  ];
}
