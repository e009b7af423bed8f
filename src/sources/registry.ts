import type { Config } from "../config/config.js";
import type { SourceId } from "../contract/generated/types.js";
import { createArxiv } from "./arxiv/arxiv.js";
import { createBrave } from "./brave.js";
import { createDuckDuckGo } from "./duckduckgo/duckduckgo.js";
import { createGitHub } from "./github.js";
import { createHackerNews } from "./hackernews.js";
import { createKeenable } from "./keenable.js";
import { createMwmbl } from "./mwmbl.js";
import { createPerplexity } from "./perplexity.js";
import { createReddit } from "./reddit/reddit.js";
import { createSearxng } from "./searxng/searxng.js";
import type { Source } from "./source.js";
import { createStackExchange } from "./stackexchange.js";
import { createWeb } from "./web.js";
import { createWikipedia } from "./wikipedia.js";
import { createX } from "./x.js";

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
