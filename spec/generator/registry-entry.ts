import manifest from "../../package.json" with { type: "json" };
import type { JsonSchema } from "../../src/contract/json-schema.js";
import type { Spec } from "./load.js";

/** The settings of the stdio server: all but those of `serve`. */
export const desktopSettings = ({ settings }: Spec): [string, JsonSchema][] =>
  Object.entries(settings.properties ?? {}).filter(
    ([, { description }]) => !description?.startsWith("For `serve`"),
  );

/** server.json, for the MCP registry. */
export function registryEntry(spec: Spec): string {
  const environmentVariables = desktopSettings(spec).map(([name, setting]) => ({
    name,
    description: setting.description,
    choices: setting.enum,
    default: setting.default?.toString(),
    isSecret: setting.writeOnly,
  }));
  const { mcpName, name: identifier, version } = manifest;
  const entry = {
    $schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
    name: mcpName,
    title: "Delve",
    // The registry allows 100 characters.
    description: "Search many sources at once and read the pages you pick as Markdown, with no API key.",
    version,
    packages: [
      { registryType: "npm", identifier, version, transport: { type: "stdio" }, environmentVariables },
    ],
  };
  return JSON.stringify(entry, null, 2);
}
