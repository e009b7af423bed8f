const MARKS =
  /\\([!-/:-@[-`{-~])|(`{1,3})(.+?)\2|<\/?[a-z][^<>]*>|!?\[(?=[^[\]]*\]\()|\]\((?:[^()]|\([^()]*\))*\)|\*+|~~|(?<![\p{L}\p{N}])_+|(?<!_)_+(?![\p{L}\p{N}_])/gu;

/** One short line of Markdown as it reads, without emphasis, links, tags or escapes. */
export const plainText = (markdown: string): string => markdown.replace(MARKS, "$1$3");

export const withoutImages = (markdown: string): string => markdown.replace(/!\[[^[\]]*\]\([^()]*\)/g, "");
