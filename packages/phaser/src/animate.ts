import type { Character } from '@surefoot/controller';
import { type AnimationTable, createAnimator, type PlayingClip } from '@surefoot/controller/animation';
import { refuse, type StagePart } from '@surefoot/controller/stage';
import type Phaser from 'phaser';

type Animation = Phaser.Animations.Animation;
type Frame = Phaser.Animations.AnimationFrame;

/** Its frames in the order in which they show. */
function framesOf({ frames, yoyo, repeat }: Animation): Frame[] {
  return yoyo ? [...frames, ...frames.slice(repeat === 0 ? 0 : 1, -1).reverse()] : frames;
}

const lengthOf = (animation: Animation, frame: Frame): number => frame.duration || animation.msPerFrame;
const totalOf = (animation: Animation): number =>
  framesOf(animation).reduce((sum, frame) => sum + lengthOf(animation, frame), 0);

function frameAt(animation: Animation, progress: number): Frame {
  const frames = framesOf(animation);
  let left = progress * totalOf(animation);
  return frames.find((frame) => (left -= lengthOf(animation, frame)) < 0) ?? frames.at(-1)!;
}

/** Plays a sprite's animations by the game's time. Phaser still sends its events of start, update and completion. */
export function animateSprite(
  sprite: Phaser.GameObjects.Sprite,
  character: Character,
  table: AnimationTable,
): StagePart {
  const { anims } = sprite;
  if (!anims) refuse('options.animations', table, 'left out, since only a Sprite has animations');
  const animator = createAnimator(character, table, (key, field) => {
    const found = (anims.get(key) as Animation | undefined) ?? (sprite.scene.anims.get(key) as Animation | undefined);
    if (!found?.frames.length)
      refuse(field, key, 'the key of an animation with frames. Create it before you bind the sprite');
    return { found, seconds: totalOf(found) / 1000, loop: found.repeat !== 0 };
  });
  let shown: PlayingClip<Animation> | undefined;
  return {
    draw(_alpha, seconds) {
      const playing = animator.advance(seconds).at(-1);
      if (!playing) return;
      if (playing !== shown) {
        // With no time scale, Phaser's own clock leaves the frames alone.
        anims.stop();
        anims.play({ key: playing.clip.key, timeScale: 0, delay: 0 });
        shown = playing;
      }
      const frame = frameAt(playing.clip, playing.progress);
      if (frame !== anims.currentFrame) anims.setCurrentFrame(frame);
      if (playing.progress === 1 && anims.isPlaying) anims.complete();
    },
    dispose: animator.dispose,
  };
}
