import { Failure } from "../contract/failure.js";

/** One line of a list of links. `label` is Markdown. */
export const linkLine = (label: string, url: string): string =>
  label ? `- [${label}](${url})` : `- <${url}>`;

export function noLinks(): Failure {
  return new Failure("no_content", "The page has no links to other pages.", {
    nextStep: "Leave out scope to read its text.",
  });
}
