// Generated from spec/ by `npm run generate`. Do not edit.

/** Why a source or a page failed. Each code's title is its meaning, and its description is the usual next step. */
export type FailureCode =
  | "invalid_input"
  | "not_configured"
  | "unauthorized"
  | "blocked"
  | "rate_limited"
  | "timeout"
  | "unreachable"
  | "http_error"
  | "unparseable"
  | "private_address"
  | "too_large"
  | "unsupported_type"
  | "needs_javascript"
  | "no_content"
  | "internal_error";

export type ToolName = "search" | "delve_sources" | "search_web" | "web_search" | "web_fetch";

export type SourceId =
  | "searxng"
  | "duckduckgo"
  | "web"
  | "wikipedia"
  | "arxiv"
  | "hackernews"
  | "reddit"
  | "x"
  | "perplexity"
  | "brave"
  | "keenable"
  | "mwmbl"
  | "github"
  | "stackexchange"
  | "exa"
  | "parallel"
  | "tavily"
  | "openalex";

/** Environment variables. The library takes the same names in an object. */
export type Settings = {
  /** Your SearXNG instance, which then hears a default search alone. It may have a sub-path and `user:password@`. */
  SEARXNG_SERVER_URL?: string;
  /** The form in which SearXNG is asked to answer. */
  SEARXNG_MODE?: "json" | "html";
  /** How the query is sent to SearXNG. */
  SEARXNG_METHOD?: "get" | "post";
  /** The key of the paid `perplexity` source. */
  PERPLEXITY_API_KEY?: string;
  /** The key of the paid `brave` source. */
  BRAVE_API_KEY?: string;
  /** Raises GitHub's quota, for searching and for reading public repositories. */
  GITHUB_TOKEN?: string;
  /** Raises the quota of the `keenable` source. */
  KEENABLE_API_KEY?: string;
  /** Raises the quota of the `exa` source. */
  EXA_API_KEY?: string;
  /** Raises the quota of the `parallel` source. */
  PARALLEL_API_KEY?: string;
  /** Raises the quota of the `tavily` source. */
  TAVILY_API_KEY?: string;
  /** Raises the quota of the `openalex` source. */
  OPENALEX_API_KEY?: string;
  /** Raises the quota of the `stackexchange` source. */
  STACKEXCHANGE_KEY?: string;
  /** The id of a Reddit OAuth application. */
  REDDIT_CLIENT_ID?: string;
  /** That application's secret. */
  REDDIT_CLIENT_SECRET?: string;
  /** Nitter instances for the `x` source, as URLs or host names, tried in order. */
  X_NITTER_INSTANCE?: Array<string>;
  /** The tools to list. When unset: `search`, `delve_sources` and, with SearXNG, `search_web`. */
  SEARCH_TOOLS?: Array<ToolName | "all">;
  /** The sources of a search that names none. When unset: `searxng` alone if it is configured, and otherwise `duckduckgo`, `web`, `wikipedia`, `arxiv`, `hackernews`, `reddit` and `x`. */
  SEARCH_SOURCES?: Array<SourceId>;
  /** The engines that are asked, in order, when another engine, Reddit or X gives no answer. `keenable`, `exa`, `parallel` and `tavily` keep queries, or may. When unset, `mwmbl` stands behind the keyless defaults only. `none` lists no one. */
  SEARCH_FALLBACKS?: Array<
    "keenable" | "exa" | "parallel" | "tavily" | "mwmbl" | "brave" | "searxng" | "none"
  >;
  /** The language of results when a search names none, such as `de` or `de-DE`. Pages are asked for in it too. */
  SEARCH_LANGUAGE?: string;
  /** Your email address or URL, sent only to those who ask for one. It raises Wikipedia's quota. */
  SEARCH_CONTACT?: string;
  /** The User-Agent for reading pages, in place of Delve's own name. */
  SEARCH_USER_AGENT?: string;
  /** An `http`, `https`, `socks5` or `socks5h` proxy for every request. A bare `host:port` means `http`. */
  SEARCH_PROXY_URL?: string;
  /** The proxy when `SEARCH_PROXY_URL` is unset. `https_proxy` works too. */
  HTTPS_PROXY?: string;
  /** The proxy for `http` addresses alone, when `SEARCH_PROXY_URL` is unset. `http_proxy` works too, and wins. */
  HTTP_PROXY?: string;
  /** The proxy when none of those applies. `all_proxy` works too. */
  ALL_PROXY?: string;
  /** Hosts, domains, addresses or CIDR ranges that skip the proxy. `no_proxy` works too. */
  NO_PROXY?: Array<string>;
  /** A relay for every request. The encoded target is appended, so it ends in something like `?url=`. */
  SEARCH_SANDBOX_URL?: string;
  /** Private hosts, addresses or CIDR ranges that may be read. */
  SEARCH_ALLOW_PRIVATE?: Array<string>;
  /** What turns HTML into Markdown. */
  SEARCH_EXTRACTOR?: "builtin" | "readability" | "trafilatura";
  /** A browser for pages that need scripts: `off`, `auto` to find Chrome, Edge or Chromium, or the path of one. */
  SEARCH_BROWSER?: string;
  /** Obey robots.txt when reading. Off by default, as reads are made at a person's request. */
  SEARCH_RESPECT_ROBOTS?: boolean;
  /** The deadline of a search, in milliseconds. */
  SEARCH_TIMEOUT_MS?: number;
  /** How long results and pages stay in memory. 0 keeps none. */
  SEARCH_CACHE_SECONDS?: number;
  /** What an MCP client gets. `text` is written for a model, `structured` has typed results too, and `auto` gives text to the hosts that Delve knows. */
  SEARCH_RESULT_FORMAT?: "auto" | "text" | "structured";
  /** The room for one MCP result, in place of the host's known limit, and in that limit's unit. */
  SEARCH_RESULT_CHARS?: number;
  /** What is logged to standard error. */
  SEARCH_LOG_LEVEL?: "silent" | "error" | "warn" | "info" | "debug";
  /** For `serve`: the bearer token that callers must send. */
  SEARCH_AUTH_TOKEN?: string;
  /** For `serve`: the OAuth issuer whose access tokens are accepted. */
  SEARCH_OAUTH_ISSUER?: string;
  /** For `serve`: the address at which callers reach `/mcp`. */
  SEARCH_PUBLIC_URL?: string;
  /** For `serve`: the `aud` of an access token, where that is not the public URL. With Microsoft Entra it is the application's client id. */
  SEARCH_OAUTH_AUDIENCE?: string;
  /** For `serve`: the scopes that an access token must have. */
  SEARCH_OAUTH_SCOPES?: Array<string>;
  /** For `serve`: the rate allowed to each caller. 0 sets no limit. */
  SEARCH_CALLS_PER_MINUTE?: number;
  /** For `serve`: the calls that may run at once. One caller may have half of them. */
  SEARCH_CONCURRENT_CALLS?: number;
  /** Valkey or Redis, through which replicas share their limits, as in `redis://valkey:6379`. */
  SEARCH_REDIS_URL?: string;
};

