// Loaded into the server under test, whose log then also says what it uses.
const SAMPLE_MS = 250;

setInterval(() => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const usage = {
    event: "usage",
    rssMb: process.memoryUsage.rss() / 1e6,
    peakMb: (maxRSS * 1024) / 1e6,
    cpuMs: (userCPUTime + systemCPUTime) / 1000,
  };
  process.stderr.write(`${JSON.stringify(usage)}\n`);
}, SAMPLE_MS).unref();
