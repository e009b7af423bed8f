import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HttpResponse, http } from "msw";
import { expect, test, vi } from "vitest";
import { backendHandlers } from "../../fixtures/handlers.js";
import { type Env, ROOT, runCli, runProgram } from "../support/server.js";
import { browserEnv, processesIn, procFile, startDelve } from "./browser/delve.js";
import { APP, app, article, PROSE, useSites } from "./browser/support.js";
import { scratchFolder } from "./proxies/programs.js";

const [GOOD, ENDLESS, HELD, PLAIN] = ["good", "endless", "held", "plain"].map((name) => `${APP}/${name}`);

let release = (): void => {};
const { server, asked } = useSites([
  ...backendHandlers,
  app("/good", article()),
  app("/endless", 'await fetch("/begun"); for (;;);'),
  app("/held", `await fetch("/gate"); ${article()}`),
  http.get(
    `${APP}/gate`,
    () => new Promise<Response>((resolve) => (release = () => resolve(new Response()))),
  ),
  http.get(PLAIN, () => HttpResponse.html(`<p>${PROSE}</p>`)),
]);

const relayed = (settings: Env = {}): Env => ({ SEARCH_SANDBOX_URL: server().relayUrl, ...settings });
const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 100 });
const reached = (path: string, times = 1) => eventually(() => expect(asked(path)).toHaveLength(times));
const read = { content: expect.stringContaining(PROSE) };

test("the browser is off by default, and the failure names the setting", async () => {
  const delve = await startDelve(relayed({ SEARCH_BROWSER: "" }));
  const [page] = await delve.read(GOOD);
  expect(page).toMatchObject({
    error_code: "needs_javascript",
    next_step: expect.stringContaining("SEARCH_BROWSER"),
  });
  expect(readdirSync(delve.folder)).toEqual([]);
});

test("it starts on demand, is used again, and leaves nothing behind", async () => {
  const delve = await startDelve(relayed());
  expect(await delve.read(PLAIN)).toMatchObject([read]);
  expect(readdirSync(delve.folder)).toEqual([]);

  expect(await delve.read(GOOD)).toMatchObject([read]);
  const browsers = delve.browsers();
  expect(browsers).toHaveLength(1);
  expect(await delve.read(`${GOOD}?again`)).toMatchObject([read]);
  expect(delve.browsers()).toEqual(browsers);

  await delve.close();
  await eventually(() => expect(processesIn(delve.folder)).toEqual([]));
  expect(readdirSync(delve.folder)).toEqual([]);
});

test("an endless script fails only its own page, and its process is ended", async () => {
  const delve = await startDelve(relayed());
  const pages = await delve.read(ENDLESS, GOOD, `${GOOD}?waiting`, PLAIN);
  expect(pages).toMatchObject([
    { error: "The page did not finish in the browser within 12 s." },
    read,
    read,
    read,
  ]);
  await eventually(() => expect([delve.browsers().length, readdirSync(delve.folder).length]).toEqual([1, 1]));
});

test("a page that waited too long for a place is not blamed on its site", async () => {
  const delve = await startDelve(relayed());
  const stuck = delve.read(...[1, 2, 3, 4, 5, 6].map((number) => `${ENDLESS}?${number}`));
  await reached("/begun", 2);
  expect(delve.browsers()).toHaveLength(2);
  expect((await stuck).at(-1)).toMatchObject({
    error_code: "timeout",
    error: expect.stringContaining("not at fault"),
  });
});

test("a killed browser fails only its own page", async () => {
  const delve = await startDelve(relayed());
  const doomed = delve.read(ENDLESS);
  await reached("/begun");
  const [browser] = delve.browsers();
  const spared = delve.read(HELD);
  await reached("/gate");
  process.kill(browser, "SIGKILL");
  expect(await doomed).toMatchObject([{ error: "The browser stopped while it was rendering the page." }]);
  release();
  expect(await spared).toMatchObject([read]);

  for (const idle of delve.browsers()) process.kill(idle, "SIGKILL");
  await eventually(() => expect([...processesIn(delve.folder), ...readdirSync(delve.folder)]).toEqual([]));
  expect(await delve.read(GOOD)).toMatchObject([read]);
});

test.each(["SIGTERM", "SIGINT", "SIGHUP", "SIGKILL"] as const)(
  "a busy browser dies with Delve on %s",
  async (signal) => {
    const delve = await startDelve(relayed());
    delve.read(ENDLESS).catch(() => {});
    await reached("/begun");
    expect(processesIn(delve.folder).length).toBeGreaterThan(1);
    process.kill(delve.pid, signal);
    await eventually(() => expect([...processesIn(delve.folder), procFile(delve.pid, "stat")]).toEqual([""]));
    if (signal === "SIGKILL") {
      expect(readdirSync(delve.folder)).toHaveLength(1);
      await runCli(["read", PLAIN], browserEnv(relayed({ TMPDIR: delve.folder })));
    }
    expect(readdirSync(delve.folder)).toEqual([]);
  },
);

test("a program that never closes the library's client still ends, and leaves nothing behind", async () => {
  const env = browserEnv(relayed());
  const script = `import { createClient } from "delve-search";
    console.log((await createClient().read("${GOOD}")).pages[0].content);`;
  const { code, stdout } = await runProgram(process.execPath, ["--input-type=module", "--eval", script], {
    env,
    cwd: ROOT,
  });
  expect({ code, content: stdout }).toMatchObject({ code: 0, ...read });
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});

test("the program is given none of Delve's secrets, and one that is no browser is named as such", async () => {
  const folder = scratchFolder();
  const program = join(folder, "not a browser");
  writeFileSync(program, `#!/bin/sh\nenv > '${folder}/env'\n`, { mode: 0o755 });
  const delve = await startDelve(relayed({ SEARCH_BROWSER: program, GITHUB_TOKEN: "hush-token" }));
  expect(await delve.read(GOOD, PLAIN)).toMatchObject([
    { error: "The program of SEARCH_BROWSER did not start as a browser." },
    read,
  ]);
  const env = readFileSync(join(folder, "env"), "utf8");
  expect(env).toContain("PATH=");
  expect(env).not.toMatch(/hush|SEARCH_/);
  expect(readdirSync(delve.folder)).toEqual([]);
});

test.each([
  ["off", /^Browser: off\. Set SEARCH_BROWSER=auto/m],
  ["auto", /^Browser: ok\. \w+\/[\d.]+ at \/.+$/m],
  [
    "/no/such/chrome",
    /^Browser: failed\. SEARCH_BROWSER does not name a program.*\nFix: Set SEARCH_BROWSER/m,
  ],
])("doctor reports the browser when it is %s", async (setting, line) => {
  const env = browserEnv(relayed({ SEARCH_BROWSER: setting }));
  expect((await runCli(["doctor"], env)).stdout).toMatch(line);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});
