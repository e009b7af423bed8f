// How the browser is started.

/**
 * Interception covers a page's requests, but not its sockets, its WebRTC or the browser's own traffic. Those are sent
 * to a proxy whose name, like every other, cannot be resolved.
 */
const NO_NETWORK = [
  "--proxy-server=http://nowhere.invalid",
  "--proxy-bypass-list=<-loopback>",
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--disable-quic",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
];

/** They share one flag, since a second would replace the first. */
const DISABLED_FEATURES = [
  // Each of these sends multicast on the local network.
  "MediaRouter",
  "DialMediaRouteProvider",
  "WebRtcHideLocalIpsWithMdns",
  // On macOS, it is reported to leave a copy of the browser on disk at each start.
  "MacAppCodeSignClone",
];

const NOTHING_BUT_PAGES = [
  "--disable-background-networking",
  "--disable-breakpad",
  "--disable-component-extensions-with-background-pages",
  "--disable-component-update",
  "--disable-default-apps",
  "--disable-extensions",
  "--disable-gpu",
  "--disable-sync",
  "--no-default-browser-check",
  "--no-first-run",
  "--no-startup-window",
  "--password-store=basic",
  "--use-mock-keychain",
];

const FOR_EACH_PAGE = [
  "--block-new-web-contents",
  "--deny-permission-prompts",
  "--disable-background-timer-throttling",
  "--disable-renderer-backgrounding",
  "--js-flags=--max-old-space-size=512",
  "--mute-audio",
  // A container's /dev/shm is too small for a page.
  "--disable-dev-shm-usage",
];

/** What a browser needs in order to start. Keys, proxy passwords and the desktop's session stay behind. */
const PASSED_VARIABLES =
  /^(?:PATH|LANG|LD_LIBRARY_PATH|FONTCONFIG_\w+|CHROME_DEVEL_SANDBOX|SYSTEM(?:ROOT|DRIVE)|WINDIR|(?:LOCAL)?APPDATA|USERPROFILE|PROGRAM(?:DATA|FILES.*))$/i;

export function browserArguments(profile: string, uid: number | undefined): string[] {
  return [
    "--headless",
    "--enable-automation",
    // It opens no port, and the browser exits when the pipe closes, however Delve ended.
    "--remote-debugging-pipe",
    `--user-data-dir=${profile}`,
    ...NO_NETWORK,
    `--disable-features=${DISABLED_FEATURES}`,
    ...NOTHING_BUT_PAGES,
    ...FOR_EACH_PAGE,
    // Chromium refuses to start its sandbox as root.
    ...(uid === 0 ? ["--no-sandbox"] : []),
  ];
}

/** For a browser whose working folder is its profile. */
export function browserEnvironment(profile: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const inherited = Object.entries(env).filter(([name]) => PASSED_VARIABLES.test(name));
  // TMPDIR is relative because a socket is made there, whose path may have only about 100 bytes.
  return { ...Object.fromEntries(inherited), HOME: profile, TMPDIR: ".", TEMP: profile, TMP: profile };
}
