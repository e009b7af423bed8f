// Generated from spec/ by `npm run generate`. Do not edit.
import * as z from "zod";
import type * as types from "./types.js";

export const failureCodeSchema: z.ZodType<types.FailureCode> = z.enum([
  "invalid_input",
  "not_configured",
  "unauthorized",
  "blocked",
  "rate_limited",
  "timeout",
  "unreachable",
  "http_error",
  "unparseable",
  "private_address",
  "too_large",
  "unsupported_type",
  "needs_javascript",
  "no_content",
  "internal_error",
]);

export const toolNameSchema: z.ZodType<types.ToolName> = z.enum([
  "search",
  "delve_sources",
  "search_web",
  "web_search",
  "web_fetch",
]);

export const sourceIdSchema: z.ZodType<types.SourceId> = z.enum([
  "searxng",
  "duckduckgo",
  "web",
  "wikipedia",
  "arxiv",
  "hackernews",
  "reddit",
  "x",
  "perplexity",
  "brave",
  "keenable",
  "mwmbl",
  "github",
  "stackexchange",
  "exa",
  "parallel",
  "tavily",
  "openalex",
]);

export const settingsSchema: z.ZodType<types.Settings> = z.object({
  SEARXNG_SERVER_URL: z.url().optional(),
  SEARXNG_MODE: z.enum(["json", "html"]).optional(),
  SEARXNG_METHOD: z.enum(["get", "post"]).optional(),
  PERPLEXITY_API_KEY: z.string().optional(),
  BRAVE_API_KEY: z.string().optional(),
  GITHUB_TOKEN: z.string().optional(),
  KEENABLE_API_KEY: z.string().optional(),
  EXA_API_KEY: z.string().optional(),
  PARALLEL_API_KEY: z.string().optional(),
  TAVILY_API_KEY: z.string().optional(),
  OPENALEX_API_KEY: z.string().optional(),
  STACKEXCHANGE_KEY: z.string().optional(),
  REDDIT_CLIENT_ID: z.string().optional(),
  REDDIT_CLIENT_SECRET: z.string().optional(),
  X_NITTER_INSTANCE: z.array(z.string()).optional(),
  SEARCH_TOOLS: z
    .array(z.enum(["search", "delve_sources", "search_web", "web_search", "web_fetch", "all"]))
    .optional(),
  SEARCH_SOURCES: z.array(sourceIdSchema).optional(),
  SEARCH_FALLBACKS: z
    .array(z.enum(["keenable", "exa", "parallel", "tavily", "mwmbl", "brave", "searxng", "none"]))
    .optional(),
  SEARCH_LANGUAGE: z.string().optional(),
  SEARCH_CONTACT: z.string().optional(),
  SEARCH_USER_AGENT: z.string().optional(),
  SEARCH_PROXY_URL: z.string().optional(),
  HTTPS_PROXY: z.string().optional(),
  HTTP_PROXY: z.string().optional(),
  ALL_PROXY: z.string().optional(),
  NO_PROXY: z.array(z.string()).optional(),
  SEARCH_SANDBOX_URL: z.url().optional(),
  SEARCH_ALLOW_PRIVATE: z.array(z.string()).optional(),
  SEARCH_EXTRACTOR: z.enum(["builtin", "readability", "trafilatura"]).optional(),
  SEARCH_BROWSER: z.string().optional(),
  SEARCH_RESPECT_ROBOTS: z.boolean().optional(),
  SEARCH_TIMEOUT_MS: z.int().min(1).max(600000).optional(),
  SEARCH_CACHE_SECONDS: z.int().min(0).max(604800).optional(),
  SEARCH_RESULT_FORMAT: z.enum(["auto", "text", "structured"]).optional(),
  SEARCH_RESULT_CHARS: z.int().min(2000).max(10000000).optional(),
  SEARCH_LOG_LEVEL: z.enum(["silent", "error", "warn", "info", "debug"]).optional(),
  SEARCH_AUTH_TOKEN: z.string().optional(),
  SEARCH_OAUTH_ISSUER: z.url().optional(),
  SEARCH_PUBLIC_URL: z.url().optional(),
  SEARCH_OAUTH_AUDIENCE: z.string().optional(),
  SEARCH_OAUTH_SCOPES: z.array(z.string()).optional(),
  SEARCH_CALLS_PER_MINUTE: z.int().min(0).max(1000000).optional(),
  SEARCH_CONCURRENT_CALLS: z.int().min(1).max(10000).optional(),
  SEARCH_REDIS_URL: z.string().optional(),
});

