import type { Point } from '../geometry.js';

/** One pad at one moment, in the terms of the standard mapping. */
export interface PadState {
  readonly pressed: readonly number[];
  readonly stick: Point;
}

const dpad = { up: 12, down: 13, left: 14, right: 15 } as const;
/** Added to the buttons from 12 up of a pad with no standard mapping, since they are not its d-pad. */
const unmappedOffset = 100;
/** Where Chromium puts the d-pad of such a pad: eight steps from -1 to 1, clockwise from up, and more than 1 at rest. */
const hatAxis = 9;
const hatButtons = [dpad.up, dpad.right, dpad.down, dpad.left];

/** Returns the function that reads one pad. It learns where the axes of a pad with no standard mapping rest. */
export function padReader(): (pad: Gamepad) => PadState {
  // A pedal or a throttle rests at one end, so an axis counts once it has been seen in the middle.
  const centred = new Set<number>();
  let hasHat = false;

  return ({ mapping, buttons, axes }) => {
    const down = buttons.flatMap(({ pressed }, button) => (pressed ? [button] : []));
    if ((mapping ?? 'standard') === 'standard') return { pressed: down, stick: { x: axes[0] ?? 0, y: axes[1] ?? 0 } };

    axes.forEach((value, i) => Math.abs(value) < 0.5 && centred.add(i));
    const axis = (i: number): number => (centred.has(i) ? (axes[i] ?? 0) : 0);
    const pressed = down.map((button) => (button < dpad.up ? button : button + unmappedOffset));
    const hat = axes[hatAxis] ?? 0;
    if (hat > 1.1) hasHat = true;
    else if (hasHat) {
      const step = Math.round((hat + 1) * 3.5);
      pressed.push(...hatButtons.filter((_, i) => i === step >> 1 || i === ((step + 1) >> 1) % 4));
    } else if (axes.length === 8) {
      // Linux gives two sticks, two triggers and then the d-pad.
      if (Math.abs(axis(6)) === 1) pressed.push(axis(6) < 0 ? dpad.left : dpad.right);
      if (Math.abs(axis(7)) === 1) pressed.push(axis(7) < 0 ? dpad.up : dpad.down);
    }
    return { pressed, stick: { x: axis(0), y: axis(1) } };
  };
}
