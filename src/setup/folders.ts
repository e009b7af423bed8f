// Where each system keeps a user's settings and data.
import { join } from "node:path";
import type { Machine } from "../config/machine.js";

export interface Folders {
  /** Where desktop apps keep their settings. */
  apps: string;
  /** `~/.config`, which some programs use on every system. */
  config: string;
  /** For what belongs to this machine, and does not roam. */
  data: string;
}

export function foldersOf({ platform, env, home }: Machine): Folders {
  const config = env.XDG_CONFIG_HOME || join(home, ".config");
  const library = join(home, "Library/Application Support");
  if (platform === "darwin") return { config, apps: library, data: library };
  if (platform !== "win32")
    return { config, apps: config, data: env.XDG_DATA_HOME || join(home, ".local/share") };
  return {
    config,
    apps: env.APPDATA || join(home, "AppData/Roaming"),
    data: env.LOCALAPPDATA || join(home, "AppData/Local"),
  };
}
