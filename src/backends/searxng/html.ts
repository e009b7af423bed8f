import type { Document, Element } from "domhandler";
import type { Answer, Infobox } from "../../contract/generated/types.js";
import { oneLine } from "../../text/clean.js";
import { checkHits, type Found, isWebUrl } from "../common/hits.js";
import { attributeOf, parseWholePage, selectAll, selectOne, textOf } from "../common/markup.js";
import type { SearxngPage } from "./page.js";

/** The first is today's marker, and the second that of searx 1.1.0. */
const NO_RESULTS = "#urls .dialog-error-block, #urls .dialog-error";

function readHit(article: Element): Found {
  const link = selectOne("h3 a", article) ?? selectOne("a.url_header", article);
  return {
    title: textOf(selectOne("h3", article) ?? link),
    url: link?.attribs.href,
    snippet: textOf(selectOne("p.content:not(.empty_element)", article)),
    published: attributeOf("time", "datetime", article),
    extra: { engines: selectAll(".engines > span", article).map(textOf).filter(Boolean) },
  };
}

function readAnswer(answer: Element): Answer {
  const url = attributeOf("a", "href", answer);
  return { text: textOf(selectOne("span", answer) ?? answer), ...(isWebUrl(url) && { url }) };
}

function readInfobox(box: Element): Infobox {
  return {
    title: textOf(selectOne("h2", box)),
    content: textOf(selectOne("p", box)),
    attributes: selectAll(".attributes dl", box).map((row) => ({
      label: textOf(selectOne("dt", row)).replace(/ ?:$/, ""),
      value: textOf(selectOne("dd", row)),
    })),
    links: selectAll(".urls a", box).flatMap((link) =>
      isWebUrl(link.attribs.href) ? { title: textOf(link), url: link.attribs.href } : [],
    ),
  };
}

function readFailedEngines(page: Document): string[] {
  const rows = selectAll("#engines_msg tr", page).flatMap((row) => {
    const reason = selectOne("td.response-error", row);
    return reason ? `${textOf(selectOne("td", row))} (${textOf(reason)})` : [];
  });
  // searx 1.1.0 lists them in a dialog's second paragraph. Its dialog for no results is told apart by having no third.
  const dialog =
    selectOne("#sidebar .dialog-error", page) ?? selectOne("#urls .dialog-error:has(small)", page);
  return dialog ? [...rows, textOf(selectAll("p", dialog)[1])] : rows;
}

/** Reads the simple theme. It goes by markup alone, since every sentence on the page is translated. */
export function parseSearxngHtml(html: string): SearxngPage | undefined {
  const page = parseWholePage(html);
  const hits = page && checkHits(selectAll("article.result", page).map(readHit));
  if (!hits) return undefined;
  const answers = selectAll("#answers .answer", page).map(readAnswer);
  if (hits.length === 0 && answers.length === 0 && !selectOne(NO_RESULTS, page)) return undefined;
  return {
    hits,
    answers,
    infoboxes: selectAll("aside.infobox", page).map(readInfobox),
    corrections: selectAll('#corrections input[type="submit"]', page).map(({ attribs }) =>
      oneLine(attribs.value ?? ""),
    ),
    failedEngines: readFailedEngines(page),
  };
}
