/** Deeper lists and quotes are written at this level, so that prefixes cannot outgrow the text. */
const MAX_NESTING = 10;

interface Frame {
  /** The prefix of its first line, such as a list marker, and of every later one. */
  first: string;
  rest: string;
  started: boolean;
}

/** Collects blocks of lines, with the prefixes of the lists and quotes that they lie in. */
export class Writer {
  private readonly output: string[] = [];
  private readonly frames: Frame[] = [];
  private justOpened: Frame | undefined;
  /** Whether the next block follows without a blank line, as list items do. */
  isTight = false;

  block(lines: string[]): void {
    if (lines.length === 0) return;
    const { output, frames } = this;
    this.justOpened = frames.at(-1)?.started ? undefined : frames.at(-1);
    let gap = "";
    let first = "";
    let rest = "";
    for (const frame of frames) {
      if (frame.started) gap += frame.rest;
      first += frame.started ? frame.rest : frame.first;
      rest += frame.rest;
      frame.started = true;
    }
    if (output.length > 0 && !this.isTight) output.push(gap.trimEnd());
    output.push(first + lines[0]);
    for (let at = 1; at < lines.length; at++) output.push(lines[at] ? rest + lines[at] : rest.trimEnd());
    this.isTight = false;
  }

  /** Runs `write` inside a quote or list item, and tells whether it wrote anything. */
  nested(first: string, rest: string, write: () => void): boolean {
    const { output, frames } = this;
    const linesBefore = output.length;
    const fits = frames.length < MAX_NESTING;
    if (fits) frames.push({ first, rest, started: false });
    else this.isTight = false;
    write();
    if (fits) frames.pop();
    return output.length > linesBefore;
  }

  /** Whether the last block was the opening one of the list item that is being written. */
  followsItemText(): boolean {
    const { justOpened, frames } = this;
    return justOpened !== undefined && justOpened === frames.at(-1) && !justOpened.rest.trim();
  }

  /** The line written last, with its prefixes. */
  lastLine(): string | undefined {
    return this.output.at(-1);
  }

  text(): string {
    return this.output.join("\n");
  }
}
