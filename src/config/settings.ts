import { describeValues } from "../contract/describe.js";
import { Failure } from "../contract/failure.js";
import { SETTINGS_CONTRACT } from "../contract/generated/spec.js";
import type { Settings } from "../contract/generated/types.js";
import { settingsSchema } from "../contract/generated/zod.js";
import { type JsonSchema, keywordsOf } from "../contract/json-schema.js";

/** Settings as typed values or as the strings of an environment. Other names are ignored. */
export type SettingsInput =
  { [Name in keyof Settings]?: Settings[Name] | string } | Record<string, string | undefined>;

/** Other programs read these in lower case too. The first spelling wins, and curl reads only `http_proxy`. */
const SPELLINGS: Record<string, string[]> = {
  HTTP_PROXY: ["http_proxy", "HTTP_PROXY"],
  HTTPS_PROXY: ["HTTPS_PROXY", "https_proxy"],
  ALL_PROXY: ["ALL_PROXY", "all_proxy"],
  NO_PROXY: ["NO_PROXY", "no_proxy"],
};

export const spellingsOf = (name: string): string[] => SPELLINGS[name] ?? [name];

/** The settings of both, where one in `over` hides every spelling of the same in `under`. */
export function layered<Value>(
  under: Record<string, Value>,
  over: Record<string, Value>,
): Record<string, Value> {
  const hidden = Object.values(SPELLINGS)
    .filter((names) => names.some((name) => name in over))
    .flat();
  return { ...Object.fromEntries(Object.entries(under).filter(([name]) => !hidden.includes(name))), ...over };
}

/** Names in Delve's own style that are no setting: a slip, or another server's, such as SEARXNG_URL. */
export const isMisnamed = (name: string): boolean =>
  /^(?:SEARCH|SEARXNG)_/i.test(name) && !Object.hasOwn(SETTINGS_CONTRACT, name);

/** The value is never quoted: a secret may have been pasted into the wrong variable. */
export function badSetting(name: string, problem: string): Failure {
  return new Failure("invalid_input", `${name} ${problem}.`, {
    nextStep: "Correct the setting and start again.",
  });
}

export function badUrl(name: string, schemes: string[] = ["http", "https"]): Failure {
  const starts = schemes.map((scheme) => `${scheme}://`).join(" or ");
  return badSetting(name, `must be a URL that starts with ${starts}, with any password percent-encoded`);
}

/** `docker --env-file` and `set` on Windows keep the quotes that a shell would remove. */
const unquoted = (text: string): string =>
  text
    .trim()
    .replace(/^(["'])(.*)\1$/s, "$2")
    .trim();

function typed(value: unknown, schema: JsonSchema): unknown {
  if (Array.isArray(value) && schema.items) return typed(value.join(","), schema);
  if (typeof value !== "string") return value ?? undefined;
  const text = unquoted(value);
  if (text === "") return undefined;
  const { items, type } = schema;
  if (items) {
    const list = text.split(/[\s,]+/).flatMap((item) => typed(item, items) ?? []);
    return list.length > 0 ? list : undefined;
  }
  if (type === "integer" && /^\d+$/.test(text)) return Number(text);
  if (type === "boolean" && /^(true|yes|on|1)$/i.test(text)) return true;
  if (type === "boolean" && /^(false|no|off|0)$/i.test(text)) return false;
  return keywordsOf(schema) ? text.toLowerCase() : text;
}

/** Checks the settings against spec/settings.json and fills in its defaults. */
export function readSettings(input: SettingsInput): Settings {
  const given: Record<string, unknown> = input;
  const values = Object.entries(SETTINGS_CONTRACT).map(([name, schema]) => [
    name,
    spellingsOf(name)
      .map((spelling) => typed(given[spelling], schema))
      .find((value) => value !== undefined) ?? schema.default,
  ]);
  const parsed = settingsSchema.safeParse(Object.fromEntries(values));
  if (parsed.success) return parsed.data;
  const name = String(parsed.error.issues[0]?.path[0]);
  const schema = SETTINGS_CONTRACT[name] ?? {};
  throw schema.format === "uri" ? badUrl(name) : badSetting(name, `must be ${describeValues(schema)}`);
}
