import { Failure } from "../../contract/failure.js";
import { note, notesIf } from "../../notes/notes.js";
import { counted } from "../../text/clean.js";
import type { ExtractedDocument } from "../document.js";
import { blocks, byline, literal, nestHeadings } from "../markup.js";
import { type Api, nodeOf, openApi, parseApi } from "./api.js";
import { operationsOf } from "./operation.js";
import { code, factsOf, fieldsOf, item } from "./schema.js";

/** How much reading a document may cause, so that the time stays in step with its length. */
const budgetFor = (text: string): number => Math.min(100_000 + 20 * text.length, 60_000_000);

const section = (heading: string, parts: string[], gap = "\n"): string =>
  parts.length > 0 ? `## ${heading}\n\n${parts.join(gap)}` : "";

function serversOf(api: Api, url: string): string[] {
  const { servers, host, basePath, schemes } = api.root;
  const origin = host ? `${api.text(api.list(schemes)[0]) || "https"}://${api.text(host)}` : "";
  const given = host || basePath ? [{ url: origin + api.text(basePath) }] : api.list(servers);
  return given.map(nodeOf).map((server) => {
    const address = api.text(server.url);
    const isRelative = address.startsWith("/") && url.startsWith("http");
    const defaults = api
      .entries(server.variables)
      .map(([name, each]) => code(`${name}=${api.text(nodeOf(each).default)}`));
    return item(
      code(isRelative ? new URL(url).origin + address : address),
      defaults,
      api.text(server.description),
    );
  });
}

function schemesOf(api: Api): string[] {
  const { components, securityDefinitions } = api.root;
  return api.entries(nodeOf(components).securitySchemes ?? securityDefinitions).map(([name, value]) => {
    const scheme = api.resolve(value);
    const facts = [
      scheme,
      ...api.entries(scheme.flows).map(([flow, each]) => ({ flow, ...nodeOf(each) })),
    ].flatMap((each) =>
      api
        .entries(each)
        .flatMap(([key, fact]) =>
          key !== "description" && api.text(fact) ? `${literal(key)} ${code(api.text(fact))}` : [],
        ),
    );
    return item(code(name), facts, api.text(scheme.description));
  });
}

function schemasOf(api: Api): string[] {
  const { components, definitions } = api.root;
  return api
    .entries(nodeOf(components).schemas ?? definitions)
    .map(([name, schema]) =>
      blocks(
        `### ${literal(name)}`,
        factsOf(api, schema).join(", "),
        nestHeadings(api.text(nodeOf(schema).description), 3),
        fieldsOf(api, schema, false).join("\n"),
      ),
    );
}

function write(api: Api, url: string, follows: boolean): ExtractedDocument {
  const info = nodeOf(api.root.info);
  const title = api.text(info.title) || "API";
  const version = api.text(info.version);
  const operations = operationsOf(api, follows);
  const tags = api
    .list(api.root.tags)
    .map(nodeOf)
    .filter(({ description }) => description);
  const markdown = blocks(
    `# ${literal(title)}`,
    byline(version && `Version ${literal(version)}`, counted(operations.length, "operation")),
    nestHeadings(api.text(info.description), 1),
    section("Servers", serversOf(api, url)),
    section("Authentication", schemesOf(api)),
    section(
      "Tags",
      tags.map(({ name, description }) => item(code(api.text(name)), [], api.text(description))),
    ),
    operations.map(({ heading, markdown }) => blocks(`## ${literal(heading)}`, markdown)).join("\n\n"),
    section("Schemas", schemasOf(api), "\n\n"),
  );
  const { size } = api.unresolved;
  return {
    title,
    markdown,
    anchors: Object.fromEntries(operations.flatMap(({ ids, heading }) => ids.map((id) => [id, heading]))),
    notes: notesIf(note("openApiOmissions"), size > 0 && note("unfollowedReferences", size)),
  };
}

/** An OpenAPI 3 or Swagger 2 document, as a section for each operation. */
export function extractOpenApi(text: string, url: string): ExtractedDocument {
  const root = parseApi(text);
  if (!root) throw new Failure("unparseable", "This is not an OpenAPI document in valid JSON or YAML.");
  try {
    return write(openApi(root, budgetFor(text)), url, true);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    // Many operations share large schemas. Those are then only named, and written once.
    return write(openApi(root, budgetFor(text)), url, false);
  }
}