export const recipientSchema: z.ZodType<types.Recipient> = z.object({
  source: sourceIdSchema,
  hosts: z.array(z.string()),
  when: z.enum(["always", "fallback"]),
  keeps_queries: z.boolean(),
});

export const doctorReportSchema: z.ZodType<types.DoctorReport> = z.object({
  route: z.string(),
  recipients: z.array(recipientSchema),
  browser: z
    .object({
      state: z.enum(["ok", "off", "failed"]),
      detail: z.string(),
      fix: z.string().optional(),
    })
    .optional(),
  checks: z.array(
    z.object({
      source: sourceIdSchema,
      state: z.enum(["ok", "empty", "degraded", "failed", "skipped"]),
      latency_ms: z.int().optional(),
      code: failureCodeSchema.optional(),
      detail: z.string(),
      fix: z.string().optional(),
    }),
  ),
});

export const querySchema: z.ZodType<types.Query> = z.string().min(1).max(2000);

export const likelyWordsSchema: z.ZodType<types.LikelyWords> = z.array(z.string());

export const timeRangeSchema: z.ZodType<types.TimeRange> = z.enum(["day", "week", "month", "year"]);

export const searchInputSchema: z.ZodType<types.SearchInput> = z.object({
  query: querySchema,
  likely_words: likelyWordsSchema.optional(),
  sources: z.array(sourceIdSchema).optional(),
  max_per_source: z.int().min(1).max(10).optional(),
  page: z.int().min(1).max(100).optional(),
  time_range: timeRangeSchema.optional(),
  include_domains: z.array(z.string()).max(100).optional(),
  exclude_domains: z.array(z.string()).max(100).optional(),
  language: z.string().optional(),
  max_results: z.int().min(1).max(100).optional(),
  read_top: z.int().min(0).max(5).optional(),
});

export const resultExtraSchema: z.ZodType<types.ResultExtra> = z.object({
  error: z.boolean().optional(),
  code: failureCodeSchema.optional(),
  via: z.string().optional(),
  engines: z.array(z.string()).optional(),
  authors: z.string().optional(),
  published: z.string().optional(),
  pdf: z.string().optional(),
  points: z.int().optional(),
  comments: z.int().optional(),
  hn_id: z.string().optional(),
  subreddit: z.string().optional(),
  score: z.int().optional(),
  permalink: z.string().optional(),
  author: z.string().optional(),
  answer: z.string().optional(),
  citations: z.array(z.string()).optional(),
  stars: z.int().optional(),
  language: z.string().optional(),
  answers: z.int().optional(),
  answered: z.boolean().optional(),
  tags: z.array(z.string()).optional(),
  cited_by: z.int().optional(),
  venue: z.string().optional(),
});

export const failureReportSchema: z.ZodType<types.FailureReport> = z.object({
  code: failureCodeSchema,
  message: z.string(),
  next_step: z.string(),
});

export const resultSchema: z.ZodType<types.Result> = z.object({
  id: z.string(),
  source: sourceIdSchema,
  title: z.string(),
  url: z.string(),
  snippet: z.string(),
  extra: resultExtraSchema,
  sources: z.array(sourceIdSchema).optional(),
  published: z.string().optional(),
  passages: z.string().optional(),
  missing_terms: z.array(z.string()).optional(),
  passages_error: failureReportSchema.optional(),
  next_step: z.string().optional(),
});

export const answerSchema: z.ZodType<types.Answer> = z.object({
  text: z.string(),
  url: z.string().optional(),
});

export const infoboxSchema: z.ZodType<types.Infobox> = z.object({
  title: z.string(),
  content: z.string(),
  url: z.string().optional(),
  attributes: z
    .array(
      z.object({
        label: z.string(),
        value: z.string(),
      }),
    )
    .optional(),
  links: z
    .array(
      z.object({
        title: z.string(),
        url: z.string(),
      }),
    )
    .optional(),
});

export const searchOutputSchema: z.ZodType<types.SearchOutput> = z.object({
  mode: z.enum(["pick"]),
  query: z.string(),
  count: z.int(),
  results: z.array(resultSchema),
  notes: z.array(z.string()).optional(),
  answers: z.array(answerSchema).optional(),
  infoboxes: z.array(infoboxSchema).optional(),
  corrections: z.array(z.string()).optional(),
  notice: z.string().optional(),
});

