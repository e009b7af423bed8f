import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./programs.js";

/** What a process, its threads and its children asked of the kernel, whether or not it was granted. */
export interface Evidence {
  /** Every address that was connected or sent to, by TCP, UDP or a Unix socket, once each. */
  peers: string[];
  /** Files that only a name lookup reads. They show a lookup even when a cache or the hosts file answers it. */
  resolverFiles: string[];
  /** Calls that create, change or remove a file. */
  writes: string[];
}

const RESOLVER_FILE = /"(\/etc\/(?:hosts|host\.conf|gai\.conf))"/g;
const PEER = /sa_family=AF_(?:INET6?, sin6?_port=htons\((\d+)\)[^"]*|UNIX, sun_path=@?)"([^"]*)"/g;
const WRITE =
  /O_WRONLY|O_RDWR|O_CREAT|\b(creat|mkdir|mknod|rename|link|symlink|unlink|rmdir|truncate)(at2?)?\(/;

/** Runs Node under strace. `evidence` is read once the process has ended. */
export function witnessed(args: string[]): { command: string; args: string[]; evidence(): Evidence } {
  const file = join(scratchFolder(), "trace");
  const calls = "trace=%file,connect,sendto,sendmsg,sendmmsg";
  return {
    command: "strace",
    args: ["--follow-forks", "--seccomp-bpf", "-e", calls, "-o", file, process.execPath, ...args],
    evidence() {
      const trace = readFileSync(file, "utf8");
      const peers = [...trace.matchAll(PEER)].map(([, port, address]) =>
        port ? `${address}:${port}` : `${address}`,
      );
      return {
        peers: [...new Set(peers)],
        resolverFiles: [...trace.matchAll(RESOLVER_FILE)].map(([, path]) => `${path}`),
        writes: trace.split("\n").filter((line) => WRITE.test(line) && !line.includes('"/dev/null"')),
      };
    },
  };
}
