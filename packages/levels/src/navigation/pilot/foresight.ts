import type { Character, Input, Rect } from '@surefoot/controller';
import { type Capture, capture, changedPlatforms, rewind } from '@surefoot/controller/tools';
import type { Plan } from './plans.js';

interface Verdict<T> {
  readonly plan: Plan;
  /** The tick by which the try had to end. */
  readonly end: number;
  readonly outcome: T;
  /** The last of the world's ticks on which the plan steered. */
  readonly until: number;
}

/** How things stood when an input was chosen. */
interface Choice {
  readonly moment: Capture;
  readonly input: Input;
  readonly tick: number;
  readonly revision: number;
  readonly platforms: unknown;
}

const NONE: readonly Rect[] = [];

function sameInput(a: Input, b: Input): boolean {
  if (a === b) return true;
  for (const key in a) if ((a[key as never] || 0) !== (b[key as never] || 0)) return false;
  for (const key in b) if (!(key in a) && b[key as never]) return false;
  return true;
}

function sameState(a: Character, b: Character): boolean {
  const [ours, theirs] = [Object.values(a.context), Object.values(b.context)] as [unknown[], unknown[]];
  for (let i = 0; i < ours.length; i++) {
    const [one, other] = [ours[i], theirs[i]];
    if (one === other || typeof one === 'function' || typeof other === 'function') continue;
    if (typeof one !== 'object' || JSON.stringify(one) !== JSON.stringify(other)) return false;
  }
  return a.state === b.state;
}

/**
 * Tries inputs on a twin of a character, and leaves the character and its world as they are.
 *
 * A try that began with the input that was then chosen would end in the same way from the next tick. So its outcome is
 * kept for as long as the character does exactly what its twin did. That saves time, and changes no answer.
 */
export class Foresight<T> {
  private moment: Capture | undefined;
  private started = false;
  private verdicts: Verdict<T>[] = [];
  private choice: Choice | undefined;

  constructor(
    private readonly character: Character,
    /** In a world of its own. Pilots may share it. */
    readonly twin: Character,
  ) {}

  /** Begins a try from the character as it is now. The twin's world has no bodies, so `bodies` stand still for them. */
  begin(bodies = NONE): Character {
    const { twin } = this;
    rewind(twin, (this.moment ??= capture(this.character)));
    for (const body of bodies) twin.world.addPlatform(body);
    this.started = false;
    return twin;
  }

  /** False if the twin dies. The world has already made its step for the first tick. */
  step(input: Input): boolean {
    const { twin } = this;
    if (this.started) twin.world.step();
    this.started = true;
    twin.step(input);
    return twin.state !== 'dead';
  }

  /** The outcome of a plan, if it is known. */
  recall(plan: Plan, end: number): T | undefined {
    if (this.choice && !this.wentAsForeseen(this.choice)) this.verdicts = [];
    this.choice = undefined;
    const { tick } = this.character.world;
    for (const verdict of this.verdicts)
      if (verdict.end === end && plan.agrees?.(verdict.plan, tick, verdict.until)) return verdict.outcome;
    return undefined;
  }

  /** After a try that `recall` did not know. It must have had no bodies, and not depend on when the plan was taken up. */
  keep(plan: Plan, end: number, until: number, outcome: T): T {
    this.verdicts.push({ plan, end, outcome, until });
    return outcome;
  }

  private wentAsForeseen({ moment, input, tick, revision, platforms }: Choice): boolean {
    const { character, twin } = this;
    const { world } = character;
    if (world.tick !== tick + 1 || world.revision !== revision || changedPlatforms(world) !== platforms) return false;
    if (moment.tuning !== character.tuning) return false;
    rewind(twin, moment);
    twin.step(input);
    return sameState(twin, character);
  }

  /** Ends a tick's tries. */
  chose(input: Input): void {
    const { character } = this;
    const { world } = character;
    const { tick, revision } = world;
    // Verdicts that were not checked on this tick cannot be checked on the next.
    if (this.choice) this.verdicts = [];
    if (this.verdicts.length > 0)
      this.verdicts = this.verdicts.filter(
        ({ plan, until }) => until > tick && sameInput(plan.inputFor(character), input),
      );
    this.choice =
      this.verdicts.length === 0
        ? undefined
        : { moment: this.moment ?? capture(character), input, tick, revision, platforms: changedPlatforms(world) };
    this.moment = undefined;
  }
}
