/** Deeper lists and quotes are written at this level, so that prefixes cannot outgrow the text. */
const MAX_NESTING = 10;

interface Frame {
  /** The prefix of its first line, such as a list marker, and of every later one. */
  first: string;
  rest: string;
  started: boolean;
}

/** Collects blocks of lines, with the prefixes of the lists and quotes that they lie in. */
export interface Writer {
  block(lines: string[]): void;
  /** Runs `write` inside a quote or list item, and tells whether it wrote anything. */
  nested(first: string, rest: string, write: () => void): boolean;
  /** Whether the next block follows without a blank line, as list items do. */
  setTight(tight: boolean): void;
  /** Whether the last block was the opening one of the list item that is being written. */
  followsItemText(): boolean;
  /** The line written last, with its prefixes. */
  lastLine(): string | undefined;
  text(): string;
}

export function createWriter(): Writer {
  const output: string[] = [];
  const frames: Frame[] = [];
  let tight = false;
  let justOpened: Frame | undefined;

  const prefix = (prefixOf: (frame: Frame) => string): string => frames.map(prefixOf).join("");

  return {
    block(lines): void {
      if (lines.length === 0) return;
      if (output.length > 0 && !tight)
        output.push(prefix(({ started, rest }) => (started ? rest : "")).trimEnd());
      const first = prefix((frame) => (frame.started ? frame.rest : frame.first));
      const rest = prefix((frame) => frame.rest);
      lines.forEach(
        (line, index) => void output.push(index === 0 ? first + line : line ? rest + line : rest.trimEnd()),
      );
      justOpened = frames.at(-1)?.started ? undefined : frames.at(-1);
      for (const frame of frames) frame.started = true;
      tight = false;
    },
    nested(first, rest, write): boolean {
      const linesBefore = output.length;
      const fits = frames.length < MAX_NESTING;
      if (fits) frames.push({ first, rest, started: false });
      else tight = false;
      write();
      if (fits) frames.pop();
      return output.length > linesBefore;
    },
    setTight(value): void {
      tight = value;
    },
    followsItemText: (): boolean =>
      justOpened !== undefined && justOpened === frames.at(-1) && !justOpened.rest.trim(),
    lastLine: (): string | undefined => output.at(-1),
    text: (): string => output.join("\n"),
  };
}
