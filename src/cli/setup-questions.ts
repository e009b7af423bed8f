// What `setup` asks before it writes.
import { isDeepStrictEqual } from "node:util";
import { parseConfig } from "../config/parse.js";
import type { ClientFile } from "../setup/client-file.js";
import type { OwnCommand } from "../setup/command.js";
import type { Launch } from "../setup/entry.js";
import {
  COMPANIES,
  fromShell,
  hasAudience,
  masked,
  withoutCompanies,
  withSettings,
} from "../setup/settings.js";
import { usageError } from "./command.js";
import type { Questions } from "./questions.js";
import { remark } from "./terminal.js";

type Env = Launch["env"];

function searxngAt(address: string): Env | undefined {
  try {
    const env = { SEARXNG_SERVER_URL: address };
    return parseConfig(env).searxng && env;
  } catch {
    return undefined;
  }
}

async function askAudience(questions: Questions): Promise<Env> {
  remark(
    "",
    "Searches go to DuckDuckGo and a few open sources. DuckDuckGo sometimes refuses. Who may answer then?",
    "  1  Only Mwmbl, a small non-profit index",
    "  2  Also Keenable, Exa, Parallel and Tavily. They give better results, but these companies keep queries, or may",
    "  3  I have my own SearXNG. Send all searches there, and nowhere else",
  );
  const choice = await questions.ask(
    "Choose 1, 2 or 3 [1]:",
    (answer) => /^([123]?)\.?$/.exec(answer)?.[1],
    "Answer with one of the numbers.",
  );
  if (choice !== "3") return choice === "2" ? COMPANIES : {};
  const env = await questions.ask(
    "Its address:",
    searxngAt,
    "Give an address such as http://localhost:8080.",
  );
  if (!env) throw usageError("No address was given, so nothing was written.");
  return env;
}

async function askToCarry(env: Env, questions?: Questions): Promise<Env> {
  remark(
    "",
    "This shell has settings that your clients will not pass on to Delve:",
    ...Object.entries(env).map(([name, value]) => `  ${name}=${masked(value)}`),
  );
  const answer = await questions?.confirm("Write them into Delve's entry, with any password?");
  return answer === undefined ? withoutCompanies(env) : answer ? env : {};
}

/** The settings to offer to the entries. With no one to ask, the shell's are carried over and no company is let in. */
export async function chooseSettings(
  files: ClientFile[],
  own: OwnCommand,
  questions?: Questions,
): Promise<Env> {
  const shell = fromShell(process.env);
  const isLacking = files
    .map(({ earlier }) => own.inPlaceOf(earlier))
    .some((launch) => !isDeepStrictEqual(withSettings(launch, shell), launch));
  const carried = isLacking ? await askToCarry(shell, questions) : {};
  // An entry that already starts this Delve has had the question.
  const isSettled = files.every(
    ({ earlier }) =>
      earlier?.args.includes(own.script) || hasAudience(withSettings(own.inPlaceOf(earlier), carried)),
  );
  return { ...carried, ...(questions && !isSettled && (await askAudience(questions))) };
}
