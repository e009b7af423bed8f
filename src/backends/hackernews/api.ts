import { type Limits, SECOND_MS } from "../../throttle/limits.js";

export const LABEL = "Hacker News";
export const API = "https://hn.algolia.com/api/v1";
export const HOST = "news.ycombinator.com";
/** 10,000 an hour. */
export const LIMITS: Limits = {
  id: "hackernews",
  label: LABEL,
  quotas: [{ requests: 10, perMs: 4 * SECOND_MS }],
};
