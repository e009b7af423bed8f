import { parseArguments, unknownArgumentNotes } from "../contract/arguments.js";
import type { SearchWebOutput } from "../contract/generated/types.js";
import { searchWebInputSchema } from "../contract/generated/zod.js";
import { refuseStrayChoice } from "../contract/source-choice.js";
import { failedResult, type Tool } from "./tool.js";

/** The blocks and their wording are those of searxng-mcp, which programs parse. Notes follow in a third block. */
export const searchWeb: Tool<never> = async (core, args, call) => {
  try {
    refuseStrayChoice("search_web", args);
    const { query, page = 1 } = parseArguments("search_web", searchWebInputSchema, args);
    const found = await (await core.searcher()).searchSearxng(query, page, call);
    const notes = [...unknownArgumentNotes("search_web", args), ...found.notes];
    const output: SearchWebOutput = found.hits.map(({ url, title, snippet, extra }) => ({
      url,
      title,
      content: snippet,
      engines: extra?.engines ?? [],
    }));
    const text = [`Search results for '${query}':`, JSON.stringify(output, null, 2)];
    return { text: notes.length > 0 ? [...text, notes.join("\n")] : text, isError: false };
  } catch (error) {
    call.signal?.throwIfAborted();
    return failedResult(error, "Error fetching search results: ");
  }
};
