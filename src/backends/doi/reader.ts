import type { Config } from "../../config/config.js";
import { Failure } from "../../contract/failure.js";
import { withDeadline } from "../../net/deadline.js";
import { productAgent } from "../../net/headers.js";
import type { NetResponse } from "../../net/network.js";
import { type Limits, SECOND_MS } from "../../throttle/limits.js";
import { type BackendRequest, download, type Reply, usableKey, withFields } from "../common/ask.js";
import { type BackendContext, within } from "../context.js";
import { crossrefLimits } from "../crossref/search.js";
import { API, openAlexLimits, refusalIn } from "../openalex/api.js";
import type { Fetched, SiteRoute } from "../site.js";
import { doiAt, inPath } from "./addresses.js";

const RESOLVER: Limits = { id: "doi", label: "doi.org", quotas: [{ requests: 5, perMs: SECOND_MS }] };
const OPENALEX_FIELDS =
  "title,publication_date,authorships,primary_location,abstract_inverted_index,open_access";
/** One that hangs must not cost the other's answer. */
const EACH_LIMIT_MS = 6000;

/** A paper's details from its registry, and its open copy from OpenAlex. Either may answer alone. */
export function createDoiReader(config: Config): SiteRoute {
  const headers = { "user-agent": productAgent(config.contact) };

  async function fromRegistry(path: string, context: BackendContext): Promise<NetResponse> {
    const get = (limits: Limits, request: BackendRequest): Promise<NetResponse> =>
      within(limits, context, (context) => download(request, { label: limits.label }, context));
    try {
      return await get(crossrefLimits(config.contact), {
        url: `https://api.crossref.org/works/${path}`,
        headers,
      });
    } catch (error) {
      if (!(error instanceof Failure) || error.status !== 404) throw error;
      // The resolver leads to whichever other registry has it, as DataCite has most data sets.
      const accept = "application/vnd.citationstyles.csl+json";
      return get(RESOLVER, {
        url: `https://doi.org/${path}`,
        headers: { ...headers, accept },
        redirects: "follow",
      });
    }
  }

  function fromOpenAlex(path: string, context: BackendContext): Promise<NetResponse> {
    const key = usableKey(config.quotaKeys.openalex, config);
    const url = withFields(`${API}/https://doi.org/${path}`, { select: OPENALEX_FIELDS, api_key: key });
    const limits = openAlexLimits(key);
    const reading = {
      label: limits.label,
      refusal: (reply: Reply, now: number) => refusalIn(reply, now, key),
    };
    return within(limits, context, (context) => download({ url, headers }, reading, context));
  }

  return {
    label: "The DOI's record",
    isLastResort: true,
    idOf: doiAt,
    async fetch(doi, _url, context): Promise<Fetched> {
      const path = inPath(doi);
      const inTime = (ask: typeof fromRegistry): Promise<NetResponse> =>
        withDeadline("The registry", EACH_LIMIT_MS, context.signal, (signal) =>
          ask(path, { ...context, signal }),
        );
      const [registry, openAlex] = await Promise.allSettled([inTime(fromRegistry), inTime(fromOpenAlex)]);
      if (registry.status === "rejected" && openAlex.status === "rejected") throw registry.reason;
      const replies = [registry, openAlex].flatMap((each) => (each.status === "fulfilled" ? each.value : []));
      return { site: "doi", url: `https://doi.org/${path}`, replies };
    },
  };
}
