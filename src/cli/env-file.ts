import { parse } from "dotenv";
import { badSetting, layered, spellingsOf } from "../config/settings.js";
import { SETTINGS_CONTRACT } from "../contract/generated/spec.js";
import { bodyText } from "../text/body-text.js";
import { readBytes } from "./local-files.js";

/** A setting that was meant but not understood must not pass as unset: it may be the proxy. */
function refuseMisspelled(text: string, parsed: Record<string, string>, path: string): void {
  // A name in a comment, or referred to as $NAME, sets nothing.
  const words = new Set(
    text
      .replace(/#.*|\$\{?\w+/g, "")
      .toUpperCase()
      .match(/\w+/g),
  );
  const missed = Object.keys(SETTINGS_CONTRACT).find(
    (name) => words.has(name) && !spellingsOf(name).some((spelling) => spelling in parsed),
  );
  if (missed) throw badSetting(missed, `must be written in ${path} as ${missed}=value, on a line of its own`);
}

/** A shell and Docker keep a # that no space comes before. dotenv cuts there, which would leave a short token. */
function refuseCutValues(text: string, path: string): void {
  const lines = text.matchAll(/^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*=(?![ \t]*["'`])[^#\r\n]*(?<![ \t])#/gm);
  for (const [, name = ""] of lines) {
    if (Object.hasOwn(SETTINGS_CONTRACT, name.toUpperCase())) {
      throw badSetting(name, `must have its value in quotes in ${path}, as it holds a #`);
    }
  }
}

/** The file's settings, under those of the environment. */
export async function withEnvFile(path: string): Promise<Record<string, string | undefined>> {
  const text = bodyText({ body: await readBytes(path) });
  // Node's own parseEnv loses the setting that follows a line of spaces.
  const fromFile = parse(text);
  refuseMisspelled(text, fromFile, path);
  refuseCutValues(text, path);
  // An empty value is unset, so it must not hide the file's.
  const fromEnvironment = Object.entries(process.env).filter(([, value]) => value?.trim());
  return layered(fromFile, Object.fromEntries(fromEnvironment));
}
