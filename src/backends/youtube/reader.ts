import { type Limits, SECOND_MS } from "../../throttle/limits.js";
import { download, withFields } from "../common/ask.js";
import { oEmbedRefusal } from "../common/oembed.js";
import { pageFor } from "../common/page.js";
import type { Fetched, SiteRoute } from "../site.js";
import { videoAt, watchUrl } from "./addresses.js";

const LABEL = "YouTube";

/** It publishes no rate. A refusal of pages is no reason to rest oEmbed. */
const limitsOf = (id: string): Limits => ({ id, label: LABEL, quotas: [{ requests: 10, perMs: SECOND_MS }] });

export const youTubeReaders: SiteRoute[] = [
  {
    label: "YouTube's page",
    limits: limitsOf("youtube"),
    reads: "page",
    idOf: videoAt,
    lack: "The video's length, description and chapters are missing.",
    fetch: (id, _url, context) => pageFor("youtubePage", watchUrl(id), context),
  },
  {
    label: "YouTube's oEmbed",
    limits: limitsOf("youtube-oembed"),
    idOf: videoAt,
    // The main text of a video's page is its footer.
    isFinal: () => true,
    async fetch(id, url, context): Promise<Fetched> {
      const request = {
        url: withFields("https://www.youtube.com/oembed", { format: "json", url: watchUrl(id) }),
      };
      const reply = await download(request, { label: LABEL, refusal: oEmbedRefusal(LABEL) }, context);
      return { site: "youtubeEmbed", url: url.href, replies: [reply] };
    },
  },
];
