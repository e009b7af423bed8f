import { isWithin } from "../../text/sites.js";
import type { Addresses } from "../../text/url-key.js";

export const DOMAINS: string[] = [
  "stackoverflow.com",
  "stackexchange.com",
  "serverfault.com",
  "superuser.com",
  "askubuntu.com",
  "stackapps.com",
  "mathoverflow.net",
];

/** The question at a path, and whether the link is to one of its answers. */
export function questionAt(path: string): { question?: string; isAnswer: boolean } {
  const [, question, rest = ""] = /^\/q(?:uestions)?\/(\d+)(?:\/[^/]*(.*))?$/.exec(path) ?? [];
  return { question, isAnswer: rest.length > 1 };
}

/** The answer that a share link names. The number after it is that of the user who shared it. */
export const answerAt = (path: string): string | undefined =>
  /^\/a(?:nswers)?\/(\d+)(?:\/\d*)?\/?$/.exec(path)?.[1];

export const addresses: Addresses = {
  // stackexchange.com itself holds no questions.
  hostOf: (hostname) =>
    hostname !== "stackexchange.com" && DOMAINS.some((domain) => isWithin(hostname, domain))
      ? hostname
      : undefined,
  pageOf(path): string | undefined {
    const { question, isAnswer } = questionAt(path);
    return isAnswer ? undefined : question;
  },
};
