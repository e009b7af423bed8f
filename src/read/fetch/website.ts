import type { Gateway } from "../../backends/gateway.js";
import type { Failure } from "../../contract/failure.js";
import type { NetRequest, NetResponse, Network } from "../../net/network.js";
import { statusFailure } from "../../net/status.js";
import { bodyText } from "../../text/body-text.js";
import { botWall, isWallReply } from "../../text/walls.js";
import { pageHeaders } from "./page-headers.js";
import { createRobotsCheck } from "./robots-check.js";

/** Gets a page, or a file that a page points to. It rejects for any refusal. */
export type Website = (request: NetRequest) => Promise<NetResponse>;

/** A wall may come under any status. One under 2xx that no header marks is told by its text, once that is extracted. */
export function refusalIn(response: NetResponse): Failure | undefined {
  const byStatus = statusFailure(new URL(response.url).host, response);
  const mayHideWall = byStatus?.code === "blocked" || response.status === 503;
  return isWallReply(response, mayHideWall ? bodyText(response) : "") ? botWall() : byStatus;
}

/** Makes, for one page's network, the way to websites. It remembers its replies, so each way to read the page may ask. */
export function createWebsites({ config, network }: Gateway): (network: Network) => Website {
  const checkRobots = config.respectRobots ? createRobotsCheck(network) : undefined;

  async function download(request: NetRequest, network: Network): Promise<NetResponse> {
    const { signal, headers } = request;
    return network.request({
      ...request,
      headersFor: (url) => ({ ...pageHeaders(url, config), ...headers }),
      async admit(target): Promise<void> {
        await request.admit?.(target);
        await checkRobots?.(target.href, signal);
      },
    });
  }

  return (network) => {
    const known = new Map<string, NetResponse>();
    return async (request) => {
      const [url = ""] = request.url.split("#");
      const kept = known.get(url);
      // A worker takes a document's body over and leaves it empty.
      const response = kept?.body.length ? kept : await download({ ...request, url }, network);
      known.set(url, response).set(response.url, response);
      const refusal = refusalIn(response);
      if (refusal) throw refusal;
      return response;
    };
  };
}
