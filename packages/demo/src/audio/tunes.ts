/** One voice of a tune. A step is a semitone above the C in the middle of the treble staff, or null for a rest. */
export interface Part {
  readonly wave: OscillatorType;
  readonly volume: number;
  /** How many steps a note rings for. */
  readonly rings: number;
  readonly steps: readonly (number | null)[];
}

/** Music that repeats. Each part goes round at its own length. */
export interface Tune {
  readonly secondsPerStep: number;
  readonly parts: readonly Part[];
}

const scale = 'c.d.ef.g.a.b';

/** Reads notes such as `a4` and `bb3`, with `.` for a rest and `|` between bars. */
function steps(text: string): (number | null)[] {
  return text
    .split(/[\s|]+/)
    .filter(Boolean)
    .map((word) =>
      word === '.' ? null : scale.indexOf(word.charAt(0)) - (word.length - 2) + 12 * (Number(word.at(-1)) - 5),
    );
}

/** A slow waltz in D minor: eight bars of chords, under two verses and eight bars of quiet. */
const ruins: Tune = {
  secondsPerStep: 0.29,
  parts: [
    {
      wave: 'triangle',
      volume: 0.34,
      rings: 4,
      steps: steps(`
        d3 a3 e4 f4 e4 a3 | bb2 f3 c4 d4 c4 f3 | f3 c4 g4 a4 g4 c4 | c3 g3 d4 e4 d4 g3 |
        g2 d3 a3 bb3 d4 bb3 | d3 a3 d4 f4 d4 a3 | bb2 f3 a3 d4 f4 d4 | a2 e3 a3 d4 e4 db4`),
    },
    {
      wave: 'sine',
      volume: 0.42,
      rings: 7,
      steps: steps(`
        a4 . . d5 . e5 | f5 . . . d5 . | c5 . f5 . a5 . | g5 . . e5 . . |
        d5 . . g5 . f5 | e5 . f5 d5 . . | . . c5 d5 . f5 | e5 . . . . . |
        a5 . . f5 . a5 | d6 . . c6 . bb5 | a5 . . . f5 g5 | e5 . c5 . . . |
        bb4 . d5 . a5 g5 | f5 . . a4 . . | d5 . f5 . e5 d5 | db5 . . e5 . . |
        d5 . . . . . | . . . . . . | . . . c6 . . | . . . . . . |
        . . . . . . | . . . a5 . . | . . . . . . | . . . . . .`),
    },
  ],
};

const tunes: Readonly<Record<string, Tune>> = { ruins };

/** The music of a theme, if it has any. */
export function tuneNamed(name: unknown): Tune | undefined {
  return typeof name === 'string' && Object.hasOwn(tunes, name) ? tunes[name] : undefined;
}
