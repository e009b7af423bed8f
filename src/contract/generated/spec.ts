// Generated from spec/ by `npm run generate`. Do not edit.
import type { JsonSchema, ToolContract } from "../json-schema.js";
import type { FailureCode, SourceId, ToolName } from "./types.js";

export const SOURCE_IDS: readonly SourceId[] = [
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
];

export const NEXT_STEPS: Record<FailureCode, string> = {
  invalid_input: "Correct the argument and call again.",
  not_configured: "Add the setting, or use another source.",
  unauthorized: "Check the credentials, or use another source or page.",
  blocked: "Use another source or page, or open it in a browser.",
  rate_limited: "Wait before trying again, or use another source.",
  timeout: "Try again, or use another source or page.",
  unreachable: "Check the address and the network, then try again.",
  http_error: "Check the address, or try again later.",
  unparseable: "Use another source or page.",
  private_address: "To read it on purpose, list it in SEARCH_ALLOW_PRIVATE.",
  too_large: "Look for a smaller version of the document.",
  unsupported_type: "Look for an HTML, PDF or text version.",
  needs_javascript:
    "Pick another result, or ask the user to set SEARCH_BROWSER=auto, which lets Delve render such pages.",
  no_content: "Pick another result.",
  internal_error: "Use another source or page, and report the bug with the log's `bug` line.",
};

