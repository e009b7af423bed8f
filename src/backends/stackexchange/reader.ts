import * as z from "zod";
import type { Config } from "../../config/config.js";
import { Failure } from "../../contract/failure.js";
import type { NetResponse } from "../../net/network.js";
import { bodyText } from "../../text/body-text.js";
import { serviceHost } from "../../text/url-key.js";
import { accepted, type Fields } from "../common/ask.js";
import { parseJson } from "../common/json.js";
import type { Fetched, SiteRoute } from "../site.js";
import { addresses, answerAt, questionAt } from "./addresses.js";
import { callApi, LABEL, limitsOf, refusal } from "./api.js";

const MAX_ANSWERS = 30;

const answerSchema = z.object({ items: z.tuple([z.object({ question_id: z.int() })]) });

export const createStackExchangeReader = (config: Config): SiteRoute => ({
  label: "The Stack Exchange API",
  limits: limitsOf(config),
  lack: "Answers may be missing.",
  idOf: (url) => serviceHost(addresses, url) && (questionAt(url.pathname).question ?? answerAt(url.pathname)),
  async fetch(id, url, context): Promise<Fetched> {
    // The API's name for a site is its domain without the ending: stackoverflow, unix, mathoverflow.net.
    const site = serviceHost(addresses, url)?.replace(/(?<!^meta)\.stackexchange\.com$|\.com$/, "");
    const get = async (path: string, fields?: Fields): Promise<NetResponse> =>
      accepted(
        await callApi(path, { site, ...fields }, config, context),
        { label: LABEL, refusal },
        context.now(),
      );
    const thread = (question: string | number): Promise<NetResponse[]> =>
      Promise.all([
        get(`/questions/${question}`),
        get(`/questions/${question}/answers`, { sort: "votes", order: "desc", pagesize: MAX_ANSWERS }),
      ]);
    if (!answerAt(url.pathname)) return { site: "stackexchange", url: url.href, replies: await thread(id) };

    const answer = await get(`/answers/${id}`);
    const question = parseJson(bodyText(answer), answerSchema)?.items[0].question_id;
    if (!question) throw new Failure("http_error", `${LABEL} has no such answer.`, { status: 404 });
    const finalUrl = `${url.origin}/questions/${question}#${id}`;
    return { site: "stackexchange", url: finalUrl, finalUrl, replies: [...(await thread(question)), answer] };
  },
});
