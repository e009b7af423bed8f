// `npm run demo`: the picker in a small host page, on sample data or, with --live, on the real sources.
import { startLiveDemo, startSampleDemo } from "./host/start.js";

const flags = process.argv.slice(2);
if (flags.some((flag) => flag !== "--live")) {
  console.error("Usage: npm run demo [-- --live]");
  process.exit(2);
}

const live = flags.includes("--live");
const demo = await (live ? startLiveDemo() : startSampleDemo());
console.log(
  `The picker is at ${demo.url}, on ${live ? "the real sources" : "sample data"}. Ctrl+C stops it.`,
);
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, demo.close);
