// Makes sure that the picker's tests have a browser, and installs one when there is none.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { findBrowser } from "./browser.js";

/** Playwright tries each mirror several times, so its usual 30 s would keep an offline machine for minutes. */
const CONNECT_TIMEOUT_MS = 4_000;
const INSTALL_TIMEOUT_MS = 600_000;

const HINT = `The picker's tests need Chromium, and it could not be installed. Do one of these:
  npx playwright install --with-deps chromium
  sudo apt-get install chromium
  set CHROMIUM_PATH to a Chrome or Chromium that you have`;

function run(command: string, args: string[], env: Record<string, string> = {}): void {
  spawnSync(command, args, {
    stdio: "inherit",
    timeout: INSTALL_TIMEOUT_MS,
    env: { ...process.env, ...env },
  });
}

function downloadWithPlaywright(): void {
  console.error("No browser was found. Downloading Playwright's Chromium.");
  const cli = createRequire(import.meta.url).resolve("@playwright/test/cli");
  const env = { PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT: String(CONNECT_TIMEOUT_MS) };
  run(process.execPath, [cli, "install", "--no-shell", "chromium"], env);
  // A bare container lacks the libraries that the download needs.
  if (findBrowser() && canUseApt()) run(process.execPath, [cli, "install-deps", "chromium"]);
}

function canUseApt(): boolean {
  return process.getuid?.() === 0 && existsSync("/etc/debian_version");
}

function installFromDebian(): void {
  console.error("Installing Debian's chromium.");
  const env = { DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update", "-qq"], env);
  run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium", "fonts-liberation"], env);
}

if (!findBrowser()) downloadWithPlaywright();
if (!findBrowser() && canUseApt()) installFromDebian();
if (!findBrowser()) {
  console.error(HINT);
  process.exitCode = 1;
}
