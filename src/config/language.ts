const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** The two-letter code of the language with this name, in English or in itself. */
function codeNamed(name: string): string | undefined {
  const english = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  const isNamed = (code: string): boolean =>
    [english, new Intl.DisplayNames(code, { type: "language" })].some(
      (names) => names.of(code)?.toLowerCase() === name,
    );
  return LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
    .filter((code) => english.of(code))
    .find(isNamed);
}

/** The canonical tag for what people type: `de-DE`, the POSIX `de_DE.UTF-8`, `German` or `Deutsch`. */
export function languageTag(typed: string): string | undefined {
  const text = typed
    .trim()
    .replace(/[.@].*/, "")
    .replaceAll("_", "-")
    .toLowerCase();
  try {
    return Intl.getCanonicalLocales(/^[a-z]{2,3}(-|$)/.test(text) ? text : codeNamed(text))[0];
  } catch {
    return undefined;
  }
}
