import type { Point, Subject } from '@surefoot/controller';
import type { AnimationTable } from '@surefoot/controller/animation';
import {
  characterOf,
  checkChoice,
  checkKeys,
  checkPoint,
  drawnPosition,
  type PlayerOptions,
  refuse,
  stanceOf,
} from '@surefoot/controller/stage';
import type Phaser from 'phaser';
import { animateSprite } from './animate.js';
import { listen, type SceneBinding, stageOf } from './stage-of.js';

/** A sprite, an image, a shape or a container. */
export type Drawable = Phaser.GameObjects.GameObject &
  Pick<
    Phaser.GameObjects.Sprite,
    'x' | 'y' | 'rotation' | 'visible' | 'scaleX' | 'displayWidth' | 'displayHeight' | 'originX' | 'originY'
  >;

/** Options of `bindSprite`. */
export interface SpriteBindingOptions<S extends Subject = Subject> extends PlayerOptions<S> {
  /** The keys of its animations. One that does not repeat stays on its last frame. */
  readonly animations?: AnimationTable;
  /** The way that its picture looks, or `'none'` never to flip it. Default `'right'`. */
  readonly facing?: 'right' | 'left' | 'none';
  /** From the feet to the middle of its bottom edge, in px, when it faces right. Default (0, 0). */
  readonly offset?: Point;
}

export function checkDrawable(field: string, object: Drawable): Phaser.Scene {
  return object?.scene?.sys ? object.scene : refuse(field, object, 'a game object that is in a scene');
}

/**
 * Steps a character or a game at its fixed rate while the scene runs, and keeps a sprite standing on its feet,
 * whatever the sprite's origin. It ends when the sprite is destroyed or the scene stops.
 */
export function bindSprite<S extends Subject>(
  sprite: Drawable,
  subject: S,
  options: SpriteBindingOptions<S> = {},
): SceneBinding<S> {
  const scene = checkDrawable('sprite', sprite);
  checkKeys('options', options, ['input', 'step', 'animations', 'facing', 'offset']);
  const character = characterOf(subject);
  const drawnFacing = checkChoice('options.facing', options.facing ?? 'right', ['right', 'left', 'none']);
  const offset = checkPoint('options.offset', options.offset ?? { x: 0, y: 0 });
  const binding = Object.assign(stageOf(scene, character.world.tickRate).bind(subject, options), { scene });
  try {
    if (options.animations)
      binding.attach(animateSprite(sprite as Phaser.GameObjects.Sprite, character, options.animations));
  } catch (error) {
    binding.dispose();
    throw error;
  }

  let turned = false;
  function place(): void {
    const { facing, angle } = stanceOf(character);
    if (drawnFacing !== 'none') {
      const flipped = facing < 0 !== (drawnFacing === 'left');
      if ('flipX' in sprite) sprite.flipX = flipped;
      else sprite.scaleX = Math.abs(sprite.scaleX) * (flipped ? -1 : 1);
    }
    // An upright sprite is the host's to rotate.
    if (angle !== 0 || turned) sprite.rotation = -angle;
    turned = angle !== 0;
    const x = offset.x * (drawnFacing === 'none' ? 1 : facing) + (sprite.originX - 0.5) * sprite.displayWidth;
    const y = offset.y + (sprite.originY - 1) * sprite.displayHeight;
    const feet = drawnPosition(character, binding.loop.alpha);
    sprite.x = feet.x + x * Math.cos(angle) + y * Math.sin(angle);
    sprite.y = feet.y - x * Math.sin(angle) + y * Math.cos(angle);
  }

  const { controls } = binding;
  // Keys that are pressed in a pause menu are not for the character.
  const enable = (on: boolean) => () => {
    if (controls) controls.enabled = on;
  };
  const stops = [
    listen(scene.sys.events, {
      pause: enable(false),
      sleep: enable(false),
      resume: enable(true),
      wake: enable(true),
      // The host may move a platform later in the frame, and its rider must go with it.
      postupdate: () => character.contacts.platform !== 0 && place(),
    }),
    listen(sprite, { destroy: binding.dispose }),
  ];
  binding.attach({ draw: place, dispose: () => stops.forEach((stop) => stop()) });
  place();
  return binding;
}
