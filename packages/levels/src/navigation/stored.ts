import { type Input, SurefootError } from '@surefoot/controller';
import type { Recipe } from './graph/graph.js';
import { NOTHING } from './graph/inputs.js';

/** A graph as JSON, to build ahead of time. Only `format` and `version` are for reading. */
export interface StoredJumpGraph {
  readonly format: 'surefoot-jump-graph';
  readonly version: number;
}

type StoredRecipe = readonly [
  name: number,
  range: readonly number[],
  walked: readonly number[],
  ...tries: (readonly number[])[],
];

interface Contents extends StoredJumpGraph {
  /** A hash of the level and the character that it was built for. */
  readonly builtFor: number;
  readonly inputs: readonly Input[];
  /** A try is its runs, each as its ticks and the index of its input. */
  readonly recipes: readonly StoredRecipe[];
}

const FORMAT = 'surefoot-jump-graph';
const VERSION = 1;
const MOST_TICKS = 100_000;

export function writeRecipes(recipes: ReadonlyMap<number, Recipe>, builtFor: number): StoredJumpGraph {
  const indexes = new Map<string, number>();
  const indexOf = (input: Input): number => {
    const text = JSON.stringify(input);
    return indexes.get(text) ?? indexes.set(text, indexes.size).size - 1;
  };
  const rows = [...recipes].map(([name, { range, walked, tries }]): StoredRecipe => {
    const box = [Math.floor(range.x), Math.floor(range.y), Math.ceil(range.width) + 1, Math.ceil(range.height) + 1];
    return [name, box, walked, ...tries.map((runs) => runs.flatMap(([ticks, input]) => [ticks, indexOf(input)]))];
  });
  const inputs = [...indexes.keys()].map((text) => JSON.parse(text) as Input);
  const contents: Contents = { format: FORMAT, version: VERSION, builtFor, inputs, recipes: rows };
  return contents;
}

function refuse(problem: string): never {
  throw new SurefootError(`stored ${problem}. Build the graph again, and store that.`);
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    return refuse('is not JSON');
  }
}

const areWhole = (value: unknown): value is number[] => Array.isArray(value) && value.every(Number.isSafeInteger);

export function readRecipes(given: unknown, builtFor: number): Map<number, Recipe> {
  const stored = (typeof given === 'string' ? parse(given) : given) as Contents | null;
  if (stored?.format !== FORMAT) refuse(`is not a jump graph: its format is not "${FORMAT}"`);
  if (stored.version !== VERSION) refuse(`has the version ${String(stored.version)}, and only ${VERSION} is known`);
  if (stored.builtFor !== builtFor) refuse('was built for another level, tuning, area or set of abilities');
  if (!Array.isArray(stored.inputs) || !Array.isArray(stored.recipes))
    refuse('is damaged: it lacks "inputs" or "recipes"');
  const inputs = stored.inputs.map((input: unknown, index) => {
    if (typeof input !== 'object' || input === null) refuse(`is damaged at inputs[${index}]`);
    return Object.keys(input).length === 0 ? NOTHING : (input as Input);
  });
  const recipes = new Map<number, Recipe>();
  for (const [index, row] of (stored.recipes as unknown[]).entries()) {
    const damaged = (): never => refuse(`is damaged at recipes[${index}]`);
    const [name, ...lists] = Array.isArray(row) ? (row as unknown[]) : damaged();
    if (typeof name !== 'number' || lists.length < 2 || !lists.every(areWhole)) return damaged();
    const [[x, y, width, height], walked, ...flat] = lists as [
      [number, number, number, number?],
      number[],
      ...number[][],
    ];
    const tries = flat.map((numbers) =>
      Array.from({ length: Math.ceil(numbers.length / 2) || damaged() }, (_, run) => {
        const [ticks, input] = [numbers[2 * run]!, inputs[numbers[2 * run + 1] ?? -1]];
        return input && ticks > 0 && ticks <= MOST_TICKS ? ([ticks, input] as const) : damaged();
      }),
    );
    recipes.set(name, { range: { x, y, width, height: height ?? damaged() }, walked, tries });
  }
  return recipes;
}