export const TOOL_CONTRACTS: Record<ToolName, ToolContract> = {
  search: {
    name: "search",
    title: "Search",
    description:
      "Search the web, Wikipedia, arXiv, Hacker News, Reddit and more at once, for current or unfamiliar facts. Set read_top to answer a question in one call, or pass urls to delve_sources.",
    annotations: { readOnlyHint: true, openWorldHint: true },
    inputSchema: {
      type: "object",
      required: ["query"],
      properties: {
        query: { type: "string", minLength: 1, maxLength: 2000 },
        likely_words: {
          type: "array",
          description: "About six words or names the answer would use. They only rank",
          items: { type: "string" },
        },
        sources: {
          type: "array",
          description:
            "Omit for the user's defaults. perplexity, brave: paid. keenable, exa, parallel, tavily: keep queries, so ask the user first",
          items: {
            type: "string",
            enum: [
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
            ],
          },
        },
        max_per_source: {
          type: "integer",
          description: "Up to 10. Default: 8 for engines, else 4",
          minimum: 1,
          maximum: 10,
        },
        page: { type: "integer", minimum: 1, maximum: 100, default: 1 },
        time_range: { type: "string", enum: ["day", "week", "month", "year"] },
        include_domains: {
          type: "array",
          maxItems: 100,
          description: "As in sqlite.org",
          items: { type: "string" },
        },
        exclude_domains: { type: "array", maxItems: 100, items: { type: "string" } },
        language: { type: "string", description: "As in de or pt-BR" },
        max_results: { type: "integer", description: "In all", minimum: 1, maximum: 100 },
        read_top: {
          type: "integer",
          description: "Add the best passages of the top N results, up to 5. Default 0",
          minimum: 0,
          maximum: 5,
          default: 0,
        },
      },
    },
    outputSchema: {
      type: "object",
      required: ["mode", "query", "count", "results"],
      properties: {
        mode: { type: "string", const: "pick" },
        query: { type: "string" },
        count: { type: "integer", description: "The number of entries in results, error entries included." },
        results: {
          type: "array",
          description: "One ranked list without duplicates, then an error entry for each source that failed.",
          items: {
            type: "object",
            description: "One search result, or the error entry of a source that failed.",
            required: ["id", "source", "title", "url", "snippet", "extra"],
            properties: {
              id: { type: "string", description: "Unique in the list. An error entry has <source>-error." },
              source: {
                type: "string",
                enum: [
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
                ],
                description: "The source that supplied it.",
              },
              title: { type: "string" },
              url: { type: "string", description: "As the source gave it. Empty on an error entry." },
              snippet: {
                type: "string",
                description: "Up to 300 characters. On an error entry, what happened.",
              },
              extra: {
                type: "object",
                description: "Details that depend on the source.",
                properties: {
                  error: { type: "boolean", description: "True on the entry of a source that failed." },
                  code: {
                    description: "Why the source failed.",
                    type: "string",
                    enum: [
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
                    ],
                  },
                  via: {
                    type: "string",
                    description: "The engine, Nitter instance or second backend that supplied the result.",
                  },
                  engines: {
                    type: "array",
                    description: "searxng: the engines that found it.",
                    items: { type: "string" },
                  },
                  authors: { type: "string", description: "arxiv, openalex: the first three authors." },
                  published: { type: "string", description: "arxiv: the date of the first version." },
                  pdf: {
                    type: "string",
                    description: "arxiv, openalex: the link to the PDF, or to an open copy.",
                  },
                  points: { type: "integer", description: "hackernews: points." },
                  comments: {
                    type: "integer",
                    description: "hackernews, reddit, github: the number of comments.",
                  },
                  hn_id: { type: "string", description: "hackernews: the item's id." },
                  subreddit: { type: "string", description: "reddit: the subreddit, with r/." },
                  score: { type: "integer", description: "reddit, stackexchange: the score." },
                  permalink: { type: "string", description: "reddit: the link to the thread." },
                  author: { type: "string", description: "x, hackernews, reddit: who posted it." },
                  answer: {
                    type: "string",
                    description: "perplexity: the whole answer. Its [n] marks count into citations.",
                  },
                  citations: {
                    type: "array",
                    description:
                      "perplexity: the addresses of the pages that it found. A mark such as [2] in the answer counts into this list.",
                    items: { type: "string" },
                  },
                  stars: { type: "integer", description: "github: stars." },
                  language: { type: "string", description: "github: the main programming language." },
                  answers: { type: "integer", description: "stackexchange: the number of answers." },
                  answered: {
                    type: "boolean",
                    description: "stackexchange: whether the question counts as answered.",
                  },
                  tags: { type: "array", description: "stackexchange: tags.", items: { type: "string" } },
                  cited_by: { type: "integer", description: "openalex: how many works cite it." },
                  venue: { type: "string", description: "openalex: the journal or conference." },
                },
              },
              sources: {
                type: "array",
                description: "Every source that found it.",
                items: {
                  type: "string",
                  enum: [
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
                  ],
                },
              },
              published: { type: "string", description: "ISO 8601, when known." },
              passages: {
                type: "string",
                description:
                  "With read_top: the parts of the page that best answer the query. A line such as [#usage] gives the anchor of the text below it.",
              },
              missing_terms: {
                type: "array",
                description:
                  "With read_top: the query's words and quoted phrases that are nowhere on the page.",
                items: { type: "string" },
              },
              passages_error: {
                type: "object",
                required: ["code", "message", "next_step"],
                description: "With read_top: why the page could not be read.",
                properties: {
                  code: {
                    description: "Why it failed.",
                    type: "string",
                    enum: [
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
                    ],
                  },
                  message: { type: "string", description: "What happened." },
                  next_step: { type: "string", description: "What to do about it." },
                },
              },
              next_step: { type: "string", description: "On an error entry, what to do about it." },
            },
          },
        },
        notes: {
          type: "array",
          description: "Anything that was done differently than asked.",
          items: { type: "string" },
        },
        answers: {
          type: "array",
          description: "Direct answers from SearXNG, and Perplexity's when no result carries it.",
          items: {
            type: "object",
            required: ["text"],
            properties: { text: { type: "string" }, url: { type: "string" } },
          },
        },
        infoboxes: {
          type: "array",
          description: "Fact boxes from SearXNG.",
          items: {
            type: "object",
            required: ["title", "content"],
            properties: {
              title: { type: "string" },
              content: { type: "string" },
              url: { type: "string" },
              attributes: {
                type: "array",
                items: {
                  type: "object",
                  required: ["label", "value"],
                  properties: { label: { type: "string" }, value: { type: "string" } },
                },
              },
              links: {
                type: "array",
                items: {
                  type: "object",
                  required: ["title", "url"],
                  properties: { title: { type: "string" }, url: { type: "string" } },
                },
              },
            },
          },
        },
        corrections: {
          type: "array",
          description: "Other spellings of the query.",
          items: { type: "string" },
        },
        notice: { type: "string", description: "Says that page text is untrusted." },
      },
    },
  },
  delve_sources: {
    name: "delve_sources",
    title: "Read pages",
    description:
      "Read web pages or documents as Markdown. To find a fact, give query: you get the best passages, with URLs to cite. To read on, pass next_offset as the pick's offset, or next_url as a new pick.",
    annotations: { readOnlyHint: true, openWorldHint: true },
    inputSchema: {
      type: "object",
      required: ["picks"],
      properties: {
        picks: {
          type: "array",
          description: "Up to 20 URLs, or objects",
          maxItems: 20,
          items: {
            anyOf: [
              {
                type: "object",
                properties: {
                  url: { type: "string" },
                  id: { type: "string" },
                  title: { type: "string" },
                  source: { type: "string" },
                  offset: {
                    type: "integer",
                    description: "A next_offset, or a passage's or heading's offset",
                    minimum: 0,
                  },
                  section: { type: "string", description: "A heading, or a name such as --force" },
                  query: { type: "string", minLength: 1, maxLength: 2000, description: "This pick's own" },
                  likely_words: { type: "array", items: { type: "string" } },
                },
              },
              { type: "string" },
            ],
          },
        },
        max_chars: {
          type: "integer",
          description: "For each page. Default 6000, at most 20000",
          minimum: 500,
          maximum: 20000,
          default: 6000,
        },
        query: {
          type: "string",
          minLength: 1,
          maxLength: 2000,
          description: 'A question, exact name or "quoted phrase"',
        },
        likely_words: {
          type: "array",
          description:
            "Always give with query: about six words or exact names that the answer's own text would use",
          items: { type: "string" },
        },
        scope: {
          type: "string",
          description:
            "Default main. page: with comments and menus. links: its links. site: answer query from all pages under the URL, or list them",
          enum: ["main", "page", "links", "site"],
          default: "main",
        },
        link_urls: { type: "boolean", description: "false drops link addresses", default: true },
      },
    },
    outputSchema: {
      type: "object",
      required: ["mode", "count", "pages"],
      properties: {
        mode: { type: "string", const: "delve" },
        count: { type: "integer", description: "The number of pages, failed ones included." },
        pages: {
          type: "array",
          description: "In the order of the picks.",
          items: {
            type: "object",
            description: "One page that was read, or why it was not.",
            required: ["id", "title", "source", "url", "content"],
            properties: {
              id: { type: "string", description: "The pick's id." },
              title: { type: "string", description: "The page's own title, else the pick's." },
              source: { type: "string", description: "The pick's source." },
              url: { type: "string", description: "As requested." },
              content: { type: "string", description: "Markdown. Empty on a failed page." },
              truncated: { type: "boolean", description: "Whether the text was cut to fit max_chars." },
              content_length: {
                type: "integer",
                description: "The length of the whole page, as link_urls leaves it.",
              },
              final_url: { type: "string", description: "The address after redirects." },
              offset: {
                type: "integer",
                description:
                  "Where content starts in the page. Absent when the page is simply read from its start, and when content is passages.",
              },
              continues: {
                type: "string",
                description:
                  "When content starts inside a table or a code block: the table's header, or the opening fence.",
              },
              revision: {
                type: "string",
                description:
                  "When content is not the whole page. It differs when the page has changed, and its offsets with it.",
              },
              plain: { type: "boolean", description: "True when content is plain text and not Markdown." },
              next_offset: {
                type: "integer",
                description: "Pass it as the pick's offset to read on. Absent at the end.",
              },
              next_url: {
                type: "string",
                description: "The next page of a thread, article or manual. Read it as a new pick.",
              },
              passages: {
                type: "array",
                description:
                  "With query: where the passages that match it are, the best first. Text in content that only fills the room is not listed.",
                items: {
                  type: "object",
                  description: "Where a passage is.",
                  required: ["url", "offset"],
                  properties: {
                    url: {
                      type: "string",
                      description:
                        "The page's address, with the nearest anchor above the passage. For a PDF that is #page=N.",
                    },
                    offset: {
                      type: "integer",
                      description: "Pass it as a pick's offset to read on from the passage's start.",
                    },
                    index: { type: "integer", description: "Where the passage starts in content." },
                  },
                },
              },
              missing_terms: {
                type: "array",
                description: "The query's words and quoted phrases, as typed, that are nowhere on the page.",
                items: { type: "string" },
              },
              outline: {
                type: "array",
                description: "The page's headings, when it was cut.",
                items: {
                  type: "object",
                  required: ["level", "title", "offset"],
                  properties: {
                    level: { type: "integer" },
                    title: { type: "string" },
                    offset: { type: "integer", description: "Pass it as a pick's offset to read from here." },
                  },
                },
              },
              author: { type: "string", description: "When known." },
              published: { type: "string", description: "ISO 8601, when known." },
              modified: { type: "string", description: "ISO 8601, when the page says when it last changed." },
              language: { type: "string", description: "A language tag, when known." },
              pictures: {
                type: "array",
                description:
                  "The picture that was picked, or pages of a PDF that are scanned or hold a figure.",
                items: {
                  type: "object",
                  description:
                    "A picture that comes with a page. Over MCP its bytes are an image block of the result's content, and the blocks are in the order of the pages and their pictures.",
                  required: ["mime_type", "width", "height"],
                  properties: {
                    mime_type: {
                      type: "string",
                      description: "image/png, image/jpeg, image/webp or image/gif.",
                    },
                    width: { type: "integer", description: "In pixels." },
                    height: { type: "integer", description: "In pixels." },
                    page: { type: "integer", description: "The page of a PDF that it shows." },
                    data: {
                      type: "string",
                      description:
                        "The bytes in base64, from the library and the command line's JSON. Absent over MCP.",
                    },
                  },
                },
              },
              notes: {
                type: "array",
                description: "Anything that was done differently than asked.",
                items: { type: "string" },
              },
              error: { type: "string", description: "On a failed page, what happened." },
              error_code: {
                description: "On a failed page, why.",
                type: "string",
                enum: [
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
                ],
              },
              next_step: { type: "string", description: "On a failed page, what to do about it." },
            },
          },
        },
        notes: {
          type: "array",
          description:
            "Names any argument that was ignored or lowered, and any pick that the result had no room for.",
          items: { type: "string" },
        },
        notice: { type: "string", description: "Says that page text is untrusted." },
      },
    },
  },
  search_web: {
    name: "search_web",
    title: "Search with SearXNG",
    description:
      "Search the user's own SearXNG instance and nothing else. Use it when the query must not go to other services.",
    annotations: { readOnlyHint: true, openWorldHint: true },
    inputSchema: {
      type: "object",
      required: ["query"],
      properties: {
        query: { type: "string", minLength: 1, maxLength: 2000 },
        page: { type: "integer", minimum: 1, default: 1 },
      },
    },
  },
  web_search: {
    name: "web_search",
    title: "Web search",
    description:
      "Search the web for current information, with 1 to 4 queries at once. Returns a title, URL and snippet for each hit. Use web_fetch to read one.",
    annotations: { readOnlyHint: true, openWorldHint: true },
    inputSchema: {
      type: "object",
      properties: {
        queries: {
          type: "array",
          description: "1 to 4 queries, searched together",
          maxItems: 4,
          items: { type: "string", minLength: 1, maxLength: 2000 },
        },
        query: {
          type: "string",
          minLength: 1,
          maxLength: 2000,
          description: "One query, in place of queries",
        },
      },
    },
    outputSchema: {
      type: "object",
      required: ["sources", "truncated"],
      properties: {
        sources: {
          type: "array",
          description: "The hits of all queries, interleaved, without duplicates.",
          items: {
            type: "object",
            required: ["title", "url", "snippet"],
            properties: {
              title: { type: "string" },
              url: { type: "string" },
              snippet: { type: "string" },
              published: { type: "string", description: "ISO 8601, when known." },
            },
          },
        },
        truncated: { type: "boolean", description: "Whether hits were left out." },
        errors: {
          type: "array",
          description: "The queries that failed.",
          items: {
            type: "object",
            required: ["query", "code", "message", "next_step"],
            properties: {
              query: { type: "string" },
              code: {
                description: "Why it failed.",
                type: "string",
                enum: [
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
                ],
              },
              message: { type: "string", description: "What happened." },
              next_step: { type: "string", description: "What to do about it." },
            },
          },
        },
        notes: {
          type: "array",
          description: "Anything that was done differently than asked.",
          items: { type: "string" },
        },
      },
    },
  },
  web_fetch: {
    name: "web_fetch",
    title: "Fetch a page",
    description:
      "Read a web page or PDF and save it whole as a Markdown file. Returns a preview, the file's path and an outline with line numbers, so that you can read the rest of the file in parts.",
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
    inputSchema: {
      type: "object",
      required: ["url"],
      properties: { url: { type: "string", minLength: 1, maxLength: 8192 } },
    },
    outputSchema: {
      type: "object",
      required: ["url", "final_url", "title", "preview", "truncated", "line_count", "outline", "notice"],
      properties: {
        url: { type: "string", description: "As requested." },
        final_url: { type: "string", description: "The address after redirects." },
        title: { type: "string" },
        preview: { type: "string", description: "The first 5,000 characters at most." },
        truncated: { type: "boolean", description: "Whether the file holds more than the preview." },
        next_line: {
          type: "integer",
          description: "The line of the file on which a truncated preview ends.",
        },
        path: { type: "string", description: "The saved Markdown file. Absent when saving failed." },
        save_error: { type: "string", description: "Why the file was not saved." },
        line_count: { type: "integer", description: "Lines in the file." },
        outline: {
          type: "array",
          description: "The headings in the file.",
          items: {
            type: "object",
            required: ["level", "title", "line"],
            properties: {
              level: { type: "integer" },
              title: { type: "string" },
              line: { type: "integer", description: "Counted from 1, for the offset of a file reader." },
            },
          },
        },
        notes: {
          type: "array",
          description: "Anything that was done differently than asked.",
          items: { type: "string" },
        },
        notice: { type: "string", description: "Says that page text is untrusted." },
      },
    },
  },
};

