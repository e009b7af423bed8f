import type { Config } from "../../config/config.js";
import { Failure } from "../../contract/failure.js";
import type { FailureCode } from "../../contract/generated/types.js";
import { acceptLanguage } from "../../net/headers.js";
import type { NetResponse } from "../../net/network.js";
import { note } from "../../notes/notes.js";
import {
  type BackendRequest,
  badCredentials,
  missingSetting,
  postForm,
  type Reply,
  readReply,
  send,
  throttled,
  withFields,
} from "../common/ask.js";
import { withQueryRules } from "../common/query.js";
import type { BackendContext } from "../context.js";
import type { Source, SourceQuery, SourceReply } from "../source.js";
import { parseSearxngHtml } from "./html.js";
import { parseSearxngJson } from "./json.js";
import type { SearxngPage } from "./page.js";

type Instance = NonNullable<Config["searxng"]>;

const LABEL = "SearXNG";
const SETTING = "SEARXNG_SERVER_URL";
const INSTANCE_FAULTS: FailureCode[] = ["unreachable", "http_error", "unparseable"];
const LIMITER_STEP = "Wait, or on your own instance turn the limiter off or list this client under pass_ip.";

function sendSearch(
  { base, authorization, method, mode }: Instance,
  query: SourceQuery,
  context: BackendContext,
): Promise<NetResponse> {
  const locale = query.language ? new Intl.Locale(query.language) : undefined;
  const fields = {
    q: query.text,
    pageno: query.page,
    format: mode === "json" ? "json" : undefined,
    // It answers 400 to a tag with a script or a numeric region.
    language: locale?.region?.length === 2 ? `${locale.language}-${locale.region}` : locale?.language,
    time_range: query.timeRange,
  };
  const request: BackendRequest = {
    url: `${base}/search`,
    ownServer: true,
    credentials: authorization ? { authorization } : undefined,
    // The limiter refuses a client that does not accept HTML, or that sends no Accept-Language.
    headers: {
      accept: mode === "json" ? "application/json, text/html;q=0.9" : "text/html",
      // Given `*`, it asks its engines for all languages, which DuckDuckGo is reported to answer with a CAPTCHA.
      "accept-language": acceptLanguage(query.language),
    },
  };
  const get = { ...request, url: withFields(request.url, fields) };
  return send(method === "post" ? postForm(request, fields, context) : get, context);
}

function refusal(reply: Reply, now: number): Failure | undefined {
  const { status } = reply;
  if (status === 401) return badCredentials(LABEL, `the user:password@ part of ${SETTING}`);
  if (status === 429) {
    const { message, retryAfterMs } = throttled(LABEL, reply, now);
    return new Failure("rate_limited", message, { retryAfterMs, nextStep: LIMITER_STEP });
  }
  if (status === 404) {
    return new Failure("http_error", "SearXNG answered 404 for its search page.", {
      nextStep: `Check ${SETTING}, and its sub-path if it has one.`,
    });
  }
  if (status >= 300 && status < 400) {
    return new Failure("http_error", "SearXNG redirected to another site, which Delve does not follow.", {
      nextStep: `Remove any !! command from the query, or set ${SETTING} to the instance's final address.`,
    });
  }
  // The limiter sends a client that it suspects to the front page.
  if (/<body class="index_endpoint"|<div class="index">/.test(reply.text)) {
    return new Failure("blocked", "SearXNG sent the search back to its front page.", {
      nextStep: LIMITER_STEP,
    });
  }
  return undefined;
}

/** A code's usual next step is to use another source, which leaves the user's own instance unmended. */
function withOwnStep(error: unknown): never {
  const isVague = error instanceof Failure && INSTANCE_FAULTS.includes(error.code) && !error.advice;
  if (!isVague) throw error;
  throw new Failure(error.code, error.message, { nextStep: `Check that SearXNG is running at ${SETTING}.` });
}

function toReply({ failedEngines, ...found }: SearxngPage, { page, verbatim }: SourceQuery): SourceReply {
  if (failedEngines.length === 0) return found;
  const engines = failedEngines.join(", ");
  // Most instances always have some engine down, which must not make an error of the end of a list.
  const mayHaveEnded = page > 1 && !verbatim;
  if (mayHaveEnded || found.hits.length + found.answers.length + found.infoboxes.length > 0) {
    return { ...found, notes: [note("failedEngines", engines)] };
  }
  const wasRefused = /denied|captcha|too many/i.test(engines);
  const code = wasRefused ? "blocked" : /timeout/i.test(engines) ? "timeout" : "http_error";
  throw new Failure(code, `SearXNG found nothing, and these engines failed: ${engines}.`, {
    nextStep: "Try again later, or enable more engines on the instance.",
    // The instance rests its engines by itself, and its others may well answer the next query.
    retryAfterMs: 0,
  });
}

export function createSearxng({ searxng: instance }: Config): Source {
  let isJsonOff = false;

  async function search(query: SourceQuery, context: BackendContext): Promise<SourceReply> {
    if (!instance) throw missingSetting(LABEL, SETTING);
    let mode = isJsonOff ? "html" : instance.mode;
    let response = await sendSearch({ ...instance, mode }, query, context);
    if (mode === "json" && response.status === 403) {
      mode = "html";
      response = await sendSearch({ ...instance, mode }, query, context);
    }
    const parse = mode === "json" ? parseSearxngJson : parseSearxngHtml;
    const page = readReply(response, { label: LABEL, parse, refusal }, context.now());
    // Only HTML that works shows that the 403 was about the format.
    isJsonOff ||= mode !== instance.mode;
    return { ...toReply(page, query), ...(isJsonOff && { hint: note("jsonIsOff") }) };
  }

  return withQueryRules(
    // !engine, !!bang, ?engine, :language and <timeout.
    { maxLength: 2000, commands: /^(!|[:?]\p{L}|<\d)/u },
    {
      id: "searxng",
      label: LABEL,
      hosts: instance ? [new URL(instance.base).host] : [],
      idPrefix: "searxng",
      general: true,
      // The user's own server, whose limiter is off by default: only how many run at once matters.
      limits: { id: "searxng", label: LABEL, quotas: [], concurrency: 4 },
      pages: true,
      filtersByTime: true,
      filtersByLanguage: true,
      filtersBySite: true,
      missingSetup: instance ? undefined : missingSetting(LABEL, SETTING),
      search: (query, context) => search(query, context).catch(withOwnStep),
    },
  );
}
