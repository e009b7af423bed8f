import { expect, test } from "vitest";
import { serve } from "../../fixtures/network.js";
import { mustRun } from "../support/programs.js";
import { CLI, ROOT } from "../support/server.js";

/** Prints, as the process ends, what Delve changed in it. V8's tag is made from its flags. */
const WATCH = `data:text/javascript,${encodeURIComponent(`
  import { cachedDataVersionTag } from "node:v8";
  const tag = cachedDataVersionTag();
  process.on("exit", () => console.log(JSON.stringify({
    flags: cachedDataVersionTag() !== tag,
    loadedUndici: process.moduleLoadList.includes("NativeModule http2"),
  })));`)}`;

async function changesBy(...args: string[]) {
  const env = { SEARCH_ALLOW_PRIVATE: "127.0.0.1" };
  const output = await mustRun(process.execPath, ["--import", WATCH, ...args], { cwd: ROOT, env });
  return JSON.parse(String(output.trim().split("\n").at(-1)));
}

test("the command line sets V8's flags, and starts without undici", async () => {
  expect(await changesBy(CLI, "--help")).toEqual({ flags: true, loadedUndici: false });
});

test("the library and the plugin leave their host's flags and its fetch alone", async () => {
  const { origin, requests } = await serve();
  const script = `
    import assert from "node:assert";
    import { createClient } from "delve-search";
    import "./dist/dsh.js";
    const dispatcher = () => globalThis[Symbol.for("undici.globalDispatcher.1")];
    const before = dispatcher();
    await createClient().read("${origin}");
    assert.equal(dispatcher(), before);`;
  expect(await changesBy("--input-type=module", "--eval", script)).toEqual({
    flags: false,
    loadedUndici: true,
  });
  expect(requests).not.toEqual([]);
});

test("the command line's young heap keeps its size after a worker has started", async () => {
  const script = `
    import { once } from "node:events";
    import { getHeapSpaceStatistics } from "node:v8";
    import { Worker } from "node:worker_threads";
    import { setProcessFlags } from "./src/cli/process-flags.ts";
    const youngBytes = () => getHeapSpaceStatistics().find((each) => each.space_name === "new_space").space_size;
    const survivors = [];
    function churn(objects) {
      for (let at = 0; at < objects; at++) survivors[at % 200_000] = { at };
      return youngBytes();
    }
    setProcessFlags();
    await once(new Worker("", { eval: true, execArgv: [] }), "exit");
    const before = churn(100_000);
    churn(5_000_000);
    // Node 24 now and then overshoots for one collection. Growth lasts.
    const after = Math.min(...Array.from({ length: 5 }, () => churn(300_000)));
    console.log(after > before ? "grew" : "kept");`;
  const args = ["--import", "tsx", "--input-type=module", "--eval", script];
  expect((await mustRun(process.execPath, args, { cwd: ROOT })).trim()).toBe("kept");
});
