import { serveOnStdio } from "../mcp/stdio.js";
import { type Command, EXIT, usageError } from "./command.js";
import { collectAtRest } from "./rest.js";
import { remark } from "./terminal.js";

/** What runs when no command is named. */
export const stdioCommand: Command = {
  usage: "delve-search [command] [options]",
  summary: `Search many sources at once and read pages as Markdown, with no API key.
With no command, it is an MCP server on standard input and output.

Commands, each with its own --help:
  setup [client…]         Add Delve to your MCP clients
  search <words…>         Print one ranked list of results
  read <url | file | ->   Print a page as Markdown
  sources                 Print who would hear a search
  doctor                  Check each source, and say how to fix what is wrong
  serve                   Serve MCP over HTTP

Exit codes: 0 done, 1 nothing succeeded, 2 bad usage or setting, 3 some pages or checks failed.`,
  flags: {},
  examples: [
    "delve-search setup",
    "delve-search search sqlite write-ahead logging",
    "delve-search read https://www.sqlite.org/wal.html",
    "delve-search --env-file .env",
  ],
  async run({ core, words, signal }): Promise<number> {
    if (words.length > 0) {
      throw usageError(
        `${words[0]} is not a command. The commands are setup, search, read, sources, doctor and serve.`,
      );
    }
    if (process.stdin.isTTY) {
      remark("Delve is waiting for an MCP client on standard input. Press Ctrl+C to stop, or see --help.");
    }
    await serveOnStdio(core, signal, collectAtRest());
    return EXIT.ok;
  },
};
