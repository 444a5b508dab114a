/** A mistake in the command line or its files. It ends the run with status 2. */
export class UsageError extends Error {}

export interface Option {
  /** The placeholder for its value in help, such as `NAME`. Without one it is a flag. */
  readonly value?: string;
  readonly short?: string;
  readonly help: string;
}

/** One run of a command. */
export interface Invocation {
  readonly file: string;
  /** An option's value; the last, if it was repeated. */
  text(option: string): string | undefined;
  texts(option: string): readonly string[];
  flag(option: string): boolean;
  /** Prints a line to standard output. */
  print(line: string): void;
  /** Prints a line to standard error: progress, which is no part of the result. */
  note(line: string): void;
}

/** 0: fine. 1: a check failed. Bad input is thrown, as a `UsageError`, `LevelError` or `SurefootError`. */
export type Status = 0 | 1;

export interface Command {
  readonly summary: string;
  readonly options: Readonly<Record<string, Option>>;
  run(invocation: Invocation): Promise<Status>;
}
