import * as shipped from '@surefoot/controller/abilities';
import type fc from 'fast-check';
import { crowds, crowdsAmongMachines, crushes, keepsApart, resumesTogether, turnsTogether } from './crowds.js';
import {
  ignoresGlances,
  ignoresStrangers,
  matchesXState,
  mirrors,
  resumes,
  settles,
  staysSound,
  turns,
} from './laws.js';
import { machines, staysClear } from './machines.js';
import { meddlings, replaysAlike } from './meddling.js';
import { convoys, squeezes } from './squeezes.js';
import { trials } from './trials.js';
import { canTurn, DIRECTIONS } from './turn.js';

const abilities = Object.values(shipped);
const turnable = trials.filter(({ staging }) => canTurn(staging));
const turnableCrowds = crowds.filter(({ trial }) => canTurn(trial.staging));
const turnableCrushes = crushes.filter(({ trial }) => canTurn(trial.staging));

/** A law, with the trials that it gets in each round of the soak. `check` returns the ticks that it played. */
export interface Law {
  readonly name: string;
  readonly trials: number;
  readonly source: fc.Arbitrary<any>;
  readonly check: (drawn: any) => number;
}

/** `check` is given a trial's staging, or the whole of any other draw. */
function law(name: string, count: number, check: Law['check'], source: Law['source'] = trials): Law {
  return { name, trials: count, source, check: (drawn) => check(drawn.staging ?? drawn) };
}

/** The slower ones get fewer trials. */
export const laws: Law[] = [
  law('sound', 400, staysSound),
  law('sound, with abilities', 60, (staging) => staysSound(staging, abilities)),
  law('sound, when squeezed', 1000, staysSound, squeezes),
  law('sound, in a convoy', 150, staysSound, convoys),
  law('mirrored, in a convoy', 50, mirrors, convoys),
  law('mirrored', 120, mirrors),
  law('mirrored, with abilities', 30, (staging) => mirrors(staging, abilities)),
  law('clear of machines', 100, staysClear, machines),
  law('clear of machines, with abilities', 20, (staging) => staysClear(staging, abilities), machines),
  law('mirrored, among machines', 30, mirrors, machines),
  law('resumed, among machines', 10, (staging) => resumes(staging, 101, ['actor', 'compiled']), machines),
  law('settled', 60, settles),
  law('settled, with abilities', 20, (staging) => settles(staging, abilities)),
  law('resumed', 30, (staging) => resumes(staging, 401, ['compiled'])),
  law('both runtimes', 20, (staging) => resumes(staging, 401, ['actor', 'actor', 'compiled'])),
  law('both runtimes, with abilities', 6, (staging) => resumes(staging, 401, ['actor', 'compiled'], abilities)),
  law('XState alone', 2, matchesXState),
  ...DIRECTIONS.flatMap((way): Law[] => [
    law(`turned ${way}`, 20, (staging) => turns(staging, way), turnable),
    law(`turned ${way}, with abilities`, 10, (staging) => turns(staging, way, abilities), turnable),
    law(`bodies turned ${way}`, 3, (crowd) => turnsTogether(crowd, way, abilities), turnableCrowds),
  ]),
  law('beside a stranger', 20, (staging) => ignoresStrangers(staging, abilities)),
  law('looking around', 30, ignoresGlances),
  law('looking around, among machines', 15, ignoresGlances, machines),
  law('calls at awkward moments', 20, replaysAlike, meddlings),
  law('bodies apart', 30, keepsApart, crowds),
  law('bodies apart, with abilities', 15, (crowd) => keepsApart(crowd, abilities), crowds),
  law('bodies apart, when squeezed', 200, keepsApart, crushes),
  law('bodies turned, when squeezed', 40, (crowd) => turnsTogether(crowd, 'left'), turnableCrushes),
  law('bodies resumed, when squeezed', 10, (crowd) => resumesTogether(crowd, 23), crushes),
  law('bodies apart, among machines', 10, keepsApart, crowdsAmongMachines),
  law('bodies resumed, among machines', 2, (crowd) => resumesTogether(crowd, 101), crowdsAmongMachines),
  law('bodies resumed', 4, (crowd) => resumesTogether(crowd, 201, abilities), crowds),
];