/** Someone who hears a search that names no sources. */
export type Recipient = {
  source: SourceId;
  hosts: Array<string>;
  /** fallback: only when another source gives no answer. */
  when: "always" | "fallback";
  /** It is one of the keyless services that are reported to keep queries, or may. */
  keeps_queries: boolean;
};

/** What delve-search doctor found. */
export type DoctorReport = {
  /** How requests leave, without credentials. */
  route: string;
  /** Who hears a search that names no sources. */
  recipients: Array<Recipient>;
  /** The browser for pages that need scripts. Absent when sources were named. */
  browser?: {
    state: "ok" | "off" | "failed";
    /** Its version and path, or what went wrong. */
    detail: string;
    /** What to do about it. */
    fix?: string;
  };
  checks: Array<{
    source: SourceId;
    /** degraded: a stand-in answered. skipped: not named, and either not set up, not among the defaults, paid, or unable to use the relay. */
    state: "ok" | "empty" | "degraded" | "failed" | "skipped";
    latency_ms?: number;
    /** Why it failed. */
    code?: FailureCode;
    /** What happened. */
    detail: string;
    /** What to do about it. */
    fix?: string;
  }>;
};

export type Query = string;

export type LikelyWords = Array<string>;

export type TimeRange = "day" | "week" | "month" | "year";

export type SearchInput = {
  query: Query;
  /** About six words or names the answer would use. They only rank */
  likely_words?: LikelyWords;
  /** Omit for the user's defaults. perplexity, brave: paid. keenable, exa, parallel, tavily: keep queries, so ask the user first */
  sources?: Array<SourceId>;
  /** Up to 10. Default: 8 for engines, else 4 */
  max_per_source?: number;
  page?: number;
  time_range?: TimeRange;
  /** As in sqlite.org */
  include_domains?: Array<string>;
  exclude_domains?: Array<string>;
  /** As in de or pt-BR */
  language?: string;
  /** In all */
  max_results?: number;
  /** Add the best passages of the top N results, up to 5. Default 0 */
  read_top?: number;
};

