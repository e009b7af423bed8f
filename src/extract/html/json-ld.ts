/** One object of a page's JSON-LD, such as an article, a product or a person. */
export type Entity = Record<string, unknown>;

const MAX_NESTING = 4;

/** The top-level objects of the page's JSON-LD, with those under `@graph` and `mainEntity`. */
export function parseEntities(scripts: string[]): Entity[] {
  return scripts.flatMap((script) => {
    try {
      return entitiesIn(JSON.parse(mended(script)), 0);
    } catch {
      // An unescaped quotation mark in a headline is the usual fault, and leaves the dates whole.
      const dates = [...script.matchAll(/"(datePublished|dateModified)" ?: ?"([^"]{8,40})"/g)].reverse();
      return dates.length > 0 ? [Object.fromEntries(dates.map(([, name, value]) => [name, value]))] : [];
    }
  });
}

/** Publishers wrap it in CDATA or a comment, and leave raw line breaks and last commas in it, which JSON forbids. */
function mended(script: string): string {
  const start = script.search(/\{|\[\s*\{/);
  const end = script.lastIndexOf("}") + 1;
  const json = script.slice(start, end).replace(/[\n\r\t]/g, " ");
  return (script[start] === "[" ? `${json}]` : json).replace(/, *(?=[}\]])/g, "");
}

/** Those that describe the page itself, the most telling first. A site, a review or a comment has dates of its own. */
export function ownEntities(entities: Entity[]): Entity[] {
  const typeOf = (entity: Entity): string =>
    [entity["@type"]]
      .flat()
      .filter((type) => typeof type === "string")
      .join();
  const own = entities.filter(
    (entity) =>
      !/^(?:WebSite|Organization|Person|ImageObject|Comment)$/.test(typeOf(entity)) &&
      !(typeOf(entity) === "Review" && entities.some(({ offers }) => offers)),
  );
  const isText = (entity: Entity): boolean => /Article|Posting|Recipe|Question|Report/.test(typeOf(entity));
  return [...own.filter(isText), ...own.filter((entity) => !isText(entity))];
}

function isEntity(value: unknown): value is Entity {
  return typeof value === "object" && value !== null;
}

function entitiesIn(value: unknown, depth: number): Entity[] {
  if (depth > MAX_NESTING || !isEntity(value)) return [];
  if (Array.isArray(value)) return value.flatMap((item) => entitiesIn(item, depth + 1));
  return [value, ...entitiesIn(value["@graph"], depth + 1), ...entitiesIn(value.mainEntity, depth + 1)];
}

/** The first non-empty string under this key. */
export function textField(entities: Entity[], key: string): string | undefined {
  for (const entity of entities) {
    const value = entity[key];
    if (typeof value === "string" && value.trim()) return value;
  }
  return undefined;
}

/** The names of the people under this key, whether given as strings, objects or references. */
export function namesOf(entities: Entity[], key: string): string[] {
  const byId = new Map(entities.map((entity) => [entity["@id"], entity]));
  const names = [ownEntities(entities).find((entity) => entity[key])?.[key]].flat().map((person) => {
    if (!isEntity(person)) return person;
    return person.name ?? (person["@id"] ? byId.get(person["@id"])?.name : undefined);
  });
  return [...new Set(names.filter((name) => typeof name === "string"))];
}
