import { readdirSync, readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import type { DelveSourcesOutput, Page } from "../../../src/contract/generated/types.js";
import { CLI, type Env } from "../../support/server.js";
import { scratchFolder } from "../proxies/programs.js";

export function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

/** The processes that name a path in this folder, which is a test's own. */
export const processesIn = (folder: string): number[] =>
  readdirSync("/proc")
    .map(Number)
    .filter((pid) => procFile(pid, "cmdline").includes(`${folder}/`));

/** The settings of a Delve that may use the browser, with one new folder as its home and for its temporary files. */
export function browserEnv(settings: Env): Env {
  const folder = scratchFolder();
  return { PATH: process.env.PATH ?? "", HOME: folder, TMPDIR: folder, SEARCH_BROWSER: "auto", ...settings };
}

/** The built server, until the test ends. */
export async function startDelve(
  settings: Env,
  { command, args } = { command: process.execPath, args: [CLI] },
) {
  const env = browserEnv(settings);
  const transport = new StdioClientTransport({ command, args, env });
  const client = new Client({ name: "browser-test", version: "1.0.0" });
  onTestFinished(() => client.close());
  await client.connect(transport);
  const pid = transport.pid as number;
  return {
    pid,
    folder: env.TMPDIR,
    close: () => client.close(),
    /** The main process of each browser. */
    browsers: () =>
      processesIn(env.TMPDIR).filter((each) => procFile(each, "status").includes(`PPid:\t${pid}\n`)),
    async read(...picks: string[]): Promise<Page[]> {
      const { structuredContent } = await client.callTool({ name: "delve_sources", arguments: { picks } });
      return (structuredContent as DelveSourcesOutput).pages;
    },
  };
}
