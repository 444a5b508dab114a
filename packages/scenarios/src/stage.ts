import {
  type Ability,
  type Character,
  type CharacterSnapshot,
  createCharacter,
  createWorld,
  type Input,
  type Level,
  presets,
  type Shape,
  type ShapeName,
  type Tuning,
  tileShape,
  type World,
  type WorldSnapshot,
} from '@surefoot/controller';
import { parseAscii } from '@surefoot/levels';
import type { HostCall, Setup, Step } from './scenario.js';

/** A setup with its level read and its tuning filled in. */
export interface Staging {
  readonly level: Level;
  readonly tuning: Tuning;
  readonly tickRate: number;
  readonly facing: 1 | -1;
  readonly script: readonly Step[];
  readonly shape: (name: ShapeName) => Shape;
}

/** Who performs a script. Both may be replaced between ticks. */
export interface Cast {
  world: World;
  character: Character;
}

/** Takes away the indentation that all lines share, since a space in a map is a cell. */
export function dedent(text: string): string {
  const indents = text.match(/^ *(?=\S)/gm) ?? [''];
  return text.replace(new RegExp(`^ {0,${Math.min(...indents.map(({ length }) => length))}}`, 'gm'), '');
}

const shapes = new Map<string, Shape>();

function sharedShape(name: ShapeName, tileSize: number): Shape {
  const key = `${name} ${tileSize}`;
  if (!shapes.has(key)) shapes.set(key, tileShape(name, tileSize));
  return shapes.get(key)!;
}

export function stage(setup: Setup, level: Level = parseAscii(dedent(setup.level))): Staging {
  const { offset = { x: 0, y: 0 }, tickRate = 60, script } = setup;
  return {
    level: { ...level, spawn: { x: level.spawn.x + offset.x, y: level.spawn.y + offset.y } },
    tuning: { ...presets.starter, ...setup.tuning },
    tickRate,
    facing: 1,
    script,
    shape: (name) => sharedShape(name, level.tileSize),
  };
}

export function castFor(staging: Staging, runtime: 'actor' | 'compiled', abilities: readonly Ability[] = []): Cast {
  const { level, tuning, tickRate, facing } = staging;
  const world = createWorld(level, { tickRate });
  return { world, character: createCharacter({ world, position: level.spawn, tuning, facing, runtime, abilities }) };
}

function call(step: HostCall, { world, character }: Cast, staging: Staging): void {
  const box = 'platform' in step ? world.platforms.find(({ id }) => id === step.platform) : undefined;
  if (step.call === 'setTile') world.setTile(step.column, step.row, step.shape && staging.shape(step.shape));
  else if (step.call === 'addPlatform') world.addPlatform(step.options);
  else if (step.call === 'teleportPlatform') box?.teleport({ x: box.x + step.by.x, y: box.y + step.by.y });
  else if (step.call === 'removePlatform') box?.remove();
  else if ('position' in step) character[step.call](step.position);
  else if ('velocity' in step) character[step.call](step.velocity);
  else if (step.call === 'resize') character.resize({ width: step.width, height: step.height });
  else if (step.call === 'setTuning') character.setTuning(step.changes);
  else if (step.call === 'kill') character.kill();
}

/** Yields each tick's input, having made the host's calls that come before that tick. `onCall` hears of those. */
export function* perform(staging: Staging, cast: Cast, onCall?: (call: HostCall) => void): Generator<Input, void> {
  let kept: string | undefined;
  for (const step of staging.script) {
    if ('call' in step) {
      if (step.call === 'snapshot') kept = JSON.stringify([cast.world.snapshot(), cast.character.snapshot()]);
      else if (step.call === 'restore' && kept) {
        const [world, character] = JSON.parse(kept) as [WorldSnapshot, CharacterSnapshot];
        cast.world.restore(world);
        cast.character.restore(character);
      } else call(step, cast, staging);
      onCall?.(step);
      continue;
    }
    const { ticks, drive, ...input } = step;
    for (let tick = 0; tick < ticks; tick++) {
      const box = drive && cast.world.platforms.find(({ id }) => id === drive.platform);
      box?.moveTo({ x: box.x + drive!.x, y: box.y + drive!.y });
      yield input;
    }
  }
}
