const STRING_OR_BRACE = /"[^"\\]*(?:\\.[^"\\]*)*"?|[{}]/gs;

/** The text of the JSON object that begins in a script where `lead` ends. Nothing is run. */
export function objectAfter(script: string, lead: RegExp): string | undefined {
  const found = lead.exec(script);
  const rest = found ? script.slice(found.index + found[0].length) : "";
  if (!rest.startsWith("{")) return undefined;
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(STRING_OR_BRACE)) {
    if (token === "{") depth++;
    else if (token === "}" && --depth === 0) return rest.slice(0, index + 1);
  }
  return undefined;
}
