import type { Transition } from '../chart/chart.js';
import { type Action, ANYWAY, type Env, type Guard } from '../rules/env.js';

/** Transitions that are taken together from one set of states, and all that follows from them. */
export class Step<Next> {
  /** The states that it leads to. This and the next three are worked out when the step is first taken. */
  next: Next | null = null;
  /** All its actions as one. */
  action: Action | null = null;
  /** It raises `decide` and `move`. */
  raises = false;
  /** It may leave the body on other ground than the last move found. */
  disturbs = false;
  /** This step joined with one of a later region. */
  readonly #joined = new Map<Step<Next>, Step<Next>>();

  /** It is enabled when `screen` gives this `bit` and its `guard`, if it has one, holds. */
  constructor(
    readonly transitions: readonly Transition[],
    readonly bit = ANYWAY,
    readonly guard: Guard | null = null,
  ) {}

  join(other: Step<Next>): Step<Next> {
    if (!this.#joined.has(other)) this.#joined.set(other, new Step([...this.transitions, ...other.transitions]));
    return this.#joined.get(other)!;
  }
}

function firstEnabled<Next>(steps: readonly Step<Next>[], holding: number, env: Env): Step<Next> | null {
  for (let i = 0; i < steps.length; i++) {
    const step = steps[i]!;
    if ((step.bit & holding) !== 0 && (step.guard === null || step.guard(env.context, env))) return step;
  }
  return null;
}

/** The steps to try for an event: the first that is enabled in each region or, if there is none, in `outer`. */
export class Choice<Next> {
  /** The bits of the steps that have a guard or are `always`. While none of them is set, the answer is `otherwise`. */
  readonly mask: number = 0;
  readonly otherwise: Step<Next> | null = null;

  constructor(
    private readonly regions: readonly (readonly Step<Next>[])[],
    private readonly outer: readonly Step<Next>[],
  ) {
    for (const { transitions, bit } of [...regions.flat(), ...outer]) {
      if (transitions[0]!.guard || !transitions[0]!.event) this.mask |= bit;
    }
    if ((this.mask & ANYWAY) === 0) this.otherwise = this.#search(ANYWAY, undefined as never);
  }

  /** The step that XState would take, or null. `holding` is what `screen` says of the context. */
  choose(holding: number, env: Env): Step<Next> | null {
    return (this.mask & holding) === 0 ? this.otherwise : this.#search(holding, env);
  }

  #search(holding: number, env: Env): Step<Next> | null {
    const { regions } = this;
    let chosen: Step<Next> | null = null;
    for (let i = 0; i < regions.length; i++) {
      const step = firstEnabled(regions[i]!, holding, env);
      if (step !== null) chosen = chosen === null ? step : chosen.join(step);
    }
    return chosen ?? firstEnabled(this.outer, holding, env);
  }
}
