import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { Duplex } from "node:stream";
import { Failure } from "../../contract/failure.js";
import { untilAborted, withDeadline } from "../../net/deadline.js";
import { browserArguments, browserEnvironment } from "./command-line.js";
import { createProfile, REMOVAL } from "./profile.js";
import { type Connection, connect } from "./protocol.js";

/** One process of a browser, with no network. It does not keep Delve running. */
export interface Browser {
  connection: Connection;
  /** As in `Chrome/140.0.7339.80`. */
  product: string;
  /** Aborts when the process ends. */
  ended: AbortSignal;
  /** Kills it and removes its profile. */
  stop(): Promise<void>;
}

type Pipe = Duplex & { unref(): void };

const START_LIMIT_MS = 20_000;
const MAX_COMPLAINT_CHARS = 16_000;

function startFailure(complaints: string): Failure {
  const lacksSandbox = /no usable sandbox|sandbox helper|failed to move to new namespace/i.test(complaints);
  return lacksSandbox
    ? new Failure("not_configured", "The browser of SEARCH_BROWSER cannot set up its sandbox here.", {
        nextStep: "Install its sandbox (Debian's chromium-sandbox), or allow user namespaces.",
      })
    : new Failure("not_configured", "The program of SEARCH_BROWSER did not start as a browser.", {
        nextStep: "Check that SEARCH_BROWSER names a working Chrome, Edge or Chromium.",
      });
}

export async function launch(program: string, signal: AbortSignal): Promise<Browser> {
  const profile = await createProfile().catch(() => {
    throw new Failure("not_configured", "The browser of SEARCH_BROWSER has nowhere to keep its profile.", {
      nextStep: "Point TMPDIR at a folder that Delve can write to.",
    });
  });
  const hasGroups = process.platform !== "win32";
  const child = spawn(program, browserArguments(profile, process.getuid?.()), {
    cwd: profile,
    env: browserEnvironment(profile, process.env),
    stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
    detached: hasGroups,
    windowsHide: true,
  });
  const [errors, commands, replies] = child.stdio.slice(2) as [Pipe, Pipe, Pipe];
  for (const handle of [child, errors, commands, replies]) handle.unref();
  let complaints = "";
  errors.on("data", (chunk) => {
    complaints = (complaints + chunk).slice(-MAX_COMPLAINT_CHARS);
  });

  function kill(): void {
    try {
      // The whole group, since a page's process may be too busy to notice that the browser is gone.
      if (child.pid) process.kill(hasGroups ? -child.pid : child.pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
  }
  function removeAtExit(): void {
    kill();
    rmSync(profile, REMOVAL);
  }
  process.once("exit", removeAtExit);

  const ending = new AbortController();
  const removed = new Promise((resolve) => child.once("exit", resolve).once("error", resolve)).then(
    async () => {
      ending.abort();
      kill();
      await rm(profile, REMOVAL).catch(() => {});
      process.off("exit", removeAtExit);
    },
  );
  function stop(): Promise<void> {
    child.ref();
    if (!ending.signal.aborted) kill();
    return removed;
  }

  const connection = connect(commands, replies);
  try {
    const { product } = await withDeadline("The browser", START_LIMIT_MS, signal, () =>
      untilAborted(connection.send("Browser.getVersion"), ending.signal),
    );
    return { connection, product, ended: ending.signal, stop };
  } catch {
    await stop();
    signal.throwIfAborted();
    throw startFailure(complaints);
  }
}
