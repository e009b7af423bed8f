/** What divides a style sheet into rules. Each position is that of the sign itself. */
export interface BlockHandler {
  open(at: number): void;
  close(at: number): void;
  semicolon(at: number): void;
}

const [OPEN, CLOSE, SEMICOLON, LEFT, RIGHT, SLASH, STAR, ESCAPE, QUOTE, APOSTROPHE, LINE_FEED] = [
  ..."{};()/*\\\"'\n",
].map((sign) => sign.charCodeAt(0));
const BARE_ADDRESS = /(?<=url)\((?!\s*["'])[^)]*/iy;

/**
 * Finds the braces and semicolons that lie outside strings, comments and brackets. Pages hold up to a megabyte of
 * rules, of which few apply. Even tokenising them all would cost a sixth of extraction, so only those few are parsed.
 */
export function readBlocks(css: string, handler: BlockHandler): void {
  let brackets = 0;
  for (let at = 0; at < css.length; at++) {
    const code = css.charCodeAt(at);
    if (code > 96 && code < 123) continue;
    if (code === ESCAPE) at++;
    else if (code === QUOTE || code === APOSTROPHE) at = stringEnd(css, at);
    else if (code === SLASH && css.charCodeAt(at + 1) === STAR)
      at = css.indexOf("*/", at + 2) + 1 || css.length;
    else if (code === LEFT) {
      brackets++;
      BARE_ADDRESS.lastIndex = at;
      if (BARE_ADDRESS.test(css)) at = BARE_ADDRESS.lastIndex - 1;
    } else if (brackets > 0) brackets -= Number(code === RIGHT);
    else if (code === OPEN) handler.open(at);
    else if (code === CLOSE) handler.close(at);
    else if (code === SEMICOLON) handler.semicolon(at);
  }
}

/** A string that is left open ends with its line. */
function stringEnd(css: string, start: number): number {
  const quote = css.charCodeAt(start);
  let at = start + 1;
  for (; at < css.length; at++) {
    const code = css.charCodeAt(at);
    if (code === quote || code === LINE_FEED) break;
    if (code === ESCAPE) at++;
  }
  return at;
}
