import * as z from "zod";
import { SECOND_MS } from "../../throttle/limits.js";
import { ask, withFields } from "../common/ask.js";
import { hitList } from "../common/hits.js";
import { maybe, parseJson } from "../common/json.js";
import { withQueryRules } from "../common/query.js";
import type { Source } from "../source.js";

const LABEL = "Mwmbl";
/** For most GitHub pages, its extract is only this notice and others like it. */
const GITHUB_NOTICE = "You signed in with another tab or window";

/** A text comes in parts, split where the matches begin and end. */
const joined = z
  .array(z.object({ value: z.string() }))
  .transform((parts) => parts.map(({ value }) => value).join(""));

const reply = hitList(
  z.object({ url: z.string(), title: maybe(joined), extract: maybe(joined) }),
  ({ url, title, extract }) => ({
    title,
    url,
    snippet: extract?.includes(GITHUB_NOTICE) ? "" : extract,
  }),
);

export function createMwmbl(): Source {
  return withQueryRules(
    { maxLength: 300, sites: "filter" },
    {
      id: "mwmbl",
      label: LABEL,
      hosts: ["api.mwmbl.org"],
      idPrefix: "mwmbl",
      general: true,
      // It publishes no rate, and volunteers run it.
      limits: { id: "mwmbl", label: LABEL, quotas: [{ requests: 3, perMs: SECOND_MS }] },
      pages: false,
      filtersByTime: false,
      async search({ text }, context) {
        const url = withFields("https://api.mwmbl.org/api/v1/search/", { s: text });
        return {
          hits: await ask({ url }, { label: LABEL, parse: (body) => parseJson(body, reply) }, context),
        };
      },
    },
  );
}
