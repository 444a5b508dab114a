import { checkChoice } from '../checks/check.js';
import type { Context, Memory } from '../rules/context.js';
import { type Action, ALL_AWAKE, ANYWAY, type Env, FIRST_ABILITY } from '../rules/env.js';

interface Sleeper {
  /** `ANYWAY` for one that never sleeps. */
  readonly bit: number;
  readonly keys: readonly string[];
  readonly starts: readonly unknown[];
  readonly count: Action | undefined;
}

function isAtRest(c: Context, { keys, starts }: Sleeper): boolean {
  for (let i = 0; i < keys.length; i++) if (c[keys[i] as keyof Context] !== starts[i]) return false;
  return true;
}

function touchesTag(c: Context, { probe }: Env): boolean {
  probe.cover(c.x, c.y, c.x + c.width, c.y + c.height);
  for (let i = 0; i < probe.areaCount; i++) {
    const area = probe.areas[i]!;
    if (area.tag !== undefined && area.overlaps(c.x, c.y, c.x + c.width, c.y + c.height)) return true;
  }
  return false;
}

/**
 * Works out which abilities need attention, as bits of `env.awake`. One sleeps while none of its `wakesOn` holds and its
 * memory is as it started. That is only a short cut of the compiled runtime, so it is in no snapshot.
 */
export class Sleep {
  private readonly sleepers: Sleeper[] = [];
  private nextBit = FIRST_ABILITY;
  /** The abilities that each cue wakes. */
  private readonly byButton: number[];
  private readonly by = { moveX: 0, moveY: 0, tag: 0 };

  constructor(private readonly buttons: readonly string[]) {
    this.byButton = buttons.map(() => 0);
  }

  /** Returns the ability's bit. */
  add(name: string, cues: readonly string[] | undefined, memory: Memory, count: Action | undefined): number {
    const bit = cues && this.nextBit < ANYWAY ? this.nextBit : ANYWAY;
    if (bit !== ANYWAY) this.nextBit *= 2;
    for (const cue of cues ?? []) {
      const index = this.buttons.indexOf(checkChoice(`${name}.wakesOn`, cue, [...this.buttons, ...Object.keys(this.by)]));
      if (index >= 0) this.byButton[index]! |= bit;
      else this.by[cue as keyof Sleep['by']] |= bit;
    }
    this.sleepers.push({ bit, keys: Object.keys(memory), starts: Object.values(memory), count });
    return bit;
  }

  /** The abilities that the input wakes. A jump press counts for as long as it is buffered. */
  byInput(c: Context): number {
    const { by, byButton } = this;
    let awake = ANYWAY | (c.moveX !== 0 ? by.moveX : 0) | (c.moveY !== 0 ? by.moveY : 0);
    for (let held = c.held | +(c.buffer >= 0), i = 0; held !== 0; held >>= 1, i++) if (held & 1) awake |= byButton[i]!;
    return awake;
  }

  /** Runs once a tick: decides who is awake, and runs their counts. */
  readonly count: Action = (c, env) => {
    const { sleepers } = this;
    const before = env.awake;
    let awake = env.maySleep ? this.byInput(c) : ALL_AWAKE;
    if (this.by.tag !== 0 && touchesTag(c, env)) awake |= this.by.tag;
    for (let i = 0; i < sleepers.length; i++) {
      const sleeper = sleepers[i]!;
      const { bit, count } = sleeper;
      if ((awake & bit) === 0 && ((before & bit) === 0 || isAtRest(c, sleeper))) continue;
      awake |= bit;
      if (count === undefined) continue;
      count(c, env);
      // It may have overruled the input.
      awake |= this.byInput(c);
    }
    env.awake = awake;
  };
}
