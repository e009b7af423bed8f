import { oneLine } from "../../text/clean.js";
import { blocks, byline, literal, nestHeadings } from "../markup.js";
import { type Api, type Node, nodeOf } from "./api.js";
import { code, factsOf, fieldsOf, item } from "./schema.js";

const METHOD = /^(?:get|put|post|delete|options|head|patch|trace|query)$/;

export interface Operation {
  heading: string;
  /** The fragments by which Swagger UI and Redoc link to it. */
  ids: string[];
  markdown: string;
}

const titled = (title: string, items: string[]): string =>
  items.length > 0 ? `**${title}**\n\n${items.join("\n")}` : "";

/** The schema of a body and its media types. Swagger 2 has the schema itself, where OpenAPI 3 has one for each type. */
function bodiesOf(api: Api, holder: Node): { schema: unknown; types: string[] }[] {
  if (holder.schema) return [{ schema: holder.schema, types: [] }];
  const bodies = new Map<unknown, { schema: unknown; types: string[] }>();
  for (const [type, media] of api.entries(holder.content)) {
    const { schema } = nodeOf(media);
    const key = nodeOf(schema).$ref ?? schema;
    const body = bodies.get(key) ?? { schema, types: [] };
    body.types.push(code(type));
    bodies.set(key, body);
  }
  return [...bodies.values()];
}

function bodyItems(api: Api, name: string, holder: Node, follows: boolean): string[] {
  const description = api.text(holder.description);
  const items = bodiesOf(api, holder).map(({ schema, types }) =>
    item(name, [...factsOf(api, schema), ...types], description, fieldsOf(api, schema, follows)),
  );
  return items.length > 0 ? items : [item(name, [], description)];
}

function parameterItem(api: Api, parameter: Node, follows: boolean): string {
  const schema = bodiesOf(api, parameter)[0]?.schema ?? parameter;
  const facts = new Set([
    `in ${literal(api.text(parameter.in))}`,
    ...factsOf(api, schema),
    ...(parameter.required === true ? ["required"] : []),
    ...(parameter.deprecated === true ? ["deprecated"] : []),
  ]);
  const description = api.text(parameter.description ?? nodeOf(schema).description);
  return item(code(api.text(parameter.name)), [...facts], description, fieldsOf(api, schema, follows));
}

function securityOf(api: Api, operation: Node): string {
  const choices = api.list(operation.security ?? api.root.security).map((choice) => {
    const schemes = api
      .entries(choice)
      .map(([name, scopes]) => [name, ...api.list(scopes).map(api.text)].join(" "));
    return schemes.map(code).join(" and ") || "none";
  });
  return choices.length > 0 ? `authentication: ${choices.join(" or ")}` : "";
}

function render(api: Api, operation: Node, shared: unknown, follows: boolean): string {
  const given = [...api.list(shared), ...api.list(operation.parameters)]
    .map(api.resolve)
    .filter(({ name }) => name);
  // An operation's own parameter replaces that of its path.
  const parameters = new Map(given.map((each) => [`${api.text(each.in)} ${api.text(each.name)}`, each]));
  const body = api.resolve(operation.requestBody);
  const responses = api
    .entries(operation.responses)
    .flatMap(([status, value]) =>
      status.startsWith("x-")
        ? []
        : bodyItems(api, code(status), api.resolve(value), follows && status.startsWith("2")),
    );
  const [id, tags] = [api.text(operation.operationId), api.list(operation.tags).map(api.text).join(", ")];
  return blocks(
    byline(
      operation.deprecated === true && "**Deprecated**",
      id && code(id),
      tags && `tags: ${literal(tags)}`,
      securityOf(api, operation),
    ),
    nestHeadings(api.text(operation.description), 2),
    titled(
      "Parameters",
      [...parameters.values()].map((each) => parameterItem(api, each, follows)),
    ),
    operation.requestBody
      ? titled("Request", bodyItems(api, body.required === true ? "Required body" : "Body", body, follows))
      : "",
    titled("Responses", responses),
  );
}

function idsOf(api: Api, operation: Node, method: string, path: string): string[] {
  const id = api.text(operation.operationId);
  const tag = api.text(api.list(operation.tags)[0]) || "default";
  const inRedoc = id ? `operation/${id}` : `paths/${path.replaceAll("/", "~1")}/${method}`;
  return [
    `/${tag}/${id || method + path.replace(/\W/g, "_")}`,
    `tag/${tag.replaceAll(" ", "-")}/${inRedoc}`,
    inRedoc,
  ];
}

/** With `follows`, each lists the fields of the named schemas that it takes and gives. */
export function operationsOf(api: Api, follows: boolean): Operation[] {
  const paths = [
    ...api.entries(api.root.paths),
    ...api.entries(api.root.webhooks).map(([name, value]) => [`webhook ${name}`, value] as const),
  ];
  return paths.flatMap(([path, value]) => {
    const pathItem = api.resolve(value);
    const methods = api.entries(pathItem).filter(([name]) => METHOD.test(name));
    return methods.map(([method, given]) => {
      const operation = api.resolve(given);
      const summary = api.text(operation.summary ?? pathItem.summary);
      return {
        heading: oneLine(`${method.toUpperCase()} ${api.text(path)}${summary && `: ${summary}`}`),
        ids: idsOf(api, operation, method, path),
        markdown: render(api, operation, pathItem.parameters, follows),
      };
    });
  });
}
