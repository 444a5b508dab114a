import type { Sprite } from '@babylonjs/core/Sprites/sprite.js';
import type { Character } from '@surefoot/controller';
import { type AnimationTable, type ClipFacts, createAnimator } from '@surefoot/controller/animation';
import { checkKeys, checkNumber, type StagePart } from '@surefoot/controller/stage';

/** A run of cells in a sprite's sheet, or the number of one cell. */
export type SpriteClip =
  | number
  | {
      readonly from: number;
      /** The last cell. It may be lower than `from`. */
      readonly to: number;
      /** Cells a second. Default 10. */
      readonly frameRate?: number;
    };

interface Cells {
  readonly from: number;
  readonly to: number;
}

function find(clip: SpriteClip, field: string): ClipFacts<Cells> {
  const given = typeof clip === 'number' ? { from: clip, to: clip } : clip;
  const fields = checkKeys(field, given, ['from', 'to', 'frameRate']);
  const from = checkNumber(`${field}.from`, fields.from, 0, 1e6);
  const to = checkNumber(`${field}.to`, fields.to, 0, 1e6);
  const frameRate = checkNumber(`${field}.frameRate`, fields.frameRate ?? 10, 0.001, 1000);
  return { found: given, seconds: (Math.abs(to - from) + 1) / frameRate };
}

export function animateSprite(sprite: Sprite, character: Character, table: AnimationTable<SpriteClip>): StagePart {
  const animator = createAnimator(character, table, find);
  sprite.stopAnimation();
  return {
    draw(_alpha, seconds) {
      const playing = animator.advance(seconds).at(-1);
      if (!playing) return;
      const { from, to } = playing.clip;
      const steps = Math.abs(to - from);
      sprite.cellIndex = from + Math.sign(to - from) * Math.min(steps, Math.floor(playing.progress * (steps + 1)));
    },
    dispose: animator.dispose,
  };
}