/** Details that depend on the source. */
export type ResultExtra = {
  /** True on the entry of a source that failed. */
  error?: boolean;
  /** Why the source failed. */
  code?: FailureCode;
  /** The engine, Nitter instance or second backend that supplied the result. */
  via?: string;
  /** searxng: the engines that found it. */
  engines?: Array<string>;
  /** arxiv, openalex: the first three authors. */
  authors?: string;
  /** arxiv: the date of the first version. */
  published?: string;
  /** arxiv, openalex: the link to the PDF, or to an open copy. */
  pdf?: string;
  /** hackernews: points. */
  points?: number;
  /** hackernews, reddit, github: the number of comments. */
  comments?: number;
  /** hackernews: the item's id. */
  hn_id?: string;
  /** reddit: the subreddit, with r/. */
  subreddit?: string;
  /** reddit, stackexchange: the score. */
  score?: number;
  /** reddit: the link to the thread. */
  permalink?: string;
  /** x, hackernews, reddit: who posted it. */
  author?: string;
  /** perplexity: the whole answer. Its [n] marks count into citations. */
  answer?: string;
  /** perplexity: the addresses of the pages that it found. A mark such as [2] in the answer counts into this list. */
  citations?: Array<string>;
  /** github: stars. */
  stars?: number;
  /** github: the main programming language. */
  language?: string;
  /** stackexchange: the number of answers. */
  answers?: number;
  /** stackexchange: whether the question counts as answered. */
  answered?: boolean;
  /** stackexchange: tags. */
  tags?: Array<string>;
  /** openalex: how many works cite it. */
  cited_by?: number;
  /** openalex: the journal or conference. */
  venue?: string;
};

export type FailureReport = {
  /** Why it failed. */
  code: FailureCode;
  /** What happened. */
  message: string;
  /** What to do about it. */
  next_step: string;
};

/** One search result, or the error entry of a source that failed. */
export type Result = {
  /** Unique in the list. An error entry has <source>-error. */
  id: string;
  /** The source that supplied it. */
  source: SourceId;
  title: string;
  /** As the source gave it. Empty on an error entry. */
  url: string;
  /** Up to 300 characters. On an error entry, what happened. */
  snippet: string;
  /** Details that depend on the source. */
  extra: ResultExtra;
  /** Every source that found it. */
  sources?: Array<SourceId>;
  /** ISO 8601, when known. */
  published?: string;
  /** With read_top: the parts of the page that best answer the query. A line such as [#usage] gives the anchor of the text below it. */
  passages?: string;
  /** With read_top: the query's words and quoted phrases that are nowhere on the page. */
  missing_terms?: Array<string>;
  /** With read_top: why the page could not be read. */
  passages_error?: FailureReport;
  /** On an error entry, what to do about it. */
  next_step?: string;
};

export type Answer = {
  text: string;
  url?: string;
};

export type Infobox = {
  title: string;
  content: string;
  url?: string;
  attributes?: Array<{
    label: string;
    value: string;
  }>;
  links?: Array<{
    title: string;
    url: string;
  }>;
};

export type SearchOutput = {
  mode: "pick";
  query: string;
  /** The number of entries in results, error entries included. */
  count: number;
  /** One ranked list without duplicates, then an error entry for each source that failed. */
  results: Array<Result>;
  /** Anything that was done differently than asked. */
  notes?: Array<string>;
  /** Direct answers from SearXNG, and Perplexity's when no result carries it. */
  answers?: Array<Answer>;
  /** Fact boxes from SearXNG. */
  infoboxes?: Array<Infobox>;
  /** Other spellings of the query. */
  corrections?: Array<string>;
  /** Says that page text is untrusted. */
  notice?: string;
};

export type PickObject = {
  url?: string;
  id?: string;
  title?: string;
  source?: string;
  /** A next_offset, or a passage's or heading's offset */
  offset?: number;
  /** A heading, or a name such as --force */
  section?: string;
  /** This pick's own */
  query?: Query;
  likely_words?: LikelyWords;
};

export type DelveSourcesInput = {
  /** Up to 20 URLs, or objects */
  picks: Array<PickObject | string>;
  /** For each page. Default 6000, at most 20000 */
  max_chars?: number;
  /** A question, exact name or "quoted phrase" */
  query?: Query;
  /** Always give with query: about six words or exact names that the answer's own text would use */
  likely_words?: LikelyWords;
  /** Default main. page: with comments and menus. links: its links. site: answer query from all pages under the URL, or list them */
  scope?: "main" | "page" | "links" | "site";
  /** false drops link addresses */
  link_urls?: boolean;
};

/** Where a passage is. */
export type Citation = {
  /** The page's address, with the nearest anchor above the passage. For a PDF that is #page=N. */
  url: string;
  /** Pass it as a pick's offset to read on from the passage's start. */
  offset: number;
  /** Where the passage starts in content. */
  index?: number;
};

export type Heading = {
  level: number;
  title: string;
  /** Pass it as a pick's offset to read from here. */
  offset: number;
};

