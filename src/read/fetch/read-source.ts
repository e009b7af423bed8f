import { DomUtils } from "htmlparser2";
import { parseMarkup, selectAll } from "../../backends/common/markup.js";
import { findDocsify } from "../../backends/docsify/source.js";
import { findOpenApi } from "../../backends/openapi/source.js";
import { type Shell, type ShellSource, type SourceFinder, withoutComments } from "../../backends/shell.js";
import { Failure } from "../../contract/failure.js";
import { withDeadline } from "../../net/deadline.js";
import type { NetResponse } from "../../net/network.js";
import { note } from "../../notes/notes.js";
import { bodyText } from "../../text/body-text.js";
import { MAX_URL_CHARS } from "../address.js";
import { toWholePage, type WholePage } from "../whole-page.js";
import { extract, getPage, type Visit } from "./visit.js";

/** A shell is searched on this thread. */
const MAX_SHELL_BYTES = 1024 * 1024;
/** A file that hangs must not hide that the page needs scripts. */
const SOURCE_LIMIT_MS = 10_000;
const WEB_PAGE = /^\s*(?:<!doctype html|<html[\s>])/i;

async function findAlternate({ select, headers, get }: Shell): Promise<ShellSource | undefined> {
  const inHeader = headers.link
    ?.split(/,\s*(?=<)/)
    .find((link) => /alternate/.test(link) && /text\/markdown/.test(link));
  const address =
    select('link[rel~="alternate"][type$="markdown" i][href]')[0]?.href ??
    /^<([^>]+)>/.exec(inHeader ?? "")?.[1];
  if (!address) return undefined;
  const { url, body, charset } = await get(address, "text/markdown, text/plain;q=0.9, */*;q=0.8");
  return {
    job: { document: { url, body, charset, mediaType: "text/markdown" }, extractor: "builtin" },
    finalUrl: url,
    notes: [note("markdownVersion")],
  };
}

const FINDERS: SourceFinder[] = [findAlternate, findDocsify, findOpenApi];

function shellOf(page: NetResponse, hash: string, visit: Visit): Shell {
  const html = bodyText({ ...page, body: page.body.subarray(0, MAX_SHELL_BYTES) });
  const tree = parseMarkup(html);
  const select: Shell["select"] = (selector) => selectAll(selector, tree).map(({ attribs }) => attribs);
  const scripts = selectAll("script", tree).map((script) => DomUtils.textContent(script));
  const base = URL.parse(select("base[href]")[0]?.href ?? "", page.url)?.href ?? page.url;

  function resolve(address: string): string {
    const url = URL.parse(address, base);
    if (url && /^https?:$/.test(url.protocol) && url.href.length <= MAX_URL_CHARS) return url.href;
    throw new Failure("invalid_input", "The address is not a valid http or https URL.");
  }

  async function get(address: string, accept: string): Promise<NetResponse> {
    const file = await getPage({ url: resolve(address), headers: { accept }, signal: visit.signal }, visit);
    if (file.isPartial) throw new Failure("unparseable", "The download ended early.");
    // An app's server answers any path that it does not know with the shell.
    if (WEB_PAGE.test(new TextDecoder().decode(file.body.subarray(0, 200)))) {
      throw new Failure("unparseable", "A web page came in place of the file.");
    }
    return file;
  }

  return {
    url: Object.assign(new URL(page.url), { hash }),
    html,
    scriptsWith: (word) => withoutComments(scripts.filter((script) => word.test(script)).join("\n")),
    headers: page.headers,
    select,
    resolve,
    get,
  };
}

/** Reads a shell from what it points to. Gives nothing if it points to nothing, and rejects if that cannot be read. */
export function readSource(page: NetResponse, hash: string, given: Visit): Promise<WholePage | undefined> {
  return withDeadline("Its server", SOURCE_LIMIT_MS, given.signal, async (signal) => {
    const visit = { ...given, signal };
    const shell = shellOf(page, hash, visit);
    const failures: Failure[] = [];
    for (const find of FINDERS) {
      try {
        const source = await find(shell);
        if (source) return toWholePage(source.finalUrl, await extract(source.job, visit), source.notes);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        failures.push(error);
      }
    }
    if (failures[0]) throw failures[0];
    return undefined;
  });
}
