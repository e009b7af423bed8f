// Five real hosts, each set up by `setup`, and between the built server and a scripted model, with no network but loopback.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { longReads, PICTURE, SHORT_LINES } from "../../fixtures/pages/long-reads.js";
import { SAMPLE_QUERY } from "../../fixtures/queries.js";
import { mustRun, node24 } from "../support/programs.js";
import { ROOT } from "../support/server.js";
import { REAL_HOSTS } from "./hosts/hosts.js";
import { installHosts } from "./hosts/install.js";

const read = (picks, rest = {}) => ({ name: "delve_sources", arguments: { picks, ...rest } });
const CALLS = {
  "a search": { name: "search", arguments: { query: SAMPLE_QUERY } },
  "one long page": read(longReads("a", 1)),
  "three long pages": read(longReads("b", 3)),
  "seven long pages": read(longReads("c", 7)),
  "a picture": read([PICTURE]),
  "three pages with the largest max_chars": read(longReads("d", 3), { max_chars: 20_000 }),
  "thousands of short lines": read([SHORT_LINES], { max_chars: 20_000 }),
  "a search with passages": { name: "search", arguments: { query: SAMPLE_QUERY, read_top: 5 } },
};
// Root needs no user namespace, and some containers allow none.
const AS_ROOT = process.getuid() === 0 ? [] : ["--map-root-user"];
const ONLY_LOOPBACK = [...AS_ROOT, "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

let modules: string;
beforeAll(async () => {
  modules = await installHosts();
});

describe.each(Object.keys(REAL_HOSTS))("%s", (host) => {
  const home = mkdtempSync(join(tmpdir(), "delve-host-"));
  let report: { sent; received };

  beforeAll(async () => {
    const drive = [join(await node24(), "node"), "--import", "tsx", "e2e/system/hosts/drive.ts"];
    const args = [host, modules, home, JSON.stringify(Object.values(CALLS))];
    await mustRun("unshare", [...ONLY_LOOPBACK, ...drive, ...args], { cwd: ROOT });
    report = JSON.parse(readFileSync(join(home, "report.json"), "utf8"));
  }, 180_000);
  afterAll(() => rmSync(home, { recursive: true, force: true }));

  test.each(Object.entries(CALLS).map(([name, call], at) => [name, call, at]))(
    "%s reaches the model whole and once",
    (_name, { arguments: { picks = [] } }, at) => {
      const { content, isError } = report.sent[at];
      const { text, pictures } = report.received[at];
      expect(isError).toBeUndefined();
      expect(text.split(content[0].text)).toHaveLength(2);
      expect(pictures).toBe(picks[0] === PICTURE && host !== "Cline" ? 1 : 0);

      // Whole is not enough: each page must be there, with text and the way to read on.
      const logs = picks.filter((url) => url.includes("/log/")).map((url) => url.replace(/.*\//, ""));
      for (const log of logs) expect(text.split(`paragraph ${log}.0,`)).toHaveLength(2);
      expect(text.match(/pass next_offset \d+/g) ?? []).toHaveLength(
        picks.filter((url) => url !== PICTURE).length,
      );
      if (picks.length === 0) expect(text.match(/^1\. /gm)).toHaveLength(1);
    },
  );
});
