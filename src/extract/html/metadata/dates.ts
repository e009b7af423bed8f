import type { ParsedPage } from "../dom/parse.js";
import { closest } from "../dom/tree.js";
import { type Entity, ownEntities } from "../json-ld.js";
import { datesIn, toIsoDate } from "./calendar.js";
import { type Credit, type Credits, isOfAnother, nearHeadline } from "./credits.js";

type Kind = "published" | "modified";

interface Sources {
  page: ParsedPage;
  entities: Entity[];
  url: string | undefined;
  language: string | undefined;
  credits: () => Credits;
}

interface Dateline {
  iso: string;
  /** A page may be made long before anyone can read it, so that day is known only to be left out. */
  kind: Kind | "created";
  /** Whether words or markup say what the date is of. */
  isLabelled: boolean;
  /** The names of its element, if they mark it as a date. */
  names: string;
  distance: number;
}

const FIELDS = { published: ["datePublished", "datePosted"], modified: ["dateModified"] };
/** Tested against a meta tag's name without its prefix and punctuation, best first. */
const META_NAMES = {
  published: [
    /^(?:published(?:time|at|date|on)?|datepublished|(?:original|first)?publi(?:cation|sh|shed)(?:date|time)|pub(?:date|time)|dateposted)$/,
    /^(?:(?:date)?issued|onlinedate|releasedate|displaydate)$/,
    /^date$/,
  ],
  modified: [/^(?:(?:date|last)?(?:modified|updated)(?:time|date|at|on)?|lastmod|revised|revisiondate)$/],
};
const META_PREFIX =
  /^(?:(?:og|article|dc|dcterms|citation|parsely|sailthru|bt|cxenseparse|recs|prism|page|content)[-:._])+/;
const LABELS = {
  modified:
    /updat|modifi|edited|revis|aktualis|geändert|änderung|bearbeitet|\bstand\b|mise? à jour|actualiza|atualiza|aggiorna|bijgewerkt|aktualiz|обновл|измен|ενημέρωση|更新|수정/i,
  published:
    /publi[sceéz]|posted|\basked|written|veröffentlich|erschienen|geschrieben|verfasst|gepostet|eingestellt|(?:artikel|beitrag|meldung|mitteilung) vom|pubblicat|geplaatst|opublikowan|dodan|опублик|δημοσ[ιί]ε|发布|發布|发表|公開|投稿|입력/i,
  created:
    /\bcreat(?:ed|ion|[ao])\b|erstell|angelegt|créé|création|cread[ao]|creación|criad[ao]|aangemaakt|utworz|создан|创建|創建|作成日/i,
};
const NAMES = {
  published: /publish|pubdat|entry-date|post-?date|posted/i,
  created: /creat(?:ed|ion|e[-_]?(?:date|time))/i,
  modified: /updated|modified/i,
};

const OTHER_DATE =
  /event|members|last.?(?:post|repl|activ|visit)|latest|expir|deadline|deliver|joined|regist|birth|born|start|\bends?\b|until|since|valid|termin|beginn|\b(?:bis|ab|seit|frist)\b|heute|today|current|retrieved|accessed|abgerufen|сегодня|dzisiaj|imieniny|今天/i;
const IN_ADDRESS = /[/_-]((?:19|20)\d\d)([/-]?)([01]\d)\2([0-3]\d)(?:[/_.-]|$)/;
const LABEL_CHARS = 36;
/** A line with more words than this besides its dates is a sentence. */
const MAX_OTHER_CHARS = 90;
/** How far from the headline a date may stand. A standfirst and a caption often come between. */
const PLAIN_REACH = 400;
const MARKED_REACH = 1000;
const LIST_REACH = 60;
const MIN_LIST_DATES = 4;
const FIRST_WEB_YEAR = "1991";

/** What the page declares comes first, then its dateline, then its address. A wrong date is worse than none. */
export function datesOf(sources: Sources): Partial<Record<Kind, string>> {
  let lines: Dateline[] | undefined;
  const written = (kind: Kind): string | undefined => {
    lines ??= datelinesOf(sources.credits(), sources.language);
    return chooseDateline(lines.filter((line) => line.kind === kind));
  };
  const published = declared("published", sources) ?? agreed(written("published"), inAddress(sources));
  const modified = declared("modified", sources) ?? written("modified");
  const isInOrder = !published || !modified || published.slice(0, 10) <= modified.slice(0, 10);
  return { published, modified: isInOrder ? modified : undefined };
}

function declared(kind: Kind, { page, entities, language }: Sources): string | undefined {
  const own = ownEntities(entities);
  const tags = [...page.metaLists].map(([name, values]) => ({
    name: name.replace(META_PREFIX, "").replace(/[-:._]/g, ""),
    values,
    isHeader: name === "last-modified",
  }));
  const values = [
    ...FIELDS[kind].flatMap((field) => own.map((entity) => entity[field])),
    // `Last-Modified` is mostly the time of the request.
    ...META_NAMES[kind].flatMap((pattern) =>
      tags.filter(({ name, isHeader }) => !isHeader && pattern.test(name)).map((tag) => tag.values[0]),
    ),
  ];
  for (const value of values) {
    const iso =
      typeof value === "string" || typeof value === "number" ? toIsoDate(String(value), language) : undefined;
    if (iso) return iso;
  }
  return undefined;
}

