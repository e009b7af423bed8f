import { parseArguments, unknownArgumentNotes } from "../contract/arguments.js";
import type { SearchWebOutput } from "../contract/generated/types.js";
import { searchWebInputSchema } from "../contract/generated/zod.js";
import { refuseStrayChoice } from "../contract/source-choice.js";
import { note, notesIf, worded } from "../notes/notes.js";
import { mostThatFits } from "./fit.js";
import { failedResult, type Tool, type ToolResult } from "./tool.js";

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
    const resultWith = (hits: number): ToolResult<never> => {
      const text = [`Search results for '${query}':`, JSON.stringify(output.slice(0, hits), null, 2)];
      const told = [
        ...notes,
        ...worded(notesIf(hits < output.length && note("hitsCutOff", output.length - hits))),
      ];
      return { text: told.length > 0 ? [...text, told.join("\n")] : text, isError: false };
    };
    return mostThatFits(output.length, resultWith, call.delivery);
  } catch (error) {
    call.signal?.throwIfAborted();
    return failedResult(error, "Error fetching search results: ");
  }
};
