export { type Client, createClient } from "./client.js";
export type { CallOptions, Progress } from "./contract/call.js";
export { Failure } from "./contract/failure.js";
export type {
  DelveSourcesInput,
  DelveSourcesOutput,
  FailureCode,
  Page,
  Result,
  SearchInput,
  SearchOutput,
  Settings,
  SourceId,
} from "./contract/generated/types.js";
export { type ExtractedPage, extractPage } from "./extract/html/extract-page.js";
