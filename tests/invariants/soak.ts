/** `npm run soak [-- TICKS [SEED]]`: the laws of the invariants test, on far more trials. */
import * as shipped from '@surefoot/controller/abilities';
import fc from 'fast-check';
import { crowds, keepsApart, resumesTogether, turnsTogether } from './crowds.js';
import { ignoresStrangers, matchesXState, mirrors, resumes, settles, staysSound, turns } from './laws.js';
import { machines, staysClear } from './machines.js';
import { meddlings, replaysAlike } from './meddling.js';
import { squeezes } from './squeezes.js';
import { trials } from './trials.js';
import { canTurn, DIRECTIONS } from './turn.js';

const [goal = 50_000_000, firstSeed = Date.now() % 1e9] = process.argv.slice(2).map(Number);
if (!(goal > 0) || !Number.isInteger(firstSeed)) {
  console.error('Usage: npm run soak -- [TICKS [SEED]], such as: npm run soak -- 1e6 42');
  process.exit(2);
}

const abilities = Object.values(shipped);
const turnable = trials.filter(({ staging }) => canTurn(staging));
const turnableCrowds = crowds.filter(({ trial }) => canTurn(trial.staging));

/** A law, with the trials that it gets in a round. It is given a trial's staging, or the whole of any other draw. */
type Law = [name: string, trials: number, law: (drawn: any) => number, source?: fc.Arbitrary<any>];

/** The slower ones get fewer trials. */
const laws: Law[] = [
  ['sound', 400, staysSound],
  ['sound, with abilities', 60, (staging) => staysSound(staging, abilities)],
  ['sound, when squeezed', 1000, staysSound, squeezes],
  ['mirrored', 120, mirrors],
  ['mirrored, with abilities', 30, (staging) => mirrors(staging, abilities)],
  ['clear of machines', 100, staysClear, machines],
  ['clear of machines, with abilities', 20, (staging) => staysClear(staging, abilities), machines],
  ['mirrored, among machines', 30, mirrors, machines],
  ['resumed, among machines', 10, (staging) => resumes(staging, 101, ['actor', 'compiled']), machines],
  ['settled', 60, settles],
  ['settled, with abilities', 20, (staging) => settles(staging, abilities)],
  ['resumed', 30, (staging) => resumes(staging, 401, ['compiled'])],
  ['both runtimes', 20, (staging) => resumes(staging, 401, ['actor', 'actor', 'compiled'])],
  ['both runtimes, with abilities', 6, (staging) => resumes(staging, 401, ['actor', 'compiled'], abilities)],
  ['XState alone', 2, matchesXState],
  ...DIRECTIONS.flatMap((way): Law[] => [
    [`turned ${way}`, 20, (staging) => turns(staging, way), turnable],
    [`turned ${way}, with abilities`, 10, (staging) => turns(staging, way, abilities), turnable],
    [`bodies turned ${way}`, 3, (crowd) => turnsTogether(crowd, way, abilities), turnableCrowds],
  ]),
  ['beside a stranger', 20, (staging) => ignoresStrangers(staging, abilities)],
  ['calls at awkward moments', 20, replaysAlike, meddlings],
  ['bodies apart', 30, keepsApart, crowds],
  ['bodies apart, with abilities', 15, (crowd) => keepsApart(crowd, abilities), crowds],
  ['bodies resumed', 4, (crowd) => resumesTogether(crowd, 201, abilities), crowds],
];

const played = new Map(laws.map(([name]) => [name, 0]));
const started = Date.now();
const millions = (count: number): string => `${(count / 1e6).toFixed(1)} million`;
let ticks = 0;

console.log(`Soaking for ${millions(goal)} ticks from seed ${firstSeed}.`);
for (let seed = firstSeed; ticks < goal; ) {
  for (const [name, numRuns, law, source = trials] of laws) {
    const property = fc.property(source, (drawn) => {
      const count = law(drawn.staging ?? drawn);
      ticks += count;
      played.set(name, played.get(name) + count);
    });
    const result = fc.check(property, { seed: seed++, numRuns });
    if (!result.failed) continue;
    console.error(`\nThe law "${name}" is broken (seed ${result.seed}). ${String(result.errorInstance)}`);
    console.error(`The smallest scenario found:\n${fc.stringify(result.counterexample[0])}`);
    process.exit(1);
  }
  const seconds = Math.round((Date.now() - started) / 1000);
  console.log(`${millions(ticks)} ticks, ${Math.min(100, Math.floor((100 * ticks) / goal))}%, ${seconds} s`);
}
for (const [name, count] of played) console.log(`${millions(count).padStart(14)}  ${name}`);
console.log('No law was broken.');
