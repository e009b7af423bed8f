import type { BackendContext } from "../context.js";
import type { Fetched, SiteReplies } from "../site.js";

/** For a site that `reads` its page: the page at `url`, for that writer. */
export async function pageFor(
  site: SiteReplies["site"],
  url: string,
  { network, signal }: BackendContext,
): Promise<Fetched> {
  const page = await network.request({ url, signal });
  return { site, url: page.url, replies: [page] };
}
