import { parseEnv } from "node:util";
import { bodyText } from "../net/body-text.js";
import { readBytes } from "./local-files.js";

/** The file's settings, under those of the environment. */
export async function withEnvFile(path: string): Promise<Record<string, string | undefined>> {
  const fromFile = parseEnv(bodyText({ body: await readBytes(path) }));
  // An empty value is unset, so it must not hide the file's.
  const fromEnvironment = Object.entries(process.env).filter(([, value]) => value?.trim());
  return { ...fromFile, ...Object.fromEntries(fromEnvironment) };
}
