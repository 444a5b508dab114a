import type { Character, Input, Point } from '@surefoot/controller';
import { canRewind, capture, fork, rewind, solidBodiesFor } from '@surefoot/controller/tools';
import { HOLDS } from '../history/frame.js';
import { stepFork } from '../history/rerun.js';

/** In seconds. */
const LONGEST = 2.5;
/** How far around the character other bodies are taken into account, in tiles. */
const AROUND = 16;

/** Works out where a character would go, by running the simulation on a fork of it. */
export class ArcFinder {
  private twin: Character | undefined;

  constructor(private readonly character: Character) {}

  /** From the ground or within coyote time, a full jump pressed now; else the rest of the flight. `held` stays held. */
  find(held: Input): Point[] {
    const { character } = this;
    if (character.state === 'dead' || character.state === 'respawning') return [];
    const now = capture(character);
    const twin = (this.twin = this.twin && canRewind(this.twin, now) ? this.twin : fork(character));
    rewind(twin, now);
    // The fork is alone in its world, so other bodies stand in it as platforms until the next rewind.
    const reach = AROUND * twin.world.tileSize;
    const around = { x: twin.position.x - reach, y: twin.position.y - reach, width: 2 * reach, height: 2 * reach };
    for (const box of solidBodiesFor(character, around)) twin.world.addPlatform(box);
    const jumps = twin.grounded || twin.context.coyote > 0 || HOLDS.includes(twin.state);
    const input = { ...held, jump: jumps || held.jump === true };
    const points = [twin.position];
    // A press needs the button to be up first.
    if (jumps && held.jump) stepFork(twin, { ...held, jump: false });
    while (points.length < LONGEST * twin.world.tickRate) {
      stepFork(twin, input);
      points.push(twin.position);
      if (twin.grounded || ['dead', 'swim', ...HOLDS].includes(twin.state)) break;
      // The arc is that of the jump alone.
      if (jumps && twin.state === 'glide') input.jump = false;
    }
    return points;
  }
}
