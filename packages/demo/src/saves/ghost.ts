import type { Point } from '@surefoot/controller';

/** A ghost keeps one position in this many ticks. */
const ticksPerSample = 3;
/** Ten minutes. A longer run keeps its time, and its ghost stops there. */
const maxSamples = 12_000;
/** A step longer than this, in px, was a respawn, and is not glided along. */
const longestStep = 48;

const digits = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** A base64 variable-length quantity: the sign in the lowest bit, five bits a digit, and 32 for "more follows". */
function encodeNumber(value: number): string {
  let rest = Math.abs(value) * 2 + (value < 0 ? 1 : 0);
  let text = '';
  for (; rest >= 32; rest = Math.floor(rest / 32)) text += digits.charAt(32 + (rest % 32));
  return text + digits.charAt(rest);
}

function decodeNumbers(text: string): number[] {
  const numbers: number[] = [];
  let [sum, weight] = [0, 1];
  for (const character of text) {
    const digit = digits.indexOf(character);
    sum += (digit % 32) * weight;
    weight *= 32;
    if (digit >= 32) continue;
    numbers.push(sum % 2 ? (1 - sum) / 2 : sum / 2);
    [sum, weight] = [0, 1];
  }
  return numbers;
}

/** Writes down a run as whole-pixel steps: about 40 characters a second. */
export class GhostRecorder {
  text = '';
  private ticks = 0;
  private last: Point = { x: 0, y: 0 };

  /** Call it with the start, then after every tick. */
  add(position: Point): void {
    const tick = this.ticks++;
    if (tick % ticksPerSample !== 0 || tick >= maxSamples * ticksPerSample) return;
    const next = { x: Math.round(position.x), y: Math.round(position.y) };
    this.text += encodeNumber(next.x - this.last.x) + encodeNumber(next.y - this.last.y);
    this.last = next;
  }
}

/** Reads a recorder's text. The result says where the ghost is on a tick, or undefined once its run is over. */
export function openGhost(text: string): (tick: number) => Point | undefined {
  const steps = decodeNumbers(text);
  const samples: Point[] = [];
  for (let index = 0; index + 1 < steps.length; index += 2) {
    const { x, y } = samples.at(-1) ?? { x: 0, y: 0 };
    samples.push({ x: x + (steps[index] ?? 0), y: y + (steps[index + 1] ?? 0) });
  }
  return (tick) => {
    const index = Math.floor(tick / ticksPerSample);
    const from = samples[index];
    const to = samples[index + 1];
    if (!from || !to || Math.hypot(to.x - from.x, to.y - from.y) > longestStep) return from;
    const part = tick / ticksPerSample - index;
    return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
  };
}
