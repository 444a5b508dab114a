import type { Character } from '../index.js';
import { activeStates } from '../tools/index.js';
import { type AnimationTable, type FindClip, type Row, readTable } from './table.js';

/** A clip that shows now. It stays the same object until the clip starts again. */
export interface PlayingClip<Found> {
  readonly clip: Found;
  readonly loop: boolean;
  /** How fast it plays: 1 is as it was made. */
  readonly speed: number;
  /** How far it has come, from 0 to 1. */
  readonly progress: number;
  /** Its share of the pose. The shares add up to 1. */
  readonly weight: number;
}

/** Chooses a character's clips. It only reads the character. */
export interface Animator<Found> {
  /** Moves on by this much game time. The last clip is the chosen one, and those before it are fading out. */
  advance(seconds: number): readonly PlayingClip<Found>[];
  /** Stops listening to the character. */
  dispose(): void;
}

type Playing<Found> = { -readonly [Key in keyof PlayingClip<Found>]: PlayingClip<Found>[Key] } & { row: Row<Found> };

interface StateNode {
  readonly key: string;
  readonly parent?: StateNode | undefined;
}

/** The state's name, then those of the states around it. */
function statePath(character: Character): string[] {
  const names: string[] = [];
  for (let node: StateNode | undefined = activeStates(character)[0]; node; node = node.parent) names.push(node.key);
  return names;
}

/** For a state that has no clip, and no parent with one. */
const lastResorts = { ground: ['grounded', 'idle'], air: ['airborne', 'fall', 'jump', 'idle'] };

function speedOf({ speed, travelSpeed }: Row<unknown>, { velocity, tuning }: Character): number {
  const normal = travelSpeed === 'runSpeed' ? tuning.runSpeed : travelSpeed;
  return normal > 0 ? (speed * Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y)) / normal : speed;
}

/** Makes the part of animation that is the same in every engine: which clips show, how fast and how much. */
export function createAnimator<Clip, Found>(
  character: Character,
  table: AnimationTable<Clip>,
  find: FindClip<Clip, Found>,
): Animator<Found> {
  const { states, signals } = readTable(table, find);
  let playing: Playing<Found>[] = [];
  let signalled: Row<Found>[] = [];
  let oneShot: { readonly row: Row<Found>; readonly over: Found | undefined } | undefined;

  const stopListening = character.on('*', ({ type }) => {
    const row = signals.get(type);
    if (row) signalled = [row, ...signalled.filter((other) => other !== row)];
  });

  function choose(): { row: Row<Found> | undefined; restart: boolean } {
    const path = statePath(character);
    const name = [...path, ...lastResorts[character.grounded ? 'ground' : 'air']].find((each) => states.has(each));
    const ofState = name === undefined ? undefined : states.get(name);
    const allowed = ({ during }: Row<Found>): boolean => !during || path.some((each) => during.includes(each));

    const fresh = signalled.find(allowed);
    signalled = [];
    if (fresh) oneShot = { row: fresh, over: ofState?.found };
    else if (oneShot) {
      const { row, over } = oneShot;
      if (playing.at(-1)?.progress === 1 || !(row.during ? allowed(row) : over === ofState?.found)) oneShot = undefined;
    }
    return { row: oneShot?.row ?? ofState, restart: fresh !== undefined };
  }

  function bringForward(row: Row<Found>, restart: boolean): void {
    const old = playing.find(({ clip }) => clip === row.found);
    // A loop that is still fading out goes on from where it is, so that the pose does not leap.
    const goesOn = old && !restart && old.loop === row.loop && (row.loop || old === playing.at(-1));
    const next = goesOn
      ? Object.assign(old, { row })
      : { row, clip: row.found, loop: row.loop, speed: 1, progress: 0, weight: old?.weight ?? 0 };
    playing = [...playing.filter((each) => each !== old), next];
  }

  function fade(seconds: number): void {
    const chosen = playing.at(-1);
    if (!chosen) return;
    const { blendTime } = chosen.row;
    const weight = playing.length > 1 && blendTime > 0 ? Math.min(1, chosen.weight + seconds / blendTime) : 1;
    const kept = weight < 1 ? (1 - weight) / (1 - chosen.weight) : 0;
    for (const each of playing) each.weight = each === chosen ? weight : each.weight * kept;
    playing = playing.filter((each) => each === chosen || each.weight > 0);
  }

  return {
    advance(seconds) {
      for (const each of playing) {
        const progress = each.row.seconds > 0 ? each.progress + (seconds * each.speed) / each.row.seconds : 1;
        each.progress = each.loop ? progress % 1 : Math.min(1, progress);
      }
      const { row, restart } = choose();
      if (row) bringForward(row, restart);
      else playing = [];
      // While time stands still, as when a debugger rewinds, a fade would never end.
      fade(seconds > 0 ? seconds : Infinity);
      for (const each of playing) each.speed = speedOf(each.row, character);
      return playing;
    },
    dispose: stopListening,
  };
}
