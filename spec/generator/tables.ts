import { keywordsOf } from "../../src/contract/json-schema.js";
import type { Schema, Spec } from "./load.js";

const code = (text: unknown): string => `\`${text}\``;

function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [head, head.map(() => "---"), ...rows].map(line).join("\n");
}

function values(schema: Schema): string {
  const keywords = keywordsOf(schema);
  if (keywords) return keywords.map(code).join(", ");
  if (schema.anyOf) return schema.anyOf.map(values).join(" or ");
  if (schema.items)
    return `list${schema.maxItems ? ` (at most ${schema.maxItems})` : ""} of ${values(schema.items)}`;
  if (schema.maximum !== undefined) return `${schema.minimum} to ${schema.maximum}`;
  if (schema.minimum !== undefined) return `${schema.minimum} or more`;
  if (schema.maxLength) return `string (at most ${schema.maxLength} characters)`;
  if (schema.writeOnly) return "secret";
  return schema.format ? "URL" : String(schema.type);
}

/** A row for each field, and for the fields inside it. */
function fieldRows(schema: Schema, path: string): string[][] {
  if (schema.items) return fieldRows(schema.items, `${path}[]`);
  if (schema.anyOf) return schema.anyOf.flatMap((choice) => fieldRows(choice, path));
  return Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
    const fieldPath = path ? `${path}.${name}` : name;
    const row = [
      `${code(fieldPath)}${schema.required?.includes(name) ? " \\*" : ""}`,
      field.typeName === "FailureCode" ? "[failure code](failures.md)" : values(field),
      [
        field.description?.replace(/\.?$/, ".").replaceAll("<", "\\<"),
        field.default !== undefined && `Default: ${code(field.default)}.`,
      ]
        .filter(Boolean)
        .join(" "),
    ];
    return [row, ...fieldRows(field, fieldPath)];
  });
}

/** The generated sections of the manual, by file and then by the name in their markers. */
export function docSections({ tools, settings, failures }: Spec): Record<string, Record<string, string>> {
  const toolSections = tools.map(({ name, description, input, output }) => [
    name,
    [
      `> ${description}`,
      table(["Argument", "Values", "Meaning"], fieldRows(input, "")),
      table(["Result field", "Values", "Meaning"], fieldRows(output, "")),
    ].join("\n\n"),
  ]);
  const failureRows = (failures.anyOf ?? []).map((one) => [
    code(one.const),
    one.title ?? "",
    one.description ?? "",
  ]);
  return {
    "docs/reference/tools.md": Object.fromEntries(toolSections),
    "docs/reference/settings.md": {
      settings: table(["Variable", "Values", "Meaning"], fieldRows(settings, "")),
    },
    "docs/reference/failures.md": { failures: table(["Code", "Meaning", "Usual next step"], failureRows) },
  };
}

export function fillSections(document: string, sections: Record<string, string>): string {
  return Object.entries(sections).reduce((text, [name, body]) => {
    const section = new RegExp(`(<!-- generated: ${name} -->)[^]*?(<!-- end -->)`);
    if (!section.test(text)) throw new Error(`No markers for the generated section "${name}"`);
    return text.replace(section, (_all, start, end) => `${start}\n${body}\n${end}`);
  }, document);
}

export function envExample({ settings }: Spec): string {
  const entries = Object.entries(settings.properties ?? {}).map(
    ([name, setting]) => `# ${setting.description}\n#${name}=${setting.default ?? ""}\n`,
  );
  return [
    "# Copy to .env, remove the # before what you need, and start Delve with --env-file .env\n",
    ...entries,
  ].join("\n");
}
