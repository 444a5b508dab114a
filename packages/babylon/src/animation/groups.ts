import type { Animation } from '@babylonjs/core/Animations/animation.js';
import type { AnimationGroup } from '@babylonjs/core/Animations/animationGroup.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Character } from '@surefoot/controller';
import { type AnimationTable, createAnimator, type PlayingClip } from '@surefoot/controller/animation';
import { refuse, type StagePart } from '@surefoot/controller/stage';
import { type Channel, Channels } from './channels.js';

/** Two copies of a model have groups of the same names, so those that move this node come first. */
function groupFor(node: TransformNode, clip: AnimationGroup | string, field: string): AnimationGroup {
  if (typeof clip === 'object' && clip?.targetedAnimations) return clip;
  const own = new Set<unknown>([node, ...node.getDescendants()]);
  const all = node.getScene().animationGroups;
  const named = all.filter(({ name }) => name === clip);
  const names = [...new Set(all.map(({ name }) => name))].join(', ') || 'it has none';
  return (
    named.find((group) => group.targetedAnimations.some(({ target }) => own.has(target))) ??
    named[0] ??
    refuse(field, clip, `an animation group, or the name of one in the scene (${names})`)
  );
}

const frameAt = ({ from, to }: AnimationGroup, progress: number): number => from + (to - from) * progress;

/** Runs the animation events after frame `last`, up to and including `frame`. */
function runEvents(animation: Animation, last: number, frame: number): void {
  for (const event of animation.getEvents().slice()) {
    const [after, upTo] = [event.frame > last, event.frame <= frame];
    if (!(last <= frame ? after && upTo : after || upTo)) continue;
    if (event.onlyOnce) animation.getEvents().splice(animation.getEvents().indexOf(event), 1);
    event.action(frame);
  }
}

/**
 * Poses a node from its groups' keys. Babylon does not play them, since its clock knows nothing of the loop:
 * this way they stop, step and slow down with the game.
 */
export function animateGroups(
  node: TransformNode,
  character: Character,
  table: AnimationTable<AnimationGroup | string>,
): StagePart {
  const channels = new Channels();
  const tracks = new Map<AnimationGroup, { animation: Animation; channel: Channel }[]>();
  const animator = createAnimator(character, table, (clip, field) => {
    const group = groupFor(node, clip, field);
    const keyed = group.targetedAnimations.filter(({ animation }) => animation.getKeys()?.length);
    tracks.set(
      group,
      keyed.map(({ animation, target }) => ({ animation, channel: channels.of(target, animation) })),
    );
    return { found: group, seconds: keyed.length ? Math.abs(group.getLength()) : 0 };
  });
  // The glTF loader starts a file's first group by itself.
  for (const group of node.getScene().animationGroups) {
    if (group.targetedAnimations.some((each) => channels.has(each))) group.stop();
  }
  const lastFrames = new WeakMap<PlayingClip<AnimationGroup>, number>();

  return {
    draw(_alpha, seconds) {
      const clips = animator.advance(seconds);
      for (const playing of clips) {
        const frame = frameAt(playing.clip, playing.progress);
        for (const { animation, channel } of tracks.get(playing.clip)!) {
          if (playing.weight > 0) channel.add(animation.evaluate(frame) as number, playing.weight);
          if (playing === clips.at(-1)) runEvents(animation, lastFrames.get(playing) ?? -Infinity, frame);
        }
        lastFrames.set(playing, frame);
      }
      for (const channel of channels.all) channel.apply();
    },
    dispose: animator.dispose,
  };
}
