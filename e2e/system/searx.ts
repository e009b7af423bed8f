import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer, type RequestListener, request, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { isStandIn } from "../../fixtures/backend.js";
import { NOTHING_QUERY } from "../../fixtures/queries.js";
import engineHits from "../../fixtures/searxng/engine-hits.json" with { type: "json" };
import { freePort, startProgram } from "../support/programs.js";

export interface EngineHit {
  url: string;
  title: string;
  content: string;
}

export interface SearxOptions {
  /** With false, JSON gets a 403. searx 1.1.0 has no such setting, so a small proxy in front of it refuses. */
  json?: boolean;
  /** What its one engine finds. When the function throws, the engine fails. The default is the fixtures' hits. */
  hits?: EngineHit[] | ((query: string, page: number) => EngineHit[]);
}

export interface Searx {
  url: string;
  stop(): Promise<void>;
}

const DEBIAN_FILES = "/usr/share/python3-searx";

function sampleHits(query: string): EngineHit[] {
  if (query === NOTHING_QUERY) return [];
  return isStandIn(query) ? engineHits.site : engineHits.results;
}

function settingsFor(port: number, engineUrl: string): object {
  return {
    general: { instance_name: "searx" },
    // A failed engine is not suspended, so one test cannot spoil the next.
    search: {
      safe_search: 0,
      autocomplete: "",
      default_lang: "en",
      ban_time_on_fail: 0,
      max_ban_time_on_fail: 0,
    },
    server: {
      port,
      bind_address: "127.0.0.1",
      secret_key: "for-tests",
      base_url: false,
      http_protocol_version: "1.0",
    },
    ui: {
      static_path: `${DEBIAN_FILES}/static`,
      templates_path: `${DEBIAN_FILES}/templates`,
      default_theme: "simple",
      default_locale: "en",
    },
    outgoing: { request_timeout: 60 },
    locales: { en: "English" },
    doi_resolvers: { none: "http://127.0.0.1/" },
    default_doi_resolver: "none",
    engines: [
      {
        name: "sample",
        shortcut: "sa",
        engine: "json_engine",
        categories: "general",
        enable_http: true,
        paging: true,
        time_range_support: true,
        search_url: `${engineUrl}/?q={query}&page={pageno}`,
        results_query: "results",
        url_query: "url",
        title_query: "title",
        content_query: "content",
      },
    ],
  };
}

function stubEngine(hits: NonNullable<SearxOptions["hits"]>): RequestListener {
  return (incoming, outgoing) => {
    const params = new URL(incoming.url ?? "", "http://127.0.0.1").searchParams;
    try {
      const results = Array.isArray(hits) ? hits : hits(params.get("q") ?? "", Number(params.get("page")));
      outgoing.end(JSON.stringify({ results }));
    } catch {
      outgoing.writeHead(500).end();
    }
  };
}

function refusingJson(port: number): RequestListener {
  return async (incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    const body = await text(incoming);
    if (/(^|[?&])format=json/.test(`${path}&${body}`)) {
      outgoing.writeHead(403, { "content-type": "text/html" }).end("<h1>Forbidden</h1>");
      return;
    }
    request({ host: "127.0.0.1", port, method, path, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers)),
    )
      .on("error", () => outgoing.destroy())
      .end(body);
  };
}

/** Starts Debian's searx on loopback. Its one engine is a stub, also on loopback, so no query leaves the machine. */
export async function startSearx({ json = true, hits = sampleHits }: SearxOptions = {}): Promise<Searx> {
  const servers: Server[] = [];
  async function listen(listener: RequestListener): Promise<string> {
    const server = createServer({ maxHeaderSize: 128 * 1024 }, listener).listen(0, "127.0.0.1");
    servers.push(server);
    await once(server, "listening");
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }
  const folder = await mkdtemp(join(tmpdir(), "delve-searx-"));
  async function cleanUp(): Promise<void> {
    for (const server of servers) server.close().closeAllConnections();
    await rm(folder, { recursive: true });
  }

  try {
    const engineUrl = await listen(stubEngine(hits));
    const port = await freePort();
    const settings = join(folder, "settings.yml");
    // JSON is YAML too.
    await writeFile(settings, JSON.stringify(settingsFor(port, engineUrl)));
    const env = { PATH: process.env.PATH, SEARX_SETTINGS_PATH: settings };
    const searx = await startProgram("searx-run", [], { env, ready: port });
    return {
      url: json ? `http://127.0.0.1:${port}` : await listen(refusingJson(port)),
      stop: () => searx.stop().then(cleanUp),
    };
  } catch (error) {
    await cleanUp();
    throw error;
  }
}
