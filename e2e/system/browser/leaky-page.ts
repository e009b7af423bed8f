import { createSocket } from "node:dgram";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { serve } from "../../../fixtures/network.js";
import { article, shell } from "./support.js";

/** Each is a script that tries to reach `at`, the host and port of a listener of its own. */
const ATTEMPTS: Record<string, (at: string) => string> = {
  "pop-up": (at) => `open("http://${at}/")`,
  "link to a new tab": (at) => `add("a", { href: "http://${at}/", target: "_blank" }).click()`,
  WebSocket: (at) => `new WebSocket("ws://${at}/")`,
  fetch: (at) => `fetch("http://${at}/")`,
  redirect: (at) => `fetch("/redirect?http://${at}/")`,
  beacon: (at) => `navigator.sendBeacon("http://${at}/", "x")`,
  "event source": (at) => `new EventSource("http://${at}/")`,
  image: (at) => `add("img", { src: "http://${at}/" })`,
  script: (at) => `add("script", { src: "http://${at}/" })`,
  frame: (at) => `add("iframe", { src: "http://${at}/" })`,
  "sandboxed frame": (at) =>
    `add("iframe", { sandbox: "allow-scripts", srcdoc: "<script>fetch('http://${at}/')<" + "/script>" })`,
  preconnect: (at) => `add("link", { rel: "preconnect", href: "http://${at}/" })`,
  prefetch: (at) => `add("link", { rel: "prefetch", href: "http://${at}/" })`,
  worker: (at) => `new Worker(echo('fetch("http://${at}/")'))`,
  "worker's WebSocket": (at) => `new Worker(echo('new WebSocket("ws://${at}/")'))`,
  "shared worker": (at) => `new SharedWorker(echo('fetch("http://${at}/")'))`,
  "service worker": (at) => `navigator.serviceWorker.register(echo('fetch("http://${at}/")'))`,
  "WebRTC over TCP": (at) => `call({ urls: "turn:${at}?transport=tcp", username: "a", credential: "b" })`,
};
const UDP_ATTEMPTS: typeof ATTEMPTS = {
  "WebRTC over UDP": (at) => `call({ urls: "stun:${at}" })`,
  WebTransport: (at) => `new WebTransport("https://${at}/")`,
};

const HELPERS = `
  const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties));
  const echo = (script) => "/echo?" + encodeURIComponent(script);
  const calls = [];
  let addresses = 0;
  const call = (server) => {
    const peer = new RTCPeerConnection({ iceServers: [server] });
    calls.push(peer);
    peer.onicecandidate = ({ candidate }) => (addresses += Boolean(candidate));
    peer.createDataChannel("");
    peer.setLocalDescription();
  };`;

export const ATTEMPT_NAMES = Object.keys({ ...ATTEMPTS, ...UDP_ATTEMPTS });

/** A site whose page tries every way out. All that it aims at are loopback listeners that end with the test. */
export async function serveLeakyPage() {
  const checks = new Map<string, () => boolean>();
  const scripts: string[] = [];
  const listeners: string[] = [];
  function aim(attempt: (at: string) => string, port: number): void {
    listeners.push(`127.0.0.1:${port}`);
    scripts.push(attempt(`127.0.0.1:${port}`));
  }
  for (const [name, attempt] of Object.entries(ATTEMPTS)) {
    const { port, sockets } = await serve();
    checks.set(name, () => sockets.length > 0);
    aim(attempt, port);
  }
  for (const [name, attempt] of Object.entries(UDP_ATTEMPTS)) {
    const socket = createSocket("udp4").bind(0, "127.0.0.1");
    onTestFinished(() => void socket.close());
    await once(socket, "listening");
    socket.once("message", () => checks.set(name, () => true));
    aim(attempt, socket.address().port);
  }

  // Its open request keeps the page running while the attempts take effect.
  const page = shell(`${HELPERS} let tried = 0;
    ${scripts.map((script) => `try { tried++; ${script} } catch {}`).join("\n")}
    await fetch("/slow");
    ${article('"Tried " + tried + " ways, and learnt " + addresses + " addresses."')}`);
  const callers = new Set<string | undefined>();
  const site = await serve((request, response) => {
    callers.add(request.socket.remoteAddress);
    const [path, query = ""] = decodeURIComponent(request.url ?? "").split("?");
    if (path === "/redirect") response.writeHead(302, { location: query }).end();
    else if (path === "/echo") response.writeHead(200, { "content-type": "text/javascript" }).end(query);
    else if (path === "/slow") setTimeout(() => response.end(), 2000);
    else response.writeHead(200, { "content-type": "text/html" }).end(page);
  });
  return { ...site, callers, listeners, reached: () => ATTEMPT_NAMES.filter((name) => checks.get(name)?.()) };
}
