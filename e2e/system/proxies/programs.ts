import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";
import { onTestFinished } from "vitest";
import { listen } from "../../../fixtures/network.js";
import { freePort, startProgram } from "../../support/programs.js";
import type { Identity } from "./certificates.js";

/** The proxies connect from this address, so a site can tell their requests from direct ones. */
export const PROXY_EXIT = "127.0.0.2";

export interface ProxyOptions {
  password?: string;
  /** Names that only the proxy can resolve, all to loopback. */
  names?: string[];
}

/** A folder that is removed when the test ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "delve-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function scratchFile(lines: string[]): string {
  const file = join(scratchFolder(), "file");
  writeFileSync(file, `${lines.join("\n")}\n`);
  return file;
}

async function startProxy(
  command: string,
  args: string[],
  port: number,
  names: string[] = [],
): Promise<number> {
  const hosts = scratchFile(["localhost", ...names].map((name) => `127.0.0.1 ${name}`));
  // Debian's libnss-wrapper gives one program a hosts file of its own.
  const env = { PATH: process.env.PATH, LD_PRELOAD: "libnss_wrapper.so", NSS_WRAPPER_HOSTS: hosts };
  const program = await startProgram(command, args, { env, ready: port });
  onTestFinished(async () => {
    await program.stop("SIGKILL");
  });
  return port;
}

/** Runs until the test ends, and gives its port. The user is `me`. */
export async function startMicrosocks({ password, names }: ProxyOptions = {}): Promise<number> {
  const port = await freePort();
  const login = password ? ["-u", "me", "-P", password] : [];
  return startProxy(
    "microsocks",
    ["-i", "127.0.0.1", "-p", `${port}`, "-b", PROXY_EXIT, ...login],
    port,
    names,
  );
}

/** Runs until the test ends, and gives its port. The user is `me`. */
export async function startTinyproxy(
  { password, names }: ProxyOptions = {},
  settings: string[] = [],
): Promise<number> {
  const port = await freePort();
  const login = password ? [`BasicAuth me ${password}`] : [];
  const file = scratchFile([`Port ${port}`, "Listen 127.0.0.1", `Bind ${PROXY_EXIT}`, ...login, ...settings]);
  return startProxy("tinyproxy", ["-d", "-c", file], port, names);
}

/** nginx with TLS, an offer of HTTP/2, and these directives, serving the files of `root`. It runs until the test ends. */
export async function startTlsNginx(identity: Identity, root: string, directives: string): Promise<number> {
  const port = await freePort();
  const [certificate, key] = [identity.cert, identity.key].map((pem) => scratchFile([String(pem)]));
  const file = scratchFile([
    "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;",
    ...["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`),
    `ssl_certificate ${certificate}; ssl_certificate_key ${key}; gzip on; gzip_types text/plain;`,
    `server { listen 127.0.0.1:${port} ssl http2; root ${root}; add_header x-protocol $server_protocol; ${directives} } }`,
  ]);
  const env = { PATH: `${process.env.PATH}${delimiter}/usr/sbin` };
  const nginx = await startProgram("nginx", ["-p", scratchFolder(), "-c", file, "-e", "stderr"], {
    env,
    ready: port,
  });
  onTestFinished(async () => {
    await nginx.stop("SIGKILL");
  });
  return port;
}

/** Puts TLS in front of a loopback port, as stunnel would, and gives the new port. */
export async function startTlsFront(identity: Identity, port: number): Promise<number> {
  const front = createServer(identity, (socket) =>
    pipeline(socket, connect(port, "127.0.0.1"), socket, () => {}),
  );
  return (await listen(front)).port;
}
