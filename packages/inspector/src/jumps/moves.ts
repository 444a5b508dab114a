import { type Frame, HOLDS, hasFooting } from '../history/frame.js';

/** Whether a press was used up to let go of a ladder or a ledge. */
export const letsGo = (before: Frame, frame: Frame): boolean =>
  HOLDS.includes(before.state) && !HOLDS.includes(frame.state) && frame.buffer < 0 && frame.heldDown;

/** Whether the press on a frame was held until it began a glide, in the same flight. */
export function glides(frames: readonly Frame[], press: number): boolean {
  for (let i = press; frames[i]?.input.jump && !hasFooting(frames[i]!); i++)
    if (frames[i]!.state === 'glide') return true;
  return false;
}
