// Indexes that are lists of links in Markdown.
import { describedLinks } from "../links.js";
import type { Parser } from "./listing.js";

/** An `llms.txt` may list others, one for each part of the site. */
export const readLlms: Parser = (text, add) =>
  describedLinks(text).flatMap((entry) => {
    if (entry.url.endsWith("/llms.txt")) return entry.url;
    add(entry);
    return [];
  });

/** docsify's sidebar or home page. A link there names a route, whose file lies under the same folder. */
export const readDocsify: Parser = (text, add, { url }) => {
  if (url.endsWith("/README.md")) add({ url, texts: [text] });
  for (const entry of describedLinks(
    text.replace(/\]\(\/?#\//g, "](/").replace(/ '[^'\n]{0,300}'\)/g, ")"),
  )) {
    const route = entry.url.replace(/[#?].*/, "").replace(/\/$/, "/README");
    if (!URL.canParse(route)) add({ ...entry, url: `./${route.replace(/^\/+|\.md$/g, "")}.md` });
  }
};
