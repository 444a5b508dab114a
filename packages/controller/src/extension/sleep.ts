import { checkChoice } from '../checks/check.js';
import type { Context, Memory } from '../rules/context.js';
import { type Action, ALL_AWAKE, ANYWAY, type Env, FIRST_ABILITY } from '../rules/env.js';

/** `busy` has the bits of the abilities whose memory may not be as it started. */
export type SleepEnv = Env & { busy: number };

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
  private all = 0;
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
    this.all |= bit;
    for (const cue of cues ?? []) {
      const index = this.buttons.indexOf(
        checkChoice(`${name}.wakesOn`, cue, [...this.buttons, ...Object.keys(this.by)]),
      );
      if (index >= 0) this.byButton[index]! |= bit;
      else this.by[cue as keyof Sleep['by']] |= bit;
    }
    this.sleepers.push({ bit, keys: Object.keys(memory), starts: Object.values(memory), count });
    return bit;
  }

  /** The abilities whose buttons are held. A jump press counts for as long as it is buffered. */
  private byButtons(c: Context): number {
    let awake = ANYWAY;
    for (let held = c.held | +(c.buffer >= 0), i = 0; held !== 0; held >>= 1, i++)
      if (held & 1) awake |= this.byButton[i]!;
    return awake;
  }

  private byInput(c: Context): number {
    return this.byButtons(c) | (c.moveX !== 0 ? this.by.moveX : 0) | (c.moveY !== 0 ? this.by.moveY : 0);
  }

  /** Call it after an action of an ability, which may have changed its memory, overruled the input or moved the body. */
  acted(c: Context, env: SleepEnv, bit: number): void {
    env.busy |= bit;
    env.awake |= bit | this.byInput(c) | this.by.tag;
  }

  /** Runs once a tick: decides who is awake, and runs the counts of those that may have something to count. */
  count(c: Context, env: SleepEnv): void {
    const { sleepers } = this;
    const unsure = env.awake === ALL_AWAKE ? ALL_AWAKE : env.busy;
    const pressed = env.maySleep ? this.byButtons(c) : ALL_AWAKE;
    let busy = 0;
    if (((unsure | pressed) & this.all) !== 0) {
      for (let i = 0; i < sleepers.length; i++) {
        const sleeper = sleepers[i]!;
        const { bit } = sleeper;
        if ((pressed & bit) === 0 && ((unsure & bit) === 0 || isAtRest(c, sleeper))) continue;
        busy |= bit;
        sleeper.count?.(c, env);
      }
    }
    env.busy = busy;
    env.awake = busy | this.byInput(c) | (this.by.tag !== 0 && touchesTag(c, env) ? this.by.tag : 0);
  }
}
