import { unescape as percentDecode } from "node:querystring";
import { Failure } from "../../contract/failure.js";
import { statusFailure } from "../../net/status.js";
import { note } from "../../notes/notes.js";
import { oneLine, shorten } from "../../text/clean.js";
import { SECOND_MS } from "../../throttle/limits.js";
import { withFields } from "../common/ask.js";
import type { Fetched, SiteRoute } from "../site.js";
import { withSheetInQuery } from "./addresses.js";

const LABEL = "Google Docs";
const MAX_TITLE_CHARS = 300;
/** A published document has `/d/e/` or `/pub`, and is an ordinary page. */
const DOCUMENT_PATH =
  /^\/(document|spreadsheets|presentation)(?:\/u\/\d+)?(\/d\/[\w-]{20,})(?:\/(?:edit|view|preview|htmlview|present)?\/?)?$/;
const FORMATS: Record<string, string> = { document: "md", spreadsheets: "csv", presentation: "txt" };

const notShared = (): Failure =>
  new Failure("unauthorized", "The document is not shared with everyone who has the link.", {
    nextStep: "Ask its owner to share it so, or download it and read the file.",
  });

function titleIn(disposition = ""): string {
  const name =
    /filename\*=UTF-8''([^;]+)/i.exec(disposition)?.[1] ?? /filename="([^"]+)"/.exec(disposition)?.[1];
  return shorten(oneLine(percentDecode(name ?? "").replace(/\.\w+$/, "")), MAX_TITLE_CHARS);
}

export const googleDocsReader: SiteRoute = {
  label: "The document's export",
  // It publishes no rate.
  limits: { id: "google-docs", label: LABEL, quotas: [{ requests: 5, perMs: SECOND_MS }] },
  idOf: ({ host, pathname }) =>
    host === "docs.google.com" ? DOCUMENT_PATH.exec(pathname)?.slice(1).join("") : undefined,
  isFinal: ({ code }) => code === "unauthorized",
  lack: "Much of the document may be missing.",
  async fetch(id, asked, { network, signal }): Promise<Fetched> {
    // A short link may have led here.
    const url = withSheetInQuery(asked);
    const format = FORMATS[id.split("/", 1)[0] ?? ""];
    const [gid, tab, resourcekey] = ["gid", "tab", "resourcekey"].map(
      (name) => url.searchParams.get(name) ?? undefined,
    );
    const document = await network.request({
      url: withFields(`https://docs.google.com/${id}/export`, { format, gid, tab, resourcekey }),
      signal,
      stopsAt: ({ host }) => host === "accounts.google.com",
    });
    if (document.leadsTo || document.status === 401) throw notShared();
    // An owner can forbid downloads. That is about one document, and no reason to rest.
    const failure = document.status === 403 ? undefined : statusFailure(LABEL, document);
    if (failure) throw failure;
    if (document.status === 403 || document.mediaType.includes("html") || document.isPartial) {
      throw new Failure("http_error", "Google Docs did not export the document.");
    }
    const title = titleIn(document.headers["content-disposition"]);
    if (format === "md") {
      const notes = tab ? [note("oneTab")] : [];
      return { site: "googleDocument", url: url.href, replies: [document], title, notes };
    }
    return {
      document,
      extractor: "builtin",
      title,
      finalUrl: url.href,
      notes: [format === "csv" ? note("oneSheet", Boolean(gid)) : note("slidesText")],
    };
  },
};
