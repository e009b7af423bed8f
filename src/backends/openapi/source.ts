import type { RawDocument } from "../../extract/document.js";
import { autolink } from "../../extract/markup.js";
import { objectAfter } from "../../extract/script-json.js";
import { note, notesIf } from "../../notes/notes.js";
import { bodyText } from "../../text/body-text.js";
import { asReply, type Shell, type ShellSource, stringsFor, withoutComments } from "../shell.js";

const VIEWER = /swagger|redoc|rapi-doc|<elements-api|api-?reference/i;
/** Redoc, RapiDoc, Stoplight Elements and Scalar. */
const NAMING_ELEMENT = "[spec-url], [apidescriptionurl], #api-reference[data-url]";
/** What Swagger UI's own build, swagger-ui-express and Swashbuckle call the script that starts it. */
const STARTING_SCRIPT = /(?:^|\/)(?:[\w-]*init(?:ializer)?|index|swagger-config)\.js(?:\?|$)/;
const MAX_SCRIPTS = 2;
const MAX_OTHERS_NAMED = 10;
const MAX_NAMED_CHARS = 300;
const ACCEPT = "application/json, application/yaml;q=0.9, */*;q=0.8";

/** The document itself, or the addresses of those that the page offers. */
type Lead = RawDocument | string[];

async function leadIn(script: string, shell: Shell): Promise<Lead | undefined> {
  const inline = objectAfter(script, /\b(?:swaggerDoc|spec)["']?\s{0,20}[:=]\s{0,20}(?=\{\s{0,100}")/);
  if (inline) return asReply(inline, shell.url.href);
  // springdoc leaves the sample's address in place, and overrides it from a file of settings.
  const settings = stringsFor("configUrl", script).find(Boolean);
  const text = settings ? bodyText(await shell.get(settings, ACCEPT)) : script;
  const inRedoc = /Redoc\.init\(\s*["'`]([^"'`\n]{1,2000})/.exec(text)?.[1];
  const addresses = inRedoc
    ? [inRedoc]
    : stringsFor("(?:url|specUrl)", text).filter((each) => each && !each.includes("${"));
  return addresses.length > 0 ? [...new Set(addresses)] : undefined;
}

async function leadOf(shell: Shell): Promise<Lead | undefined> {
  const [element] = shell.select(NAMING_ELEMENT);
  const named =
    element?.["spec-url"] ??
    element?.apidescriptionurl ??
    element?.["data-url"] ??
    shell.url.searchParams.get("url");
  let lead = named ? [named] : await leadIn(shell.scriptsWith(VIEWER), shell);
  const scripts = shell
    .select("script[src]")
    .flatMap(({ src = "" }) => (STARTING_SCRIPT.test(src) ? src : []));
  for (const script of scripts.slice(0, MAX_SCRIPTS))
    lead ??= await leadIn(withoutComments(bodyText(await shell.get(script, "*/*"))), shell);
  return lead;
}

/** The OpenAPI document behind Swagger UI, Redoc and their like. */
export async function findOpenApi(shell: Shell): Promise<ShellSource | undefined> {
  const lead = VIEWER.test(shell.html) ? await leadOf(shell) : undefined;
  if (!lead) return undefined;
  const [first = "", ...others] = Array.isArray(lead) ? lead : [];
  const document = Array.isArray(lead) ? await shell.get(first, ACCEPT) : lead;
  const more = others
    .slice(0, MAX_OTHERS_NAMED)
    .map((other) => autolink(other, shell.url.href))
    .filter((other) => other.length <= MAX_NAMED_CHARS);
  return {
    job: { site: "openapi", url: document.url, replies: [document] },
    finalUrl: shell.url.href.replace(/#.*/, ""),
    notes: notesIf(
      note("openApiSource", Array.isArray(lead) ? document.url : undefined),
      more.length > 0 && note("otherApis", others.length, more),
    ),
  };
}
