// How a page was got, and what that way lacks.
import type { FailureCode } from "../contract/generated/types.js";
import { counted } from "../text/clean.js";
import { advised, type Wording } from "./wording.js";

/** A route that failed, and the one that was used. `lack` and `advice` are whole sentences. */
export interface Detour {
  label: string;
  code: FailureCode;
  instead: string;
  lack?: string;
  advice?: string;
}

export const ROUTE_NOTES = {
  partialDownload: () => "The download ended early, so this may be only a part of the page.",
  otherRoute({ label, code, instead, lack, advice }: Detour): Wording {
    const told = (cause: string): string =>
      `${label} could not be used${cause}, so ${instead} was read instead. ${lack ?? ""}`.trim();
    return { model: `${told(` (${code})`)} ${advice ?? ""}`.trim(), person: told("") };
  },

  markdownVersion: () => "The page is made by scripts, so its Markdown version was read.",
  docsifySource: (url: string) => `The page is made by scripts, so its source was read, at ${url}`,
  embeddedFiles: () => "The page embeds other files, which are only linked here.",
  openApiSource: (url?: string) =>
    `The page is made by scripts, so it was written from the OpenAPI document ${url ? `at ${url}` : "in its script."}`,
  otherApis: (count: number, links: string[]) =>
    `The page offers ${counted(count, "other document")}: ${links.join(" ")}`,
  rendered: () => "The page needs scripts, so it was rendered in a browser.",
  stillLoading: () => "It was still loading when its time ran out, so some of it may be missing.",
  failedRequests: (count: number, cause: string) =>
    `${counted(count, "request")} of the page failed, so some of it may be missing. ${cause}`,

  earlierConversation: (url: string) => `The conversation begins earlier, at ${url}`,
  unsentReplies: (count: number) => `Bluesky did not send ${count} of the replies, and has no next page.`,
  withheldPosts: (count: number) =>
    `Left out: ${counted(count, "post")} deleted, blocked, or hidden from readers who are signed out.`,
  earlierPosts: (count: number, url?: string) =>
    `The topic has ${counted(count, "earlier post")}, from ${url}`,
  unsentPosts: (count: number) => `The forum did not send ${counted(count, "post")}.`,
  laterPosts: (count: number) => `The topic goes on with ${counted(count, "more post")}, on the next page.`,
  paperDetails(hasAbstract: boolean, openCopy: "some" | "none" | "unknown"): Wording {
    const fact = `These are only the paper's details${hasAbstract ? " and abstract" : ", and they hold no abstract"}.`;
    if (openCopy === "some") return advised(fact, "Pick the open copy for the full text.");
    return `${fact} OpenAlex ${openCopy === "none" ? "knows of no" : "could not say whether there is an"} open copy.`;
  },
  someEntries: (shown: number, all?: number) =>
    `GitHub lists only ${all ? `${shown} of the ${all}` : `the first ${shown}`} entries.`,
  earlierComments: () => "The page leaves out the earlier comments.",
  olderReleases: () => "Older releases are on the next page.",
  partOfThread: (part: number, perPart: number, hasMore: boolean) =>
    `This is part ${part} of a long thread. A part has up to ${perPart} comments of each kind${hasMore ? ", and there are more on the next page" : ""}.`,
  oneTab: () => "This is the tab that the address names. The document may have others.",
  oneSheet(isNamed: boolean): Wording {
    const fact = `This is ${isNamed ? "one" : "the first"} sheet.`;
    return {
      model: `${fact} For another, put its gid in the address, as in ?gid=123.`,
      person: `${fact} Any others open in the browser.`,
    };
  },
  slidesText: () => "This is only the slides' text.",
  picturesLeftOut: (count: number) => `Left out: ${counted(count, "picture")}.`,
  unsentComments: (count: number) => `Reddit left out ${counted(count, "more comment")}.`,
  topAnswers: (count: number) => `Only the ${count} answers with the most votes were read.`,
  embeddedPost: () =>
    "This is the post as X offers it for embedding: without replies, pictures or a quoted post. A long post is cut.",
  noTranscript: () =>
    "There is no transcript: YouTube gives captions only to its own player. What is said in the video is not here.",
};
