/** One object of a page's JSON-LD, such as an article, a product or a person. */
export type Entity = Record<string, unknown>;

const MAX_NESTING = 4;

/** The top-level objects of the page's JSON-LD, with those under `@graph` and `mainEntity`. */
export function parseEntities(scripts: string[]): Entity[] {
  return scripts.flatMap((script) => {
    try {
      // Publishers often leave raw line breaks in strings, which JSON forbids.
      return entitiesIn(JSON.parse(script.replace(/[\n\r\t]/g, " ")), 0);
    } catch {
      return [];
    }
  });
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
  const names = [entities.find((entity) => entity[key])?.[key]].flat().map((person) => {
    if (!isEntity(person)) return person;
    return person.name ?? (person["@id"] ? byId.get(person["@id"])?.name : undefined);
  });
  return [...new Set(names.filter((name) => typeof name === "string"))];
}
