import type { Animation } from '@babylonjs/core/Animations/animation.js';
import type { TargetedAnimation } from '@babylonjs/core/Animations/animationGroup.js';
import { Matrix, Quaternion } from '@babylonjs/core/Maths/math.vector.js';

/** A number, or one of Babylon's vectors, colours, quaternions and matrices. */
type Value = number | { clone(): Value };
type Holder = Record<string, unknown>;

const copyOf = (value: Value): Value => (typeof value === 'object' ? value.clone() : value);

function mix(a: Value, b: Value, share: number): Value {
  if (typeof a === 'number' && typeof b === 'number') return a + (b - a) * share;
  if (a instanceof Quaternion && b instanceof Quaternion) return Quaternion.Slerp(a, b, share);
  if (a instanceof Matrix && b instanceof Matrix) return Matrix.DecomposeLerp(a, b, share);
  const { Lerp } = a.constructor as { Lerp?: (a: Value, b: Value, share: number) => Value };
  return Lerp ? Lerp(a, b, share) : share < 0.5 ? a : b;
}

/** One property of one object, such as a knee's rotation, that clips take turns to move. */
export class Channel {
  private readonly rest: Value | undefined;
  private value: Value | undefined;
  private weight = 0;

  constructor(
    private readonly target: Holder,
    private readonly path: readonly string[],
  ) {
    const value = this.holder[path.at(-1)!] as Value | null | undefined;
    this.rest = value === null || value === undefined ? undefined : copyOf(value);
  }

  private get holder(): Holder {
    return this.path.slice(0, -1).reduce((holder, key) => holder[key] as Holder, this.target);
  }

  add(value: Value, weight: number): void {
    this.weight += weight;
    this.value = this.value === undefined ? value : mix(this.value, value, weight / this.weight);
  }

  /** Sets the property to the mix of what was added. Clips that do not move it count as its value at rest. */
  apply(): void {
    if (this.weight < 0.999 && this.rest !== undefined) this.add(this.rest, 1 - this.weight);
    if (this.value !== undefined) {
      this.holder[this.path.at(-1)!] = copyOf(this.value);
      (this.target as { markAsDirty?: (property: string) => void }).markAsDirty?.(this.path.join('.'));
    }
    [this.value, this.weight] = [undefined, 0];
  }
}

/** The channels of some clips. */
export class Channels {
  readonly all: Channel[] = [];
  private readonly byTarget = new Map<unknown, Map<string, Channel>>();

  has({ target, animation }: TargetedAnimation): boolean {
    return this.byTarget.get(target)?.has(animation.targetProperty) ?? false;
  }

  of(target: unknown, { targetProperty, targetPropertyPath }: Animation): Channel {
    const channels = this.byTarget.get(target) ?? new Map<string, Channel>();
    this.byTarget.set(target, channels);
    let channel = channels.get(targetProperty);
    if (!channel) {
      channel = new Channel(target as Holder, targetPropertyPath);
      channels.set(targetProperty, channel);
      this.all.push(channel);
    }
    return channel;
  }
}