function inAddress({ url, page }: Sources): string | undefined {
  for (const address of [url, page.relations.get("canonical"), page.meta.get("og:url")]) {
    if (typeof address !== "string") continue;
    const [, year, , month, day] = IN_ADDRESS.exec(address.split("?")[0] ?? "") ?? [];
    const iso = year && toIsoDate(`${year}-${month}-${day}`);
    if (iso) return iso;
  }
  return undefined;
}

/** An address keeps the first date, where the dateline may show a later one. A day apart is a matter of time zones. */
function agreed(written: string | undefined, addressed: string | undefined): string | undefined {
  if (!written || !addressed) return written ?? addressed;
  return Math.abs(Date.parse(written.slice(0, 10)) - Date.parse(addressed)) <= 86_400_000
    ? written
    : addressed;
}

function chooseDateline(lines: Dateline[]): string | undefined {
  const marked = lines.filter(({ names, isLabelled }) => names || isLabelled);
  const near =
    nearHeadline(marked, PLAIN_REACH) ??
    nearHeadline(lines, PLAIN_REACH) ??
    nearHeadline(marked, MARKED_REACH);
  if (near) return near.iso;
  // Further off, as under the text, a date is believed only if it has no rival.
  const labelled = lines.filter(({ isLabelled }) => isLabelled);
  const rivals =
    labelled.length > 0
      ? labelled
      : marked.filter(
          ({ distance, names }) =>
            distance > 0 &&
            (distance === Number.POSITIVE_INFINITY || /time$|post|entry|article|news/i.test(names)),
        );
  return new Set(rivals.map(({ iso }) => iso.slice(0, 10))).size === 1 ? rivals[0]?.iso : undefined;
}

function datelinesOf(credits: Credits, language: string | undefined): Dateline[] {
  const lines = credits.dates
    .filter((credit) => !OTHER_DATE.test(credit.names) && !isOfAnother(credit, credits))
    .flatMap((credit) => readDateline(credit, language))
    .filter(({ iso }) => iso >= FIRST_WEB_YEAR);
  const lists = new Set(lines.filter((line) => isInList(line, lines)).map(({ names }) => names));
  const listed = new Set(lines.filter(({ names }) => lists.has(names)).map(({ iso }) => iso.slice(0, 10)));
  // The text of an element that is named as the day of making is also found as a plain line.
  const made = new Set(lines.filter(({ kind }) => kind === "created").map(({ iso }) => iso.slice(0, 10)));
  return lines
    .filter(({ iso, isLabelled }) => isLabelled || !made.has(iso.slice(0, 10)))
    .filter(({ iso, distance }) => Math.abs(distance) <= LIST_REACH || !listed.has(iso.slice(0, 10)));
}

/** A list of posts runs from new to old in short steps. A thread runs the other way, and its first date is its own. */
function isInList({ names, distance, iso }: Dateline, lines: Dateline[]): boolean {
  const alike = names ? lines.filter((line) => line.names === names) : [];
  const next = alike[0]?.distance === distance ? alike.find((line) => line.iso < iso) : undefined;
  return alike.length >= MIN_LIST_DATES && next !== undefined && !(next.distance - distance > MARKED_REACH);
}

/** The first kind whose pattern fits. */
const kindIn = (text: string, patterns: Record<Dateline["kind"], RegExp>): Dateline["kind"] | undefined =>
  (Object.keys(patterns) as Dateline["kind"][]).find((kind) => patterns[kind].test(text));

function readDateline(
  { element, text, names, distance, lead }: Credit,
  language: string | undefined,
): Dateline[] {
  const { datetime, content, title } = element.attributes;
  const isMarked = names !== "";
  const stamp = isMarked ? toIsoDate(datetime ?? content ?? title, language) : undefined;
  const dates = stamp
    ? [{ iso: stamp, start: text.search(/\d|$/), end: text.length }]
    : datesIn(text, language);
  const otherChars = dates.reduce((rest, { start, end }) => rest - (end - start), text.length);
  const isProse =
    otherChars > MAX_OTHER_CHARS || (otherChars > LABEL_CHARS && /\p{Ll}{3}[.!?]$|。/u.test(text));
  const isInTitle =
    otherChars > LABEL_CHARS / 2 && closest(element, 2, (outer) => /^(?:a|h[1-3])$/.test(outer.tag));
  if (isProse || (!isMarked && isInTitle)) return [];
  return dates.flatMap(({ iso, start }, at) => {
    const label = ((at === 0 ? lead : "") + text.slice(dates[at - 1]?.end ?? 0, start)).slice(-LABEL_CHARS);
    const said = kindIn(label, LABELS);
    const named = kindIn(names, NAMES);
    if (!said && (OTHER_DATE.test(label) || at > 0)) return [];
    return { iso, kind: said ?? named ?? "published", isLabelled: Boolean(said ?? named), names, distance };
  });
}
