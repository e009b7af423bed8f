import { serviceHost } from "../../text/url-key.js";
import { SECOND_MS } from "../../throttle/limits.js";
import { download, withFields } from "../common/ask.js";
import { oEmbedRefusal } from "../common/oembed.js";
import type { Fetched, SiteRoute } from "../site.js";
import { addresses } from "./addresses.js";

const LABEL = "X";
const POST_PATH = /^\/(i\/web|\w+)\/status(?:es)?\/(\d+)(?:\/(?:photo|video)\/\d)?\/?$/;

export const xReader: SiteRoute = {
  label: "X's oEmbed",
  // It publishes no rate.
  limits: { id: "x-oembed", label: LABEL, quotas: [{ requests: 10, perMs: SECOND_MS }] },
  idOf(url): string | undefined {
    const [, user, post] = (serviceHost(addresses, url) && POST_PATH.exec(url.pathname)) || [];
    return post && `${user?.replace("/web", "")}/status/${post}`;
  },
  // The page of a post that is private or gone is a shell like any other, which would hide the cause.
  isFinal: ({ code, status }) => code === "unauthorized" || status === 404,
  lack: "X shows little to a visitor who is not signed in, so the post itself may be missing.",
  async fetch(id, url, context): Promise<Fetched> {
    const fields = { url: `https://x.com/${id}`, omit_script: 1, dnt: "true" };
    const request = { url: withFields("https://publish.x.com/oembed", fields) };
    const reply = await download(request, { label: LABEL, refusal: oEmbedRefusal(LABEL) }, context);
    return { site: "x", url: url.href, replies: [reply] };
  },
};
