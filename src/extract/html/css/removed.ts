/** Longer scripts are libraries and data. */
const MAX_SCRIPT_CHARS = 10_000;
const MIN_NAME_CHARS = 5;
const REMOVAL = /\.remove(?:Child)?\(/;
const QUOTED_NAME = /["'#]([\w-]+)(?=\\?["'])/g;

/** Some pages hide their parts with a sheet that a script removes on loading. Gives a test of whether a name is such a sheet's. */
export function createRemovalTest(scripts: string[]): (name: string) => boolean {
  let names: Set<string | undefined> | undefined;
  return (name) => {
    if (name.length < MIN_NAME_CHARS) return false;
    names ??= new Set(
      scripts
        .filter((script) => script.length <= MAX_SCRIPT_CHARS && REMOVAL.test(script))
        .flatMap((script) => Array.from(script.matchAll(QUOTED_NAME), ([, quoted]) => quoted)),
    );
    return names.has(name);
  };
}
