import { type Input, type Rect, SurefootError } from '@surefoot/controller';
import { mix } from '../graph/hash.js';
import { NOTHING } from '../graph/inputs.js';
import type { Place } from './places.js';
import { hashOf, type Survey, type Way } from './survey.js';

/** A graph as JSON, to build ahead of time. Only `format` and `version` are for reading. */
export interface StoredJumpGraph {
  readonly format: 'surefoot-jump-graph';
  readonly version: number;
}

/** The index of its spot, its flags, its range from the survey's corner, then each run's ticks and index of input. */
type StoredWay = readonly number[];
/** First the likeness of its stand, its work and its range. */
type StoredSurvey = readonly [head: readonly number[], ...ways: StoredWay[]];

interface Tables {
  readonly inputs: readonly Input[];
  readonly spots: readonly number[];
  readonly surveys: readonly StoredSurvey[];
}

interface Contents extends StoredJumpGraph, Tables {
  /** A hash of the level and the character that it was built for. */
  readonly builtFor: number;
  readonly checksum: number;
}

const FORMAT = 'surefoot-jump-graph';
const VERSION = 1;
const [PRESSES, WALK] = [1, 2];
/** The count of numbers in a survey's head, and in a way before its runs. */
const HEAD = 6;

/** Numbers things in the order in which they are first seen. */
function numbering<T>(): [indexOf: (item: T) => number, all: () => T[]] {
  const indexes = new Map<T, number>();
  return [(item) => indexes.get(item) ?? indexes.set(item, indexes.size).size - 1, () => [...indexes.keys()]];
}

function checksumOf({ inputs, spots, surveys }: Tables): number {
  let sum = spots.reduce(mix, inputs.map(hashOf).reduce(mix, 0));
  for (const survey of surveys) for (const numbers of survey) sum = numbers.reduce(mix, mix(sum, numbers.length));
  return sum;
}

export function writeSurveys(places: readonly Place[], builtFor: number): StoredJumpGraph {
  const [indexOfInput, allInputs] = numbering<string>();
  const [indexOfSpot, allSpots] = numbering<number>();
  const surveys = places.flatMap(({ likeness, survey }): StoredSurvey[] => {
    if (!survey) return [];
    const { x, y, width, height } = survey.range;
    const ways = survey.ways.map(({ spot, presses, walk, range, inputs }) => [
      indexOfSpot(spot),
      (presses ? PRESSES : 0) + (walk ? WALK : 0),
      range.x - x,
      range.y - y,
      range.width,
      range.height,
      ...inputs.flatMap(([ticks, input]) => [ticks, indexOfInput(JSON.stringify(input))]),
    ]);
    return [[[likeness, survey.work, x + 0, y + 0, width, height], ...ways]];
  });
  const tables = { inputs: allInputs().map((text) => JSON.parse(text) as Input), spots: allSpots(), surveys };
  const contents: Contents = { format: FORMAT, version: VERSION, builtFor, checksum: checksumOf(tables), ...tables };
  return contents;
}

function refuse(problem: string): never {
  throw new SurefootError(`stored ${problem}. Build the graph again, and store that.`);
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    return refuse(`is not JSON, or is cut short (${(error as Error).message})`);
  }
}

const areWhole = (value: unknown): value is number[] => Array.isArray(value) && value.every(Number.isSafeInteger);
const isInput = (value: unknown): boolean => typeof value === 'object' && value !== null;
const isSurvey = (value: unknown): boolean =>
  Array.isArray(value) &&
  value[0]?.length === HEAD &&
  value.every((each, i) => areWhole(each) && (i === 0 || each.length > HEAD));

function check(given: unknown, builtFor: number): Tables {
  const stored = (typeof given === 'string' ? parse(given) : given) as Contents | null;
  if (stored?.format !== FORMAT) refuse(`is not a jump graph: its format is not "${FORMAT}"`);
  if (stored.version !== VERSION)
    refuse(`has the version ${JSON.stringify(stored.version)}, and only ${VERSION} is known`);
  if (!Number.isSafeInteger(stored.builtFor)) refuse('is damaged at builtFor');
  if (stored.builtFor !== builtFor) refuse('was built for another level, tuning, area or set of abilities');
  for (const [name, fits] of [
    ['inputs', isInput],
    ['spots', Number.isSafeInteger],
    ['surveys', isSurvey],
  ] as const) {
    const list: unknown = stored[name];
    if (!Array.isArray(list)) refuse(`is damaged: it lacks the list "${name}"`);
    const index = list.findIndex((item) => !fits(item));
    if (index >= 0) refuse(`is damaged at ${name}[${index}]`);
  }
  if (stored.checksum !== checksumOf(stored)) refuse('is damaged: its contents do not agree with its checksum');
  return stored;
}

/** By the likeness of their stand. */
export function readSurveys(given: unknown, builtFor: number): Map<number, Survey> {
  const stored = check(given, builtFor);
  const inputs = stored.inputs.map((input) => (Object.keys(input).length === 0 ? NOTHING : { ...input }));
  const rangeIn = (numbers: readonly number[], x = 0, y = 0): Rect => ({
    x: x + numbers[2]!,
    y: y + numbers[3]!,
    width: numbers[4]!,
    height: numbers[5]!,
  });
  return new Map(
    stored.surveys.map(([head, ...rows]) => {
      const range = rangeIn(head);
      const ways = rows.map((row): Way => {
        const runs: [number, Input][] = [];
        for (let at = HEAD; at < row.length; at += 2) runs.push([row[at]!, inputs[row[at + 1]!]!]);
        const flags = row[1]!;
        return {
          spot: stored.spots[row[0]!]!,
          inputs: runs,
          presses: (flags & PRESSES) !== 0,
          walk: (flags & WALK) !== 0,
          range: rangeIn(row, range.x, range.y),
        };
      });
      return [head[0]!, { ways, range, work: head[1]!, terrain: '' }];
    }),
  );
}
