import type { SourceId } from "../contract/generated/types.js";
import { createArxiv } from "./arxiv/search.js";
import { createBrave } from "./brave/search.js";
import { createWeb } from "./duckduckgo/answers.js";
import { createDuckDuckGo } from "./duckduckgo/search.js";
import { createExa } from "./exa/search.js";
import type { Gateway } from "./gateway.js";
import { createGitHub } from "./github/search.js";
import { createHackerNews } from "./hackernews/search.js";
import { createKeenable } from "./keenable/search.js";
import { createMwmbl } from "./mwmbl/search.js";
import { createOpenAlex } from "./openalex/search.js";
import { createParallel } from "./parallel/search.js";
import { createPerplexity } from "./perplexity/search.js";
import { createReddit } from "./reddit/search.js";
import { createSearxng } from "./searxng/search.js";
import type { Source } from "./source.js";
import { createStackExchange } from "./stackexchange/search.js";
import { createTavily } from "./tavily/search.js";
import { createWikipedia } from "./wikipedia/search.js";
import { createX } from "./x/search.js";

export function createSources(parts: Pick<Gateway, "config" | "redditLogin">): Record<SourceId, Source> {
  const { config } = parts;
  return {
    searxng: createSearxng(config),
    duckduckgo: createDuckDuckGo(),
    web: createWeb(),
    wikipedia: createWikipedia(config),
    arxiv: createArxiv(config),
    hackernews: createHackerNews(),
    reddit: createReddit(parts),
    x: createX(config),
    perplexity: createPerplexity(config),
    brave: createBrave(config),
    keenable: createKeenable(config),
    mwmbl: createMwmbl(),
    github: createGitHub(config),
    stackexchange: createStackExchange(config),
    exa: createExa(config),
    parallel: createParallel(config),
    tavily: createTavily(config),
    openalex: createOpenAlex(config),
  };
}
