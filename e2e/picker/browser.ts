import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type LaunchOptions } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** `CHROMIUM_PATH`, then Playwright's own browser, then one on the PATH. */
export function findBrowser(): string | undefined {
  const chosen = process.env.CHROMIUM_PATH?.trim();
  if (chosen && !isProgram(chosen)) throw new Error(`CHROMIUM_PATH is ${chosen}, which is not a program.`);
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const onPath = folders.flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return chosen || [chromium.executablePath(), ...onPath].find(isProgram);
}

/**
 * With a frame in a process of its own, Chromium routes a click by where the frame was last drawn. A click just after
 * the host has resized the picker then goes to the host's page, and Playwright takes it for done. The frame's sandbox
 * and CSP hold in one process too.
 */
export const launchOptions = (): LaunchOptions => ({
  executablePath: findBrowser(),
  args: ["--disable-site-isolation-trials"],
});