/** A picture that comes with a page. Over MCP its bytes are an image block of the result's content, and the blocks are in the order of the pages and their pictures. */
export type Picture = {
  /** image/png, image/jpeg, image/webp or image/gif. */
  mime_type: string;
  /** In pixels. */
  width: number;
  /** In pixels. */
  height: number;
  /** The page of a PDF that it shows. */
  page?: number;
  /** The bytes in base64, from the library and the command line's JSON. Absent over MCP. */
  data?: string;
};

/** One page that was read, or why it was not. */
export type Page = {
  /** The pick's id. */
  id: string;
  /** The page's own title, else the pick's. */
  title: string;
  /** The pick's source. */
  source: string;
  /** As requested. */
  url: string;
  /** Markdown. Empty on a failed page. */
  content: string;
  /** Whether the text was cut to fit max_chars. */
  truncated?: boolean;
  /** The length of the whole page, as link_urls leaves it. */
  content_length?: number;
  /** The address after redirects. */
  final_url?: string;
  /** Where content starts in the page. Absent when the page is simply read from its start, and when content is passages. */
  offset?: number;
  /** When content starts inside a table or a code block: the table's header, or the opening fence. */
  continues?: string;
  /** When content is not the whole page. It differs when the page has changed, and its offsets with it. */
  revision?: string;
  /** True when content is plain text and not Markdown. */
  plain?: boolean;
  /** Pass it as the pick's offset to read on. Absent at the end. */
  next_offset?: number;
  /** The next page of a thread, article or manual. Read it as a new pick. */
  next_url?: string;
  /** With query: where the passages that match it are, the best first. Text in content that only fills the room is not listed. */
  passages?: Array<Citation>;
  /** The query's words and quoted phrases, as typed, that are nowhere on the page. */
  missing_terms?: Array<string>;
  /** The page's headings, when it was cut. */
  outline?: Array<Heading>;
  /** When known. */
  author?: string;
  /** ISO 8601, when known. */
  published?: string;
  /** ISO 8601, when the page says when it last changed. */
  modified?: string;
  /** A language tag, when known. */
  language?: string;
  /** The picture that was picked, or pages of a PDF that are scanned or hold a figure. */
  pictures?: Array<Picture>;
  /** Anything that was done differently than asked. */
  notes?: Array<string>;
  /** On a failed page, what happened. */
  error?: string;
  /** On a failed page, why. */
  error_code?: FailureCode;
  /** On a failed page, what to do about it. */
  next_step?: string;
};

export type DelveSourcesOutput = {
  mode: "delve";
  /** The number of pages, failed ones included. */
  count: number;
  /** In the order of the picks. */
  pages: Array<Page>;
  /** Names any argument that was ignored or lowered, and any pick that the result had no room for. */
  notes?: Array<string>;
  /** Says that page text is untrusted. */
  notice?: string;
};

export type SearchWebInput = {
  query: Query;
  page?: number;
};

export type SearchWebHit = {
  url: string;
  title: string;
  /** The snippet. */
  content: string;
  /** The engines that found it. */
  engines: Array<string>;
};

/** The JSON in the second text block. This tool has no structured content. */
export type SearchWebOutput = Array<SearchWebHit>;

export type WebSearchInput = {
  /** 1 to 4 queries, searched together */
  queries?: Array<Query>;
  /** One query, in place of queries */
  query?: Query;
};

export type WebSearchOutput = {
  /** The hits of all queries, interleaved, without duplicates. */
  sources: Array<{
    title: string;
    url: string;
    snippet: string;
    /** ISO 8601, when known. */
    published?: string;
  }>;
  /** Whether hits were left out. */
  truncated: boolean;
  /** The queries that failed. */
  errors?: Array<{
    query: string;
    /** Why it failed. */
    code: FailureCode;
    /** What happened. */
    message: string;
    /** What to do about it. */
    next_step: string;
  }>;
  /** Anything that was done differently than asked. */
  notes?: Array<string>;
};

export type WebFetchInput = {
  url: string;
};

export type WebFetchOutput = {
  /** As requested. */
  url: string;
  /** The address after redirects. */
  final_url: string;
  title: string;
  /** The first 5,000 characters at most. */
  preview: string;
  /** Whether the file holds more than the preview. */
  truncated: boolean;
  /** The line of the file on which a truncated preview ends. */
  next_line?: number;
  /** The saved Markdown file. Absent when saving failed. */
  path?: string;
  /** Why the file was not saved. */
  save_error?: string;
  /** Lines in the file. */
  line_count: number;
  /** The headings in the file. */
  outline: Array<{
    level: number;
    title: string;
    /** Counted from 1, for the offset of a file reader. */
    line: number;
  }>;
  /** Anything that was done differently than asked. */
  notes?: Array<string>;
  /** Says that page text is untrusted. */
  notice: string;
};
