import { once } from "node:events";
import { serveHttp } from "../mcp/http/serve.js";
import { type Command, EXIT, usageError } from "./command.js";
import { printJson, remark } from "./terminal.js";

function parsePort(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!/^\s*\d+\s*$/.test(text) || Number(text) > 65535)
    throw usageError("--port must be a number from 0 to 65535.");
  return Number(text);
}

export const serveCommand: Command = {
  usage: "delve-search serve [options]",
  summary:
    "Serve MCP over Streamable HTTP at /mcp, with /healthz. Beyond loopback it needs SEARCH_AUTH_TOKEN,\nSEARCH_OAUTH_ISSUER or --behind-gateway.",
  flags: {
    host: { value: "HOST", help: "The address to bind. By default 127.0.0.1" },
    port: { short: "p", value: "N", help: "By default 3000. 0 takes a free one" },
    "behind-gateway": { help: "A gateway in front of this server authenticates callers" },
    json: { help: 'Print {"url": …} on standard output once it listens' },
  },
  examples: ["delve-search serve --port 8080", "delve-search serve --host 0.0.0.0 --env-file team.env"],
  async run({ core, words, flags, signal }): Promise<number> {
    if (words.length > 0) throw usageError("serve takes only options.");
    const { url, close } = await serveHttp(core.config, {
      host: flags.host,
      port: parsePort(flags.port),
      behindGateway: Boolean(flags["behind-gateway"]),
    });
    if (flags.json) printJson({ url });
    else remark(`Delve is listening on ${url}`);
    if (!signal.aborted) await once(signal, "abort");
    await close();
    return EXIT.ok;
  },
};
