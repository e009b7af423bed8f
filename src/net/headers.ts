import { unescape as percentDecode } from "node:querystring";
import { NAME, VERSION } from "../config/package.js";

/** The same for every user, so it tells a site nothing about this machine. */
const BROWSER_AGENT = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0";

/** The User-Agent for APIs, some of which ask for the operator's contact. */
export function productAgent(contact?: string): string {
  return `${NAME}/${VERSION}${contact ? ` (${contact})` : ""}`;
}

function acceptLanguage(language: string): string {
  const tags = new Set([language, language.replace(/-.*/, ""), "en"]);
  return [...tags].map((tag, rank) => (rank === 0 ? tag : `${tag};q=0.${10 - rank}`)).join(",");
}

/** What a browser sends when a person opens an address. Names are in lower case. */
export function browserHeaders(language = "en-US"): Record<string, string> {
  return {
    "user-agent": BROWSER_AGENT,
    accept: "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "accept-language": acceptLanguage(language),
    "upgrade-insecure-requests": "1",
    "sec-fetch-dest": "document",
    "sec-fetch-mode": "navigate",
    "sec-fetch-site": "none",
    "sec-fetch-user": "?1",
  };
}

/** The `user:password@` of a URL as the named header, or no header when it has none. */
export function loginHeader(name: string, { username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  const login = Buffer.from(`${percentDecode(username)}:${percentDecode(password)}`);
  return { [name]: `Basic ${login.toString("base64")}` };
}
