import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../proxies/programs.js";

const ADDRESSED = /sin6?_port=htons\((\d+)\)[^"]*"([^"]*)"/;
const CONNECTED = /->\[?([\da-f.:]+?)\]?:(\d+)\]>/;

/**
 * Runs a program under strace. `contacted` gives each address that it or a child dialled by TCP or sent a datagram to.
 * Connecting a UDP socket sends nothing: Chromium does that with a public address, to learn whether it has a route.
 */
export function traced(command: string, args: string[]) {
  const file = join(scratchFolder(), "trace");
  const calls = "trace=connect,sendto,sendmsg,sendmmsg,write,writev";
  return {
    command: "strace",
    args: ["--follow-forks", "--seccomp-bpf", "-yy", "-e", calls, "-o", file, command, ...args],
    contacted(): string[] {
      const lines =
        readFileSync(file, "utf8").match(/(?:connect\(\d+<TCP|(?:send|write)\w*\(\d+<UDP).*/g) ?? [];
      const peers = lines.map((line) => {
        const [, port, address] = ADDRESSED.exec(line) ?? [];
        return port ? `${address}:${port}` : (CONNECTED.exec(line)?.slice(1).join(":") ?? line);
      });
      return [...new Set(peers)];
    },
  };
}
