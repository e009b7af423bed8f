import type { ReadResourceResult, Resource } from "@modelcontextprotocol/server";
import { builtFile } from "../config/package.js";
import { isRecord } from "../contract/json-schema.js";
import { type Audiences, PICKER_ID, withAudiences } from "../text/picker-marks.js";

const URI = "ui://search-engine/picker.html";
const MIME_TYPE = "text/html;profile=mcp-app";
/** The empty lists tell the host that the picker needs no network. */
const META = { ui: { prefersBorder: true, csp: { connectDomains: [], resourceDomains: [] } } };

/** The capability by which a client says that it shows MCP Apps. */
export const APPS_EXTENSION = "io.modelcontextprotocol/ui";

/** Links a tool to the picker. Hosts built on the first Apps SDKs know only the flat key. */
export const PICKER_LINK = { ui: { resourceUri: URI }, "ui/resourceUri": URI };

export const PICKER_RESOURCE: Resource = {
  uri: URI,
  name: "picker_view",
  title: "Delve picker",
  description: "Choose search results and read them.",
  mimeType: MIME_TYPE,
  _meta: META,
};

/** The arguments of a call that the picker made for itself, or nothing for a model's call. */
export function pickersArguments({
  id,
  ...args
}: Record<string, unknown> = {}): Record<string, unknown> | undefined {
  const marks = [id, ...[args.picks].flat().map((pick) => isRecord(pick) && pick.id)];
  return marks.includes(PICKER_ID) ? args : undefined;
}

export async function readPicker(audiences: Audiences): Promise<ReadResourceResult> {
  // Nothing else needs this module at the start.
  const { readFile } = await import("node:fs/promises");
  const text = withAudiences(await readFile(builtFile("picker.html"), "utf8"), audiences);
  return { contents: [{ uri: URI, mimeType: MIME_TYPE, text, _meta: META }] };
}
