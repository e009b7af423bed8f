import { expect, test } from "vitest";
import { browserArguments, browserEnvironment } from "./command-line.js";

test("only root goes without the sandbox", () => {
  const isSandboxed = (uid) => !browserArguments("/profile", uid).includes("--no-sandbox");
  expect([0, 1000, undefined].map(isSandboxed)).toEqual([false, true, true]);
});

test("the browser inherits no secret, proxy, flag or home", () => {
  const needed = { PATH: "/bin", SystemRoot: "C:\\Windows" };
  const rest = { GITHUB_TOKEN: "a", HTTPS_PROXY: "b", CHROMIUM_FLAGS: "c", HOME: "/home/me", DISPLAY: ":0" };
  expect(browserEnvironment("/profile", { ...needed, ...rest })).toEqual({
    ...needed,
    HOME: "/profile",
    TMPDIR: ".",
    TEMP: "/profile",
    TMP: "/profile",
  });
});

test("one flag disables every feature, the copy that macOS would keep among them", () => {
  const flags = browserArguments("/profile", 1000).filter((flag) => flag.startsWith("--disable-features="));
  expect(flags).toEqual([expect.stringMatching(/MediaRouter.*MacAppCodeSignClone/)]);
});
