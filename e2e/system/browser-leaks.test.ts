import { spawn } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../../fixtures/network.js";
import { CLI, type Env } from "../support/server.js";
import { processesIn, startDelve } from "./browser/delve.js";
import { ATTEMPT_NAMES, serveLeakyPage } from "./browser/leaky-page.js";
import { article, shell } from "./browser/support.js";
import { traced } from "./browser/trace.js";
import { PROXY_EXIT, scratchFolder, startMicrosocks, startTinyproxy } from "./proxies/programs.js";

const PATIENCE = { timeout: 60_000, interval: 200 };

const WAYS: Record<string, () => Promise<string | undefined>> = {
  directly: async () => undefined,
  "behind an http proxy": async () => `http://127.0.0.1:${await startTinyproxy()}`,
  "behind a socks5h proxy": async () => `socks5h://127.0.0.1:${await startMicrosocks()}`,
};

test.each(Object.entries(WAYS))(
  "%s, a page that tries every way out reaches no listener",
  async (_way, start) => {
    const site = await serveLeakyPage();
    const proxy = await start();
    const settings: Env = { SEARCH_ALLOW_PRIVATE: `127.0.0.1:${site.port}`, SEARCH_PROXY_URL: proxy ?? "" };
    const trace = traced(process.execPath, [CLI]);
    const delve = await startDelve(settings, trace);
    const [page] = await delve.read(site.origin);
    await delve.close();

    expect(page.error ?? page.content).toContain(
      `Tried ${ATTEMPT_NAMES.length} ways, and learnt 0 addresses.`,
    );
    expect(site.reached()).toEqual([]);
    // The site, too, hears only from Delve, and only along its route.
    expect(new Set(site.requests.map(({ headers }) => headers["user-agent"]?.split("/")[0]))).toEqual(
      new Set(["delve-search"]),
    );
    expect([...site.callers]).toEqual([proxy ? PROXY_EXIT : "127.0.0.1"]);
    expect(trace.contacted()).toEqual([new URL(proxy ?? site.origin).host]);
  },
);

/** An ordinary Chromium, except that it can resolve no name and reach nothing but 127.0.0.1. */
function openUnguarded(url: string, PATH = process.env.PATH) {
  const folder = scratchFolder();
  const flags = [
    "--headless",
    `--user-data-dir=${folder}/profile`,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    "--disable-popup-blocking",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-sync",
    "--no-first-run",
    "--disable-features=MediaRouter,DialMediaRouteProvider,WebRtcHideLocalIpsWithMdns,NetworkTimeServiceQuerying",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--allow-loopback-in-peer-connection",
  ];
  const { command, args, contacted } = traced("chromium", [...flags, url]);
  const { pid } = spawn(command, args, {
    env: { PATH, HOME: folder, TMPDIR: folder },
    stdio: "ignore",
    detached: true,
  });
  onTestFinished(async () => {
    process.kill(-(pid as number), "SIGKILL");
    await vi.waitFor(() => expect(processesIn(folder)).toEqual([]), PATIENCE);
  });
  return contacted;
}

test("the control: in an ordinary Chromium, the same page reaches every listener and nothing else", async () => {
  const site = await serveLeakyPage();
  const contacted = openUnguarded(site.origin);
  await vi.waitFor(() => expect(site.reached()).toEqual(ATTEMPT_NAMES), PATIENCE);
  await vi.waitFor(
    () => expect(contacted().sort()).toEqual([new URL(site.origin).host, ...site.listeners].sort()),
    PATIENCE,
  );
});

test("a page cannot open the mail program, as it can in an ordinary Chromium", async () => {
  const programs = scratchFolder();
  const opened = join(programs, "opened");
  for (const name of ["xdg-email", "xdg-open"])
    writeFileSync(join(programs, name), `#!/bin/sh\n: > '${opened}'\n`, { mode: 0o755 });
  const PATH = programs + delimiter + process.env.PATH;
  const page = shell(`${article()} location.href = "mailto:nobody@example.invalid";`);
  const site = await serve((_request, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(page),
  );

  const delve = await startDelve({ PATH, SEARCH_ALLOW_PRIVATE: `127.0.0.1:${site.port}` });
  expect((await delve.read(site.origin))[0].error).toBe("The page went on to something that is no web page.");
  expect(existsSync(opened)).toBe(false);
  openUnguarded(site.origin, PATH);
  await vi.waitFor(() => expect(existsSync(opened)).toBe(true), PATIENCE);
});
