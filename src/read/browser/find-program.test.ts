import { expect, test } from "vitest";
import { findProgram } from "./find-program.js";

const MACHINES = {
  linux: { env: { PATH: ".:bin::/home/me/bin:/usr/bin" }, home: "/home/me" },
  darwin: { env: {}, home: "/Users/me" },
  win32: {
    env: { PATH: "C:\\Tools", LOCALAPPDATA: "C:\\Users\\me\\AppData\\Local", PROGRAMFILES: "D:\\Programs" },
    home: "C:\\Users\\me",
  },
};
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

const find = (platform, setting, files) =>
  findProgram(setting, { platform, ...MACHINES[platform], canRun: (path) => files.includes(path) });

test.each([
  ["linux", "auto", "/usr/bin/google-chrome"],
  ["linux", "auto", "/usr/bin/microsoft-edge"],
  ["linux", "auto", "/home/me/bin/chromium"],
  ["linux", "auto", "/snap/bin/chromium"],
  ["linux", "brave", "/usr/bin/brave"],
  ["linux", "~/apps/chrome", "/home/me/apps/chrome"],
  ["darwin", "auto", MAC_CHROME],
  ["darwin", "auto", "/Users/me/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"],
  ["darwin", "auto", "/usr/local/bin/chromium"],
  ["darwin", "/Applications/Google Chrome.app/", MAC_CHROME],
  ["darwin", "/Applications/Google\\ Chrome.app", MAC_CHROME],
  ["darwin", `"${MAC_CHROME}"`, MAC_CHROME],
  ["win32", "auto", "C:\\Users\\me\\AppData\\Local\\Google\\Chrome\\Application\\chrome.exe"],
  ["win32", "auto", "D:\\Programs\\Chromium\\Application\\chrome.exe"],
  ["win32", "auto", "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe"],
  ["win32", '"E:\\My Apps\\chrome.exe"', "E:\\My Apps\\chrome.exe"],
  ["win32", "E:/apps/chrome.exe", "E:\\apps\\chrome.exe"],
  ["win32", "chrome", "C:\\Tools\\chrome.exe"],
])("on %s, %s finds %s", (platform, setting, program) => {
  expect(find(platform, setting, [program])).toBe(program);
});

test("Chrome comes before Edge, and Edge before Chromium", () => {
  const programs = ["/usr/bin/chromium", "/usr/bin/microsoft-edge", "/usr/bin/google-chrome"];
  expect([1, 2, 3].map((count) => find("linux", "auto", programs.slice(0, count)))).toEqual(programs);
});

test.each(Object.keys(MACHINES))("on %s, finding nothing names the setting", (platform) => {
  expect(() => find(platform, "auto", ["chromium", "bin/chromium"])).toThrow(
    /^SEARCH_BROWSER is auto, but no/,
  );
  expect(() => find(platform, "/opt/missing", ["/usr/bin/chromium"])).toThrow(
    /^SEARCH_BROWSER does not name/,
  );
});

test("a folder, or a file that cannot be run, is no program", () => {
  for (const path of [import.meta.dirname, import.meta.filename])
    expect(() => findProgram(path)).toThrow("SEARCH_BROWSER");
  expect(findProgram(process.execPath)).toBe(process.execPath);
});
