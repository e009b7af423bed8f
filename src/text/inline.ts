/** What follows a link's label. It may hold one level of brackets, as Wikipedia's addresses do. */
const LINK_TARGET = /\]\((?:[^()\n]|\([^()\n]*\))*\)/g;
const MARKS =
  /\\([!-/:-@[-`{-~])|(`{1,3})(.+?)\2|<\/?[a-z][^<>]*>|!?\[(?=[^[\]]*\]\()|\]\((?:[^()]|\([^()]*\))*\)|\*+|~~|(?<![\p{L}\p{N}])_+|(?<!_)_+(?![\p{L}\p{N}_])/gu;

/** Short Markdown without the addresses of its links, whose words a reader never sees. */
export const withoutLinkTargets = (markdown: string): string => markdown.replace(LINK_TARGET, "]");

/** One short line of Markdown as it reads, without emphasis, links, tags or escapes. */
export const plainText = (markdown: string): string => markdown.replace(MARKS, "$1$3");

export const withoutImages = (markdown: string): string => markdown.replace(/!\[[^[\]]*\]\([^()]*\)/g, "");
