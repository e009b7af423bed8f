// The thread in which LiteParse runs. See liteparse.ts.
import { parentPort } from "node:worker_threads";
import { initSync, LiteParse, type LiteParseConfig, type ParsedPage } from "@llamaindex/liteparse-wasm";
import { isSpent, noteTrap, startConverter } from "../wasm.js";

export interface ParseRequest {
  body: Uint8Array;
  config: LiteParseConfig;
}

/** There are no pages when LiteParse cannot open the file. */
export interface ParseReply {
  pages: ParsedPage[];
  /** PNG files. */
  screenshots: Uint8Array[];
  isSpent?: boolean;
}

async function parse({ body, config }: ParseRequest): Promise<ParseReply> {
  const parser = new LiteParse({ ocrEnabled: false, quiet: true, continueOnPageError: true, ...config });
  try {
    const { pages, screenshots } = await parser.parse(body);
    parser.free();
    return { pages, screenshots: screenshots.map(({ imageBytes }) => new Uint8Array(imageBytes)) };
  } catch (error) {
    noteTrap(error);
    return { pages: [], screenshots: [] };
  }
}

startConverter("liteparse", initSync);
parentPort?.on("message", async (request: ParseRequest) => {
  parentPort?.postMessage({ ...(await parse(request)), isSpent: isSpent() } satisfies ParseReply);
});
