import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type * as Library from "../../../src/index.js";

interface Served {
  client: ReturnType<typeof Library.createClient>;
  origin: string;
  close(): Promise<void>;
}

/** The built package's client, and a loopback server that answers every request with `body()`. */
export async function serve(body: () => Uint8Array): Promise<Served> {
  const server = createServer((_request, response) => response.end(body())).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { createClient }: typeof Library = await import(
    new URL("../../../dist/index.js", import.meta.url).href
  );
  const client = createClient({ SEARCH_ALLOW_PRIVATE: new URL(origin).host });
  return {
    client,
    origin,
    async close(): Promise<void> {
      await client.close();
      server.close();
    },
  };
}
