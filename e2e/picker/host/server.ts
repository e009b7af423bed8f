import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import type { Client } from "@modelcontextprotocol/client";
import { build } from "esbuild";

/** What the MCP Apps specification has a host apply to a view that declares no domains. */
const DEFAULT_CSP =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data:; media-src 'self' data:; connect-src 'none'";

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** The picker as a host finds it: by the link on `search`. */
async function readPicker(client: Client): Promise<string> {
  const { tools } = await client.listTools();
  const uri = tools.find(({ name }) => name === "search")?._meta?.ui?.resourceUri;
  if (!uri) throw new Error("The server does not list search and delve_sources. Check SEARCH_TOOLS.");
  return (await client.readResource({ uri })).contents[0].text;
}

/** Serves the host page on loopback, and passes its tool calls to `client`. `label` says what the data is. */
export async function serveHostPage(client: Client, label: string) {
  const script = await build({ entryPoints: [beside("page.ts")], bundle: true, format: "esm", write: false });
  const page = (await readFile(beside("page.html"), "utf8")).replace("{{data}}", label);
  const files = new Map([
    ["/", { type: "text/html", body: page }],
    ["/page.css", { type: "text/css", body: await readFile(beside("page.css"), "utf8") }],
    ["/page.js", { type: "text/javascript", body: script.outputFiles[0].text }],
    ["/picker", { type: "text/html", body: await readPicker(client), csp: DEFAULT_CSP }],
  ]);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<ServerResponse> {
    // Any web page can send requests to loopback, or rebind its own name to it.
    const { host, origin } = request.headers;
    const known = [`127.0.0.1:${port}`, `localhost:${port}`].includes(host);
    if (!known || (request.method !== "GET" && origin !== `http://${host}`)) {
      return response.writeHead(403).end("Only the demo's own page may call it.");
    }
    if (request.method === "POST" && request.url === "/call") {
      const hungUp = new AbortController();
      response.on("close", () => hungUp.abort());
      const result = await client.callTool(await json(request), { signal: hungUp.signal });
      return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(result));
    }
    const file = files.get(request.url.split("?", 1)[0]);
    if (!file) return response.writeHead(404).end("Not found.");
    const csp = file.csp ?? "default-src 'self'; img-src data:; frame-ancestors 'none'";
    return response
      .writeHead(200, { "content-type": `${file.type}; charset=utf-8`, "content-security-policy": csp })
      .end(file.body);
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error) => {
      response.writeHead(500, { "content-type": "text/plain" }).end(error.message);
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;

  return {
    url: `http://127.0.0.1:${port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
