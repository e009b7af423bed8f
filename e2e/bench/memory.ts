// A day's use in small: one stdio server reads 800 real pages, one after another, and then rests.
// Options: --pages N, --rest SECONDS, and --node PATH for another Node than 24.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { parseArgs } from "node:util";
import { node24 } from "../support/programs.js";
import { CLI } from "../support/server.js";
import { loadPages } from "./extraction/pages.js";
import { startBackend } from "./footprint/backend.js";
import { openSession } from "./footprint/session.js";

const { values: options } = parseArgs({
  options: {
    pages: { type: "string", default: "800" },
    rest: { type: "string", default: "60" },
    node: { type: "string" },
  },
});

const pages = [...loadPages("tune"), ...loadPages("more")].slice(0, Number(options.pages));
const backend = await startBackend(pages.map(({ html }) => html));
const node = options.node ?? join(await node24(), "node");
const session = await openSession(node, CLI, { SEARCH_ALLOW_PRIVATE: "127.0.0.1" });

/** Linux keeps the true peak, which sampling would miss. */
function megabytes(field: "VmRSS" | "VmHWM"): number {
  const status = readFileSync(`/proc/${session.pid}/status`, "utf8");
  return Math.round(Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]) / 1024);
}

const rows: [string, number][] = [["At the start", megabytes("VmRSS")]];
let read = 0;
for (const number of pages.keys()) {
  const picks = [`${backend.origin}/page/${number}`];
  read += await session.call("delve_sources", { picks }).then(
    () => 1,
    () => 0,
  );
  if ((number + 1) % (pages.length / 4) === 0) rows.push([`After ${number + 1} pages`, megabytes("VmRSS")]);
}
rows.push(["Peak", megabytes("VmHWM")]);
await pause(Number(options.rest) * 1000);
rows.push([`After ${options.rest} s of rest`, megabytes("VmRSS")]);
await session.close();
backend.close();

console.log(`${read} of ${pages.length} pages were read.\n\n| Resident memory | MB |\n| --- | --- |`);
for (const row of rows) console.log(`| ${row.join(" | ")} |`);
