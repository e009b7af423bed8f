import { forgive } from "../../src/contract/forgive.js";
import type { SearchInput, TimeRange } from "../../src/contract/generated/types.js";
import type { JsonSchema } from "../../src/contract/json-schema.js";
import { shorten } from "../../src/text/clean.js";
import type { ToolArguments } from "../host/host.js";
import { KNOWN_SOURCES, sourceName } from "../parts/words.js";

const MAX_LABEL_QUERY_CHARS = 60;

/** What a search asks, whichever of its pages is fetched. Absent `sources` are the defaults, and none cannot be asked. */
export type Question = Omit<SearchInput, "sources" | "page" | "read_top"> & { sources?: string[] };

export const TIME_RANGES: Record<TimeRange | "", string> = {
  "": "Any time",
  day: "Past day",
  week: "Past week",
  month: "Past month",
  year: "Past year",
};

/** Arguments that narrow a search and have no field in the form. They carry on, so they are shown, and can be dropped. */
const LIMITS = {
  include_domains: "Only",
  exclude_domains: "Not",
  language: "Language:",
  max_results: "At most",
  max_per_source: "Per source:",
};

const TEXT: JsonSchema = { type: "string" };
const COUNT: JsonSchema = { type: "integer", minimum: 1, maximum: 100 };
/** As much of the tool's schema as `forgive` needs. All of the spec would not fit in the picker. */
const FIELDS: Record<Exclude<keyof SearchInput, "read_top">, JsonSchema> = {
  query: TEXT,
  likely_words: { items: TEXT },
  sources: { items: { enum: KNOWN_SOURCES } },
  time_range: { enum: Object.keys(TIME_RANGES) },
  include_domains: { items: TEXT },
  exclude_domains: { items: TEXT },
  language: TEXT,
  max_per_source: COUNT,
  max_results: COUNT,
  page: COUNT,
};

/** Reads the model's arguments as the server does, so that `hn` is Hacker News here too. */
export function readArguments(args: ToolArguments): { question: Question; page: number } {
  const { page, ...given } = forgive(args, { properties: FIELDS }) as Question & { page?: number };
  const { query, time_range, sources } = given;
  const question = {
    ...given,
    query: typeof query === "string" ? query : "",
    time_range: time_range && Object.hasOwn(TIME_RANGES, time_range) ? time_range : undefined,
    sources: sources?.length ? sources.map(String) : undefined,
  };
  return { question, page: Number(page) || 1 };
}

export const canBeAsked = ({ query, sources }: Question): boolean =>
  query.trim() !== "" && sources?.length !== 0;

/** The order of a list means nothing. */
export function isSameValue(one: unknown, other: unknown): boolean {
  const keyOf = (value: unknown): string => JSON.stringify(Array.isArray(value) ? value.toSorted() : value);
  return keyOf(one) === keyOf(other);
}

/** Whether a person would see no difference between them. */
export function isSameQuestion(one: Question, other: Question): boolean {
  const shown = ["time_range", "sources", ...Object.keys(LIMITS)] as Array<keyof Question>;
  return (
    one.query.trim() === other.query.trim() && shown.every((name) => isSameValue(one[name], other[name]))
  );
}

export function limitsOf(question: Question): Array<{ name: keyof typeof LIMITS; text: string }> {
  return (Object.keys(LIMITS) as Array<keyof typeof LIMITS>).flatMap((name) => {
    const values = [question[name] ?? []].flat();
    return values.length > 0 ? { name, text: `${LIMITS[name]} ${values.join(", ")}` } : [];
  });
}

/** Names a question so that it cannot be taken for `other`. Defaults and limits that both have go unsaid. */
export function labelOf(question: Question, other: Question): { query: string; details: string[] } {
  const { query, time_range, sources } = question;
  const [limits, otherLimits] = [question, other].map((one) =>
    limitsOf(one)
      .map(({ text }) => text)
      .join(" · "),
  );
  const details = [
    (time_range || other.time_range) && TIME_RANGES[time_range ?? ""],
    sources ? sources.map(sourceName).join(", ") : other.sources && "Default sources",
    limits !== otherLimits && (limits || "No limits"),
  ];
  return { query: shorten(query, MAX_LABEL_QUERY_CHARS), details: details.flatMap((detail) => detail || []) };
}
