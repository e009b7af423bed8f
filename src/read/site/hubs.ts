/** Words that may stand beside those below without making the page one about a subject, as "Partial Indexes" is. */
const FILLER =
  /\b(?:a|z|all|alphabetical|and|complete|full|general|key ?word|main|of|online|our|pages?|permuted|read|site|subject|table|the|title|to|topics?|users?|web ?site)\b|[^\p{L}]+/gu;
const LISTS_ALL =
  /^(?:(?:gen|book|doc|document)?(?:index|list(?:ing)?)|contents|toc|(?:site)?map|documents)+$/;
const LISTS_MANY = /^(?:api|docs?|documentation|guides?|handbook|help|manual|reference)+$/;

/** How surely a link's text, or a file's name, is that of a page that lists others: from 0 to 1. */
export function hubLikeness(name: string): number {
  const core = name.length > 60 ? "" : name.toLowerCase().replaceAll("_", " ").replace(FILLER, "");
  return LISTS_ALL.test(core) ? 1 : LISTS_MANY.test(core) ? 0.7 : 0;
}
