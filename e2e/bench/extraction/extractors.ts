import { Readability } from "@mozilla/readability";
import { Defuddle } from "defuddle/node";
import { parseHTML } from "linkedom";
import TurndownService from "turndown";
import { gfm } from "turndown-plugin-gfm";
import { extractPage } from "#dist/index.js";

export type Extractor = (html: string, url: string) => string | Promise<string>;

const turndown = new TurndownService({ headingStyle: "atx", codeBlockStyle: "fenced" }).use(gfm);

const refuseRequests = (): Promise<never> => Promise.reject(new Error("The benchmark makes no requests."));

export const EXTRACTORS: Record<string, Extractor> = {
  delve: (html, url) => extractPage(html, url).markdown,
  readability: (html) => turndown.turndown(new Readability(parseHTML(html).document).parse()?.content ?? ""),
  defuddle: async (html, url) => {
    const options = { markdown: true, useAsync: false, fetch: refuseRequests };
    return (await Defuddle(parseHTML(html).document, url || undefined, options)).content;
  },
};