export const pickObjectSchema: z.ZodType<types.PickObject> = z.object({
  url: z.string().optional(),
  id: z.string().optional(),
  title: z.string().optional(),
  source: z.string().optional(),
  offset: z.int().min(0).optional(),
  section: z.string().optional(),
  query: querySchema.optional(),
  likely_words: likelyWordsSchema.optional(),
});

export const delveSourcesInputSchema: z.ZodType<types.DelveSourcesInput> = z.object({
  picks: z.array(z.union([pickObjectSchema, z.string()])).max(20),
  max_chars: z.int().min(500).max(20000).optional(),
  query: querySchema.optional(),
  likely_words: likelyWordsSchema.optional(),
  scope: z.enum(["main", "page", "links", "site"]).optional(),
  link_urls: z.boolean().optional(),
});

export const citationSchema: z.ZodType<types.Citation> = z.object({
  url: z.string(),
  offset: z.int(),
  index: z.int().optional(),
});

export const headingSchema: z.ZodType<types.Heading> = z.object({
  level: z.int(),
  title: z.string(),
  offset: z.int(),
});

export const pictureSchema: z.ZodType<types.Picture> = z.object({
  mime_type: z.string(),
  width: z.int(),
  height: z.int(),
  page: z.int().optional(),
  data: z.string().optional(),
});

export const pageSchema: z.ZodType<types.Page> = z.object({
  id: z.string(),
  title: z.string(),
  source: z.string(),
  url: z.string(),
  content: z.string(),
  truncated: z.boolean().optional(),
  content_length: z.int().optional(),
  final_url: z.string().optional(),
  offset: z.int().optional(),
  continues: z.string().optional(),
  revision: z.string().optional(),
  plain: z.boolean().optional(),
  next_offset: z.int().optional(),
  next_url: z.string().optional(),
  passages: z.array(citationSchema).optional(),
  missing_terms: z.array(z.string()).optional(),
  outline: z.array(headingSchema).optional(),
  author: z.string().optional(),
  published: z.string().optional(),
  modified: z.string().optional(),
  language: z.string().optional(),
  pictures: z.array(pictureSchema).optional(),
  notes: z.array(z.string()).optional(),
  error: z.string().optional(),
  error_code: failureCodeSchema.optional(),
  next_step: z.string().optional(),
});

export const delveSourcesOutputSchema: z.ZodType<types.DelveSourcesOutput> = z.object({
  mode: z.enum(["delve"]),
  count: z.int(),
  pages: z.array(pageSchema),
  notes: z.array(z.string()).optional(),
  notice: z.string().optional(),
});

export const searchWebInputSchema: z.ZodType<types.SearchWebInput> = z.object({
  query: querySchema,
  page: z.int().min(1).optional(),
});

export const searchWebHitSchema: z.ZodType<types.SearchWebHit> = z.object({
  url: z.string(),
  title: z.string(),
  content: z.string(),
  engines: z.array(z.string()),
});

export const searchWebOutputSchema: z.ZodType<types.SearchWebOutput> = z.array(searchWebHitSchema);

export const webSearchInputSchema: z.ZodType<types.WebSearchInput> = z.object({
  queries: z.array(querySchema).max(4).optional(),
  query: querySchema.optional(),
});

export const webSearchOutputSchema: z.ZodType<types.WebSearchOutput> = z.object({
  sources: z.array(
    z.object({
      title: z.string(),
      url: z.string(),
      snippet: z.string(),
      published: z.string().optional(),
    }),
  ),
  truncated: z.boolean(),
  errors: z
    .array(
      z.object({
        query: z.string(),
        code: failureCodeSchema,
        message: z.string(),
        next_step: z.string(),
      }),
    )
    .optional(),
  notes: z.array(z.string()).optional(),
});

export const webFetchInputSchema: z.ZodType<types.WebFetchInput> = z.object({
  url: z.string().min(1).max(8192),
});

export const webFetchOutputSchema: z.ZodType<types.WebFetchOutput> = z.object({
  url: z.string(),
  final_url: z.string(),
  title: z.string(),
  preview: z.string(),
  truncated: z.boolean(),
  next_line: z.int().optional(),
  path: z.string().optional(),
  save_error: z.string().optional(),
  line_count: z.int(),
  outline: z.array(
    z.object({
      level: z.int(),
      title: z.string(),
      line: z.int(),
    }),
  ),
  notes: z.array(z.string()).optional(),
  notice: z.string(),
});