export const SETTINGS_CONTRACT: Record<string, JsonSchema> = {
  SEARXNG_SERVER_URL: {
    type: "string",
    description:
      "Your SearXNG instance, which then hears a default search alone. It may have a sub-path and `user:password@`.",
    format: "uri",
  },
  SEARXNG_MODE: {
    type: "string",
    description: "The form in which SearXNG is asked to answer.",
    enum: ["json", "html"],
    default: "json",
  },
  SEARXNG_METHOD: {
    type: "string",
    description: "How the query is sent to SearXNG.",
    enum: ["get", "post"],
    default: "get",
  },
  PERPLEXITY_API_KEY: {
    type: "string",
    description: "The key of the paid `perplexity` source.",
    writeOnly: true,
  },
  BRAVE_API_KEY: { type: "string", description: "The key of the paid `brave` source.", writeOnly: true },
  GITHUB_TOKEN: {
    type: "string",
    description: "Raises GitHub's quota, for searching and for reading public repositories.",
    writeOnly: true,
  },
  KEENABLE_API_KEY: {
    type: "string",
    description: "Raises the quota of the `keenable` source.",
    writeOnly: true,
  },
  EXA_API_KEY: { type: "string", description: "Raises the quota of the `exa` source.", writeOnly: true },
  PARALLEL_API_KEY: {
    type: "string",
    description: "Raises the quota of the `parallel` source.",
    writeOnly: true,
  },
  TAVILY_API_KEY: {
    type: "string",
    description: "Raises the quota of the `tavily` source.",
    writeOnly: true,
  },
  OPENALEX_API_KEY: {
    type: "string",
    description: "Raises the quota of the `openalex` source.",
    writeOnly: true,
  },
  STACKEXCHANGE_KEY: {
    type: "string",
    description: "Raises the quota of the `stackexchange` source.",
    writeOnly: true,
  },
  REDDIT_CLIENT_ID: { type: "string", description: "The id of a Reddit OAuth application.", writeOnly: true },
  REDDIT_CLIENT_SECRET: { type: "string", description: "That application's secret.", writeOnly: true },
  X_NITTER_INSTANCE: {
    type: "array",
    description: "Nitter instances for the `x` source, as URLs or host names, tried in order.",
    items: { type: "string" },
  },
  SEARCH_TOOLS: {
    type: "array",
    description: "The tools to list. When unset: `search`, `delve_sources` and, with SearXNG, `search_web`.",
    items: {
      type: "string",
      enum: ["search", "delve_sources", "search_web", "web_search", "web_fetch", "all"],
    },
  },
  SEARCH_SOURCES: {
    type: "array",
    description:
      "The sources of a search that names none. When unset: `searxng` alone if it is configured, and otherwise `duckduckgo`, `web`, `wikipedia`, `arxiv`, `hackernews`, `reddit` and `x`.",
    items: {
      type: "string",
      enum: [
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
      ],
    },
  },
  SEARCH_FALLBACKS: {
    type: "array",
    description:
      "The engines that are asked, in order, when another engine, Reddit or X gives no answer. `keenable`, `exa`, `parallel` and `tavily` keep queries, or may. When unset, `mwmbl` stands behind the keyless defaults only. `none` lists no one.",
    items: {
      type: "string",
      enum: ["keenable", "exa", "parallel", "tavily", "mwmbl", "brave", "searxng", "none"],
    },
  },
  SEARCH_LANGUAGE: {
    type: "string",
    description:
      "The language of results when a search names none, such as `de` or `de-DE`. Pages are asked for in it too.",
  },
  SEARCH_CONTACT: {
    type: "string",
    description:
      "Your email address or URL, sent only to those who ask for one. It raises Wikipedia's quota.",
  },
  SEARCH_USER_AGENT: {
    type: "string",
    description: "The User-Agent for reading pages, in place of Delve's own name.",
  },
  SEARCH_PROXY_URL: {
    type: "string",
    description:
      "An `http`, `https`, `socks5` or `socks5h` proxy for every request. A bare `host:port` means `http`.",
  },
  HTTPS_PROXY: {
    type: "string",
    description: "The proxy when `SEARCH_PROXY_URL` is unset. `https_proxy` works too.",
  },
  HTTP_PROXY: {
    type: "string",
    description:
      "The proxy for `http` addresses alone, when `SEARCH_PROXY_URL` is unset. `http_proxy` works too, and wins.",
  },
  ALL_PROXY: { type: "string", description: "The proxy when none of those applies. `all_proxy` works too." },
  NO_PROXY: {
    type: "array",
    description: "Hosts, domains, addresses or CIDR ranges that skip the proxy. `no_proxy` works too.",
    items: { type: "string" },
  },
  SEARCH_SANDBOX_URL: {
    type: "string",
    description:
      "A relay for every request. The encoded target is appended, so it ends in something like `?url=`.",
    format: "uri",
  },
  SEARCH_ALLOW_PRIVATE: {
    type: "array",
    description: "Private hosts, addresses or CIDR ranges that may be read.",
    items: { type: "string" },
  },
  SEARCH_EXTRACTOR: {
    type: "string",
    description: "What turns HTML into Markdown.",
    enum: ["builtin", "readability", "trafilatura"],
    default: "builtin",
  },
  SEARCH_BROWSER: {
    type: "string",
    description:
      "A browser for pages that need scripts: `off`, `auto` to find Chrome, Edge or Chromium, or the path of one.",
    default: "off",
  },
  SEARCH_RESPECT_ROBOTS: {
    type: "boolean",
    description: "Obey robots.txt when reading. Off by default, as reads are made at a person's request.",
    default: false,
  },
  SEARCH_TIMEOUT_MS: {
    type: "integer",
    description: "The deadline of a search, in milliseconds.",
    minimum: 1,
    maximum: 600000,
    default: 10000,
  },
  SEARCH_CACHE_SECONDS: {
    type: "integer",
    description: "How long results and pages stay in memory. 0 keeps none.",
    minimum: 0,
    maximum: 604800,
    default: 600,
  },
  SEARCH_RESULT_FORMAT: {
    type: "string",
    description:
      "What an MCP client gets. `text` is written for a model, `structured` has typed results too, and `auto` gives text to the hosts that Delve knows.",
    enum: ["auto", "text", "structured"],
    default: "auto",
  },
  SEARCH_RESULT_CHARS: {
    type: "integer",
    description: "The room for one MCP result, in place of the host's known limit, and in that limit's unit.",
    minimum: 2000,
    maximum: 10000000,
  },
  SEARCH_LOG_LEVEL: {
    type: "string",
    description: "What is logged to standard error.",
    enum: ["silent", "error", "warn", "info", "debug"],
    default: "info",
  },
  SEARCH_AUTH_TOKEN: {
    type: "string",
    description: "For `serve`: the bearer token that callers must send.",
    writeOnly: true,
  },
  SEARCH_OAUTH_ISSUER: {
    type: "string",
    description: "For `serve`: the OAuth issuer whose access tokens are accepted.",
    format: "uri",
  },
  SEARCH_PUBLIC_URL: {
    type: "string",
    description: "For `serve`: the address at which callers reach `/mcp`.",
    format: "uri",
  },
  SEARCH_OAUTH_AUDIENCE: {
    type: "string",
    description:
      "For `serve`: the `aud` of an access token, where that is not the public URL. With Microsoft Entra it is the application's client id.",
  },
  SEARCH_OAUTH_SCOPES: {
    type: "array",
    description: "For `serve`: the scopes that an access token must have.",
    items: { type: "string" },
  },
  SEARCH_CALLS_PER_MINUTE: {
    type: "integer",
    description: "For `serve`: the rate allowed to each caller. 0 sets no limit.",
    minimum: 0,
    maximum: 1000000,
    default: 300,
  },
  SEARCH_CONCURRENT_CALLS: {
    type: "integer",
    description: "For `serve`: the calls that may run at once. One caller may have half of them.",
    minimum: 1,
    maximum: 10000,
    default: 200,
  },
  SEARCH_REDIS_URL: {
    type: "string",
    description: "Valkey or Redis, through which replicas share their limits, as in `redis://valkey:6379`.",
    writeOnly: true,
  },
};
