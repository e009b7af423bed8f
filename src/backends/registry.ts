import type { Config } from "../config/config.js";
import type { SourceId } from "../contract/generated/types.js";
import { createArxiv } from "./arxiv/search.js";
import { createBrave } from "./brave/search.js";
import { createWeb } from "./duckduckgo/answers.js";
import { createDuckDuckGo } from "./duckduckgo/search.js";
import { createGitHub } from "./github/search.js";
import { createHackerNews } from "./hackernews/search.js";
import { createKeenable } from "./keenable/search.js";
import { createMwmbl } from "./mwmbl/search.js";
import { createPerplexity } from "./perplexity/search.js";
import { createReddit } from "./reddit/search.js";
import { createSearxng } from "./searxng/search.js";
import type { Source } from "./source.js";
import { createStackExchange } from "./stackexchange/search.js";
import { createWikipedia } from "./wikipedia/search.js";
import { createX } from "./x/search.js";

export function createSources(config: Config): Record<SourceId, Source> {
  return {
    searxng: createSearxng(config),
    duckduckgo: createDuckDuckGo(config),
    web: createWeb(),
    wikipedia: createWikipedia(config),
    arxiv: createArxiv(config),
    hackernews: createHackerNews(),
    reddit: createReddit(config),
    x: createX(config),
    perplexity: createPerplexity(config),
    brave: createBrave(config),
    keenable: createKeenable(),
    mwmbl: createMwmbl(),
    github: createGitHub(config),
    stackexchange: createStackExchange(),
  };
}
