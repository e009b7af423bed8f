import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sweepProfiles } from "./profile.js";

test("a sweep takes the profiles that are abandoned or stale, and nothing else", async () => {
  const folder = mkdtempSync(join(tmpdir(), "delve-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const ended = spawnSync(process.execPath, ["--version"]).pid;
  const [inUse, stale] = ["in_use", "stale_"].map((name) => `delve-browser-${process.pid}-${name}`);
  for (const name of [inUse, stale, `delve-browser-${ended}-orphan`, "delve-browser-notes"])
    mkdirSync(join(folder, name, "inside"), { recursive: true });
  for (const name of [stale, "delve-browser-notes"]) utimesSync(join(folder, name), 0, 0);
  symlinkSync(join(folder, "delve-browser-notes"), join(folder, `delve-browser-${ended}-linked`));

  await sweepProfiles(folder);
  expect(readdirSync(folder).sort()).toEqual([inUse, "delve-browser-notes"]);
  expect(readdirSync(join(folder, "delve-browser-notes"))).toEqual(["inside"]);
});
