/** Some servers match names by their case, and bot walls take lower case on HTTP/1.1 for a script. */
export const usualCase = (name: string): string => name.replace(/\b[a-z]/g, (first) => first.toUpperCase());

export const inUsualCase = (headers: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [usualCase(name), value]));
