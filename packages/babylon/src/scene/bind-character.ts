import type { AnimationGroup } from '@babylonjs/core/Animations/animationGroup.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Sprite } from '@babylonjs/core/Sprites/sprite.js';
import type { Point, Subject, Units } from '@surefoot/controller';
import type { AnimationTable } from '@surefoot/controller/animation';
import {
  characterOf,
  checkChoice,
  checkKeys,
  checkNumber,
  checkPoint,
  drawnPosition,
  type PlayerOptions,
  stanceOf,
} from '@surefoot/controller/stage';
import { animateGroups } from '../animation/groups.js';
import { animateSprite, type SpriteClip } from '../animation/sprite-clips.js';
import { checkNode, checkUnits } from '../checks.js';
import { type Facing, nodePoser, spritePoser } from './pose.js';
import { drawLast, endWith, type SceneBinding, stageOf } from './stage-of.js';

/** Options of `bindCharacter`. */
export interface CharacterBindingOptions<S extends Subject = Subject, Clip = AnimationGroup | string>
  extends PlayerOptions<S> {
  /** From `createUnits`. */
  readonly units: Units;
  /** For a node, animation groups or their names. For a sprite, ranges of cells. */
  readonly animations?: AnimationTable<Clip>;
  /** The way that it looks now, in the scene's axes. Default `'+z'` for a node, as in glTF, and `'+x'` for a sprite. */
  readonly facing?: Facing;
  /** Seconds that a node takes to turn round. Default 0.12. */
  readonly turnTime?: number;
  /** From the feet to the node's origin, or to the sprite's bottom edge, in metres. Default (0, 0). */
  readonly offset?: Point;
}

const optionNames = ['units', 'input', 'step', 'animations', 'facing', 'turnTime', 'offset'];
const facings = ['+z', '-z', '+x', '-x', 'mirror', 'none'] as const;

/**
 * Steps a character or a game at its fixed rate whenever the scene renders, and keeps a node or sprite on it.
 * It ends when the node or the scene is disposed.
 */
export function bindCharacter<S extends Subject>(
  node: TransformNode,
  subject: S,
  options: CharacterBindingOptions<S>,
): SceneBinding<S>;
export function bindCharacter<S extends Subject>(
  sprite: Sprite,
  subject: S,
  options: CharacterBindingOptions<S, SpriteClip>,
): SceneBinding<S>;
export function bindCharacter<S extends Subject>(
  target: TransformNode | Sprite,
  subject: S,
  options: CharacterBindingOptions<S, AnimationGroup | string | SpriteClip>,
): SceneBinding<S> {
  checkNode('node', target, 'a mesh, a transform node or a sprite');
  checkKeys('options', options, optionNames);
  const character = characterOf(subject);
  const isSprite = 'invertU' in target;
  const scene = isSprite ? target.manager.scene : target.getScene();
  const units = checkUnits(options.units);
  const facing = checkChoice('options.facing', options.facing ?? (isSprite ? '+x' : '+z'), facings);
  const turns = !isSprite && facing !== 'mirror';
  const turnTime = checkNumber('options.turnTime', options.turnTime ?? 0.12, 0, 60);
  const offset = checkPoint('options.offset', options.offset ?? { x: 0, y: 0 });
  const pose = isSprite ? spritePoser(target, facing, offset) : nodePoser(target, facing, offset);
  const z = isSprite ? target.position.z : target.computeWorldMatrix(true).getTranslation().z;

  const binding = Object.assign(stageOf(scene, character.world.tickRate).bind(subject, options), { scene, units, z });
  try {
    const { animations } = options;
    if (animations && isSprite)
      binding.attach(animateSprite(target, character, animations as AnimationTable<SpriteClip>));
    else if (animations && !isSprite)
      binding.attach(animateGroups(target, character, animations as AnimationTable<AnimationGroup | string>));
  } catch (error) {
    binding.dispose();
    throw error;
  }

  let heading: number = stanceOf(character).facing;
  const place = (): void =>
    pose(units.toMetres(drawnPosition(character, binding.loop.alpha)), heading, stanceOf(character).angle);
  binding.attach({
    draw(_alpha, seconds) {
      const most = turns && turnTime > 0 && !binding.loop.paused ? (2 * seconds) / turnTime : 2;
      heading += Math.max(-most, Math.min(most, stanceOf(character).facing - heading));
      place();
    },
  });
  // The host may move a platform later in the frame, and its rider must go with it.
  drawLast(binding, () => character.contacts.platform !== 0 && place());
  endWith(binding, target, binding.dispose);
  place();
  return binding;
}
