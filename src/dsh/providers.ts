import { parseArguments } from "../contract/arguments.js";
import { UNTRUSTED_NOTICE } from "../contract/call.js";
import { toFailure } from "../contract/failure.js";
import type { WebSearchOutput } from "../contract/generated/types.js";
import { webFetchInputSchema } from "../contract/generated/zod.js";
import { shownAddress } from "../read/address.js";
import { failedResult } from "../tools/tool.js";
import { webSearch } from "../tools/web-search.js";
import type { FetchProvider, FetchReply, SearchProvider, SearchReply, WebSource } from "./harness.js";
import type { Runner } from "./runner.js";

/** The id of dsh-tool-ddgs, so that a profile which names it keeps working. */
const PROVIDER = { id: "ddgs", available: () => true };

/** The reader keeps no status for a page that it could read, and the harness requires one. */
export const READ_STATUS = 200;

export function toWebSource({ published, ...hit }: WebSearchOutput["sources"][number]): WebSource {
  return { ...hit, ...(published && { publishedAt: published }) };
}

/** The harness itself cuts the list to the request's `maxResults`. */
export function searchProvider(runner: Runner): SearchProvider {
  return {
    ...PROVIDER,
    async search({ query }, signal): Promise<SearchReply> {
      const { sources, truncated, notes } = await runner.runTool(webSearch, { query }, signal);
      return { sources: sources.map(toWebSource), truncated, ...(notes && { content: notes.join(" ") }) };
    },
  };
}

function reply(url: string, statusCode: number, content: string): FetchReply {
  return { url, statusCode, body: { kind: "text", content }, truncated: false };
}

/** To the harness an error status is a result. */
function refusalReply(url: string, error: unknown): FetchReply {
  const { status } = toFailure(error);
  if (!status) throw error;
  return reply(shownAddress(url), status, failedResult(error).text.join("\n"));
}

/** For other plugins, which expect the whole text and no file. */
export function fetchProvider(runner: Runner): FetchProvider {
  return {
    ...PROVIDER,
    fetch: (request, signal) =>
      runner.run(signal, async (core, call) => {
        const { url } = parseArguments("web_fetch", webFetchInputSchema, request);
        const reader = await core.reader();
        return reader.readWhole(url, call).then(
          (page) => reply(page.finalUrl, READ_STATUS, `[${UNTRUSTED_NOTICE}]\n\n${page.markdown}`),
          (error: unknown) => refusalReply(url, error),
        );
      }),
  };
}
