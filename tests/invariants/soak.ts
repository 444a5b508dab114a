/** `npm run soak [-- TICKS [SEED [LAW...]]]`: the laws of the invariants test, on far more trials. */
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { type Law, laws } from './rota.js';

/** A batch takes a few seconds. One that takes this long has a step that never ends. */
const HANG_SECONDS = 180;
const SHRINK_SECONDS = Number(process.env.SHRINK_SECONDS ?? 20);

const [goal = 100_000_000, firstSeed = Date.now() % 1e9] = process.argv.slice(2, 4).map(Number);
const names = process.argv.slice(4);
const chosen = laws.filter(({ name }) => !names.length || names.includes(name));
if (!(goal > 0) || !Number.isInteger(firstSeed) || chosen.length < names.length) {
  console.error('Usage: npm run soak -- [TICKS [SEED [LAW...]]], such as: npm run soak -- 1e6 42 "mirrored"');
  console.error(`The laws:\n${laws.map(({ name }) => `  ${name}`).join('\n')}`);
  process.exit(2);
}

const tallies = new Map(chosen.map((law) => [law, { ticks: 0, seconds: 0, brokenBy: [] as number[] }]));
const millions = (count: number): string => `${(count / 1e6).toFixed(2)} million`;
const total = (key: 'ticks' | 'seconds'): number => [...tallies.values()].reduce((sum, tally) => sum + tally[key], 0);

/** Throws if the work hangs. */
const watched = <T>(work: () => T): T => runInNewContext('work()', { work }, { timeout: 1000 * HANG_SECONDS });

function shrink({ source, check }: Law, seed: number, path: string): void {
  const property = fc.property(source, (drawn) => void check(drawn));
  const limits = { seed, path, numRuns: 1, interruptAfterTimeLimit: 1000 * SHRINK_SECONDS };
  const { failed, counterexample, errorInstance } = watched(() => fc.check(property, limits));
  if (failed && counterexample) console.error(`Cut down: ${String(errorInstance)}\n${fc.stringify(counterexample[0])}`);
}

/** Plays one batch of a law's trials. Only those that pass count, and only a law's first failure is cut down. */
function play(law: Law, seed: number): void {
  const tally = tallies.get(law);
  const broken = (error: unknown): void => {
    if (!tally.brokenBy.includes(seed)) tally.brokenBy.push(seed);
    console.error(`The law "${law.name}" is broken (seed ${seed}). ${String(error)}`);
  };
  const property = fc.property(law.source, (drawn) => void (tally.ticks += law.check(drawn)));
  const started = performance.now();
  try {
    const result = watched(() => fc.check(property, { seed, numRuns: law.trials, endOnFailure: true }));
    if (result.failed) broken(result.errorInstance);
    if (result.failed && tally.brokenBy.length === 1) shrink(law, seed, result.counterexamplePath);
  } catch (error) {
    broken(error);
  }
  tally.seconds += (performance.now() - started) / 1000;
}

console.log(`Soaking for ${millions(goal)} ticks from seed ${firstSeed}.`);
for (let seed = firstSeed, ticks = 0; ticks < goal; ) {
  for (const law of chosen) play(law, seed++);
  // A round in which no trial passes would never reach the goal.
  if (total('ticks') === ticks) break;
  ticks = total('ticks');
  const percent = Math.min(100, Math.floor((100 * ticks) / goal));
  console.log(`${millions(ticks)} ticks, ${percent}%, ${Math.round(total('seconds'))} s`);
}

for (const [{ name }, { ticks, seconds }] of tallies) {
  console.log(`${millions(ticks).padStart(14)} ${seconds.toFixed(0).padStart(5)} s  ${name}`);
}
const failures = [...tallies].flatMap(([{ name }, { brokenBy }]) => brokenBy.map((seed) => `${seed} "${name}"`));
if (failures.length) console.error('Laws were broken. To see each failure again:');
else console.log('No law was broken.');
for (const failure of failures) console.error(`  npm run soak -- 1 ${failure}`);
process.exitCode = failures.length ? 1 : 0;
