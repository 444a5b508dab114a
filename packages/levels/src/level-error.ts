/** Where in a file something is wrong. */
export interface LevelPlace {
  readonly file?: string | undefined;
  /** Counted from 1, as editors do. */
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  /** A place in words, for formats without useful lines: `layer "Ground"`. */
  readonly place?: string | undefined;
}

/** A message with its place before it. */
export function placed(at: LevelPlace, message: string): string {
  const where = [at.file, at.line && `line ${at.line}`, at.column && `column ${at.column}`, at.place].filter(Boolean);
  return where.length ? `${where.join(', ')}: ${message}` : message;
}

/** The one error that every reader throws. Its message holds the file, the place, the cause and the fix. */
export class LevelError extends Error implements LevelPlace {
  override readonly name = 'LevelError';
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly column: number | undefined;
  readonly place: string | undefined;

  constructor(
    at: LevelPlace,
    /** What is wrong, as a sentence. */
    readonly reason: string,
    /** What to do about it, as a sentence. */
    readonly fix: string,
    /** The path of a file that the map needs and that was not found. */
    readonly missingFile?: string,
  ) {
    super(placed(at, `${reason} ${fix}`));
    this.file = at.file;
    this.line = at.line;
    this.column = at.column;
    this.place = at.place;
  }
}

/** Quotes a piece of a file for a message, cut short and with control characters spelt out. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}
