import project from "../../package.json" with { type: "json" };
import type { JsonSchema } from "../../src/contract/json-schema.js";
import type { Spec } from "./load.js";
import { desktopSettings } from "./registry-entry.js";

/** A field with no default would reach the server as its own placeholder. An empty one counts as unset. */
function field(
  name: string,
  { type, description = "", writeOnly, enum: choices, default: usual }: JsonSchema,
): object {
  const hint = choices
    ? ` One of ${choices.join(", ")}.`
    : type === "array"
      ? " Separate them with commas."
      : "";
  return {
    type: type === "boolean" ? "boolean" : "string",
    title: name,
    description: `${description.replaceAll("`", "")}${hint}`,
    required: false,
    sensitive: writeOnly ?? false,
    default: type === "boolean" ? usual : String(usual ?? ""),
  };
}

/** manifest.json of the .mcpb file, from which Claude Desktop makes its form of settings. */
export function bundleManifest(spec: Spec): string {
  const settings = desktopSettings(spec);
  const manifest = {
    manifest_version: "0.3",
    name: project.name,
    display_name: "Delve",
    version: project.version,
    description: project.description,
    author: { name: "The Delve project" },
    license: project.license,
    keywords: project.keywords,
    compatibility: { runtimes: { node: project.engines.node } },
    tools_generated: true,
    server: {
      type: "node",
      entry_point: "dist/cli.js",
      mcp_config: {
        command: "node",
        args: [`\${__dirname}/dist/cli.js`],
        env: Object.fromEntries(settings.map(([name]) => [name, `\${user_config.${name}}`])),
      },
    },
    user_config: Object.fromEntries(settings.map(([name, setting]) => [name, field(name, setting)])),
  };
  return JSON.stringify(manifest, null, 2);
}
