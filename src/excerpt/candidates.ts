import { shorten } from "../text/clean.js";
import { isExactName } from "../text/exact.js";
import type { Question } from "../text/question.js";
import { defining, isEntry } from "./entries.js";
import { type Evidence, evidenceOf } from "./evidence.js";
import { type Passage, type Topic, topicsOf, trailOf } from "./passages.js";

const MAX_TITLE_CHARS = 300;
const MAX_CONTENTS_LINE_CHARS = 200;
/** Fewer questions or headings in a row may be the author's own words. */
const MIN_CONTENTS_LINES = 4;

/** A page, ready to be ranked alone or with others. */
export interface Document {
  /** Markdown without the addresses of links. */
  text: string;
  /** Words that a query shares with it say little about where the answer is. */
  title: string;
  passages: Passage[];
}

export interface Candidate {
  passage: Passage;
  own: Evidence;
  /** The headings above it, the nearest first, without the page's title. */
  headings: Evidence[];
  /** Of a row: its table's header. */
  columns?: Evidence;
  /** Whether it is under a heading or term that defines a name in the query. */
  defines: boolean;
  /** The same for a likely word. */
  definesLikely: boolean;
  /** Whether it is part of a table of contents, which repeats the question and does not answer it. */
  isContents: boolean;
}

export interface Survey {
  document: Document;
  candidates: Candidate[];
  /** The counts of the terms in the page's title. */
  inTitle: number[];
}

const lineKey = (line: string): string => line.replace(/^[-*+\d.\s]+|[\\*`]/g, "").trim();

/** The passages that are mostly a run of questions, or of the page's own headings. */
function contentsIn({ text, passages }: Document, topics: Topic[]): Set<Passage> {
  const titles = new Set(topics.map(({ title }) => lineKey(title)));
  const isListed = (line: string): boolean =>
    line.length <= MAX_CONTENTS_LINE_CHARS && (/[?？]\W{0,3}$/.test(line) || titles.has(lineKey(line)));
  const contents = new Set<Passage>();
  let run: Passage[] = [];
  let listed = 0;
  for (const passage of passages) {
    const isProse = passage.first.kind === "text" && !passage.header;
    const lines = isProse ? (text.slice(passage.start, passage.end).match(/.+/g) ?? []) : [];
    const count = lines.filter(isListed).length;
    if (count === 0 || count < lines.length / 2 || passage.topic !== (run[0] ?? passage).topic)
      [run, listed] = [[], 0];
    if (count === 0 || count < lines.length / 2) continue;
    run.push(passage);
    listed += count;
    if (listed >= MIN_CONTENTS_LINES)
      for (const each of run.splice(0, run.length, passage)) contents.add(each);
  }
  return contents;
}

/** Gathers what each passage of a page shows of the question. `named` are the entries that it was found to name. */
export function survey(document: Document, question: Question, named: Topic[] = []): Survey {
  const { text, title, passages } = document;
  const [top] = trailOf(passages[0]?.topic);
  const isTitle = top?.level === 1 && trailOf(passages.at(-1)?.topic)[0] === top;
  const inTitle = evidenceOf(
    `${shorten(title, MAX_TITLE_CHARS)} ${isTitle ? top.title : ""}`,
    question,
  ).counts;
  const topics = topicsOf(passages).filter((topic) => !isTitle || topic !== top);
  const asked = new Set(
    question.words.flatMap(({ typed, stems }) => {
      if (isExactName(typed)) return defining(topics, typed);
      // A plain word names an entry only by chance, unless there is little else in the query.
      const isSubject = stems.every((stem) => inTitle[stem]);
      return isSubject || question.words.length > 4 ? [] : defining(topics, typed);
    }),
  );

  const expected = new Set(
    question.likely.flatMap(({ typed }) =>
      defining(topics, typed).filter((topic) => isExactName(typed) || isEntry(text, topic)),
    ),
  );

  const trails = new Map<Topic | undefined, Evidence[]>();
  for (const topic of topics)
    trails.set(topic, [evidenceOf(topic.title, question), ...(trails.get(topic.parent) ?? [])]);
  const headers = new Map<string, Evidence>();
  const contents = contentsIn(document, topics);
  const candidates = passages.map((passage): Candidate => {
    const { start, end, topic, header } = passage;
    if (header && !headers.has(header)) headers.set(header, evidenceOf(header.slice(1), question));
    return {
      passage,
      own: evidenceOf(text.slice(start, end), question),
      headings: trails.get(topic) ?? [],
      columns: header ? headers.get(header) : undefined,
      defines: !!topic && (asked.has(topic) || trailOf(topic).some((above) => named.includes(above))),
      definesLikely: !!topic && expected.has(topic),
      isContents: contents.has(passage),
    };
  });
  return { document, candidates, inTitle };
}
