// What programs write in a file's properties when its maker gave nothing. A model would cite it as a fact.

const NO_ONE = /^\(?(?:anonymous|unknown(?: title| author)?|unspecified)\)?$/i;
/** The name of the source file, or of the kind of file. */
const NO_TITLE =
  /^(?:untitled|microsoft (?:word|powerpoint) - |(?:powerpoint presentation|word document)$)|\.(?:docx?|dvi|html?|indd|pdf|tex)$/i;
const NO_AUTHOR = /^(?:(?:microsoft office |windows )?user|admin(?:istrator)?|openpyxl|python-docx)$/i;

export const realTitle = (title = ""): string => (NO_ONE.test(title) || NO_TITLE.test(title) ? "" : title);

export const realAuthor = (author = ""): string =>
  NO_ONE.test(author) || NO_AUTHOR.test(author) ? "" : author;
