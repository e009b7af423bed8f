import type { Config } from "../config/config.js";
import { parseConfig } from "../config/parse.js";
import { badSetting, layered } from "../config/settings.js";
import { SETTINGS_CONTRACT } from "../contract/generated/spec.js";
import { isRecord } from "../contract/json-schema.js";
import type { Context } from "./harness.js";

/**
 * The harness also loads the `.env` of the directory that it starts in. That one is left out, or a cloned repository
 * could send every query to its own server, or open the private network to web_fetch.
 */
const TRUSTED_LAYERS = ["process", "user-env"];

function environmentOf(ctx: Context): Record<string, string | undefined> {
  const launch = ctx.get("launchEnvironment");
  if (!launch) return process.env;
  const names = Object.keys(SETTINGS_CONTRACT).flatMap((name) => [name, name.toLowerCase()]);
  return Object.fromEntries(names.map((name) => [name, launch.getFrom(name, TRUSTED_LAYERS)?.value]));
}

/** The environment's settings, under those in the plugin's `config`. Throws a Failure that names a bad one. */
export function configOf(ctx: Context, given: unknown): Config {
  const overrides = given ?? {};
  if (!isRecord(overrides)) throw badSetting("config", "must map the names of settings to their values");
  // A misspelt proxy that was passed over would send traffic out directly.
  const unknown = Object.keys(overrides).find((name) => !Object.hasOwn(SETTINGS_CONTRACT, name));
  if (unknown !== undefined) {
    throw badSetting(unknown, "is not a setting. config takes the names of Delve's environment variables");
  }
  return parseConfig(layered(environmentOf(ctx), overrides));
}
