import {
  type Ability,
  type Character,
  createCharacter,
  createWorld,
  type Level,
  presets,
  scaleTuning,
  type World,
} from '@surefoot/controller';
import { type Crowd, inputAt, startOf, TILE } from './course.js';

export interface SurefootCrowd extends Crowd {
  readonly world: World;
  readonly characters: readonly Character[];
}

export function surefootCrowd(
  level: Level,
  count: number,
  runtime: 'actor' | 'compiled',
  abilities: readonly Ability[] = [],
  { solid = false, start = (index: number) => startOf(index, level.tileSize) } = {},
): SurefootCrowd {
  const world = createWorld(level);
  const tuning = scaleTuning(presets.starter, { from: TILE, to: level.tileSize });
  const characters = Array.from({ length: count }, (_, i) =>
    createCharacter({ world, position: start(i), tuning, runtime, abilities, solid }),
  );
  return {
    world,
    characters,
    step() {
      world.step();
      for (let i = 0; i < count; i++) characters[i]!.step(inputAt(world.tick, i));
    },
    feet: (index) => characters[index]!.position,
  };
}
