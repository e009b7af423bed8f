import { unescape as percentDecode } from "node:querystring";
import { NAME, VERSION } from "../config/package.js";

/** Delve says who it is. Posing as a browser is what gets a program challenged. Some servers ask for a contact. */
export function productAgent(contact?: string): string {
  return `${NAME}/${VERSION}${contact ? ` (${contact})` : ""}`;
}

export function acceptLanguage(language = "en-US"): string {
  const tags = new Set([language, language.replace(/-.*/, ""), "en"]);
  return [...tags].map((tag, rank) => (rank === 0 ? tag : `${tag};q=0.${10 - rank}`)).join(",");
}

/** The `user:password@` of a URL as the named header, or no header when it has none. */
export function loginHeader(name: string, { username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  const login = Buffer.from(`${percentDecode(username)}:${percentDecode(password)}`);
  return { [name]: `Basic ${login.toString("base64")}` };
}
