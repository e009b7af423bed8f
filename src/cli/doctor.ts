import type { DoctorReport } from "../contract/generated/types.js";
import { checkBrowser } from "../read/browser/check.js";
import { type Command, EXIT, JSON_FLAG } from "./command.js";
import { parseSources, recipientLines, SOURCES_FLAG } from "./sources.js";
import { type Line, print, printJson, withProgress } from "./terminal.js";

const STYLES = {
  ok: "green",
  empty: "yellow",
  degraded: "yellow",
  failed: "red",
  skipped: "dim",
  off: "dim",
} as const;
const WIDTHS = { source: 15, state: 10, latency: 10 };

function columns(source: string, state: string, latency: string): [string, string, string] {
  return [source.padEnd(WIDTHS.source), state.padEnd(WIDTHS.state), latency.padEnd(WIDTHS.latency)];
}

function checkLines({
  source,
  state,
  latency_ms,
  code,
  detail,
  fix,
}: DoctorReport["checks"][number]): Line[] {
  const [name, word, latency] = columns(source, state, latency_ms === undefined ? "" : `${latency_ms} ms`);
  const row: Line = [name, [STYLES[state], word], latency, code ? `${code}: ${detail}` : detail];
  return fix ? [row, [...columns("", "", ""), ["dim", `Fix: ${fix}`]]] : [row];
}

function browserLines({ browser }: DoctorReport): Line[] {
  if (!browser) return [];
  const { state, detail, fix } = browser;
  const row: Line = ["Browser: ", [STYLES[state], state], `. ${detail}`];
  return fix ? [row, [["dim", `Fix: ${fix}`]]] : [row];
}

export const doctorCommand: Command = {
  usage: "delve-search doctor [options] [source…]",
  summary:
    "Send one test query to each source of a default search, and print its state, its latency and the fix for\nanything wrong. Any other source, and a paid one, is asked only when it is named. With none named, the\nbrowser is tried too.",
  flags: { ...SOURCES_FLAG, ...JSON_FLAG },
  examples: ["delve-search doctor", "delve-search doctor searxng brave --json"],
  async run({ core, words, flags, signal }): Promise<number> {
    const sources = parseSources([...words, flags.sources].join(","));
    const searcher = await core.searcher();
    const report = await withProgress(signal, (call) => searcher.diagnose(sources, call));
    // Afterwards, so that starting a browser adds nothing to the sources' latency.
    if (!sources?.length) report.browser = await checkBrowser(core.config.browser, signal);
    if (flags.json) printJson(report);
    else {
      const heading = `${columns("SOURCE", "STATE", "LATENCY").join("")}DETAIL`;
      print(
        `Route: ${report.route}`,
        ...browserLines(report),
        "",
        ...recipientLines(report.recipients),
        "",
        [["bold", heading]],
        ...report.checks.flatMap(checkLines),
      );
    }
    const asked = report.checks.filter(({ state }) => state !== "skipped");
    const failed = asked.filter(({ state }) => state === "failed");
    if (failed.length === asked.length) return EXIT.failed;
    return failed.length > 0 || report.browser?.state === "failed" ? EXIT.partial : EXIT.ok;
  },
};
