const absent = undefined as string | undefined;

/**
 * The attributes that some step reads, apart from `id` and `class`. All have one shape: with a shape for each mix of
 * attributes, the engine keeps throwing away its compiled code.
 */
export class Attributes {
  accesskey = absent;
  alt = absent;
  alttext = absent;
  "aria-controls" = absent;
  "aria-current" = absent;
  "aria-expanded" = absent;
  "aria-hidden" = absent;
  "aria-label" = absent;
  "aria-labelledby" = absent;
  "aria-level" = absent;
  checked = absent;
  colspan = absent;
  content = absent;
  "data-lang" = absent;
  "data-language" = absent;
  "data-latex" = absent;
  "data-line-number" = absent;
  "data-src" = absent;
  "data-tex" = absent;
  datetime = absent;
  display = absent;
  encoding = absent;
  height = absent;
  hidden = absent;
  href = absent;
  "http-equiv" = absent;
  itemprop = absent;
  lang = absent;
  media = absent;
  name = absent;
  property = absent;
  rel = absent;
  reversed = absent;
  role = absent;
  rowspan = absent;
  shadowrootmode = absent;
  src = absent;
  start = absent;
  style = absent;
  title = absent;
  type = absent;
  value = absent;
  width = absent;
  "xml:lang" = absent;
}

/** Shared by the elements that have none. */
export const NO_ATTRIBUTES: Readonly<Attributes> = new Attributes();
