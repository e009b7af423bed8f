import type { Site } from "../../backends/site.js";
import { Failure } from "../../contract/failure.js";
import { NEXT_STEPS } from "../../contract/generated/spec.js";
import { blocks } from "../../extract/markup.js";
import type { WholePage } from "../reader.js";
import { noted } from "./noted.js";

/** One way to read a page. */
export interface Way extends Pick<Site, "label" | "reads" | "isFinal" | "lack"> {
  preface?: string;
  read(): Promise<WholePage>;
}

interface Miss {
  way: Way;
  failure: Failure;
}

const unusable = ({ way, failure }: Miss): string => `${way.label} could not be used (${failure.code})`;

function noteOn(miss: Miss, used: Way): string {
  const { code, nextStep } = miss.failure;
  const instead = used.reads === "page" ? "the web page" : used.label.replace(/^The/, "the");
  // The usual next step is for a page that failed. Any other says when, or with which setting, the rest can be had.
  const advice = nextStep === NEXT_STEPS[code] ? undefined : nextStep;
  return [`${unusable(miss)}, so ${instead} was read instead.`, miss.way.lack, advice]
    .filter(Boolean)
    .join(" ");
}

/** What the web page itself met says most, and the other ways are named after it. */
function failureOf(misses: Miss[]): Failure {
  const main = misses.reduce((main, miss) =>
    main.way.reads === "page" && miss.way.reads !== "page" ? main : miss,
  );
  const others = misses.filter((miss) => miss !== main && miss.way.reads !== "page");
  if (others.length === 0) return main.failure;
  const { code, message, nextStep, status } = main.failure;
  return new Failure(code, [message, ...others.map((miss) => `${unusable(miss)}.`)].join(" "), {
    nextStep,
    status,
  });
}

/** Reads the page in the first way that works, and says what a better way would have given. */
export async function firstThatWorks(
  ways: Way[],
  toFailure: (error: unknown) => Failure,
): Promise<WholePage> {
  const misses: Miss[] = [];
  for (const way of ways) {
    try {
      const page = await way.read();
      const [best] = misses;
      if (!best) return page;
      const markdown = blocks(best.way.preface, page.markdown);
      return noted({ ...page, markdown }, [noteOn(best, way)]);
    } catch (error) {
      const failure = toFailure(error);
      misses.push({ way, failure });
      if (way.isFinal?.(failure)) break;
    }
  }
  throw failureOf(misses);
}
