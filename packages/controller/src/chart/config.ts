/** A transition. Guards and actions go by name, and a target is `#` and a state's name. */
export interface TransitionConfig<Guard extends string = string, Action extends string = string> {
  readonly guard?: Guard;
  readonly target?: string;
  readonly actions?: readonly Action[];
  readonly reenter?: boolean;
}

/** The part of XState's state config that both runtimes run. */
export interface StateConfig<Guard extends string = string, Action extends string = string> {
  readonly type?: 'parallel';
  readonly initial?: string;
  readonly entry?: readonly Action[];
  readonly exit?: readonly Action[];
  readonly on?: Readonly<Record<string, readonly TransitionConfig<Guard, Action>[]>>;
  readonly always?: readonly TransitionConfig<Guard, Action>[];
  readonly states?: Readonly<Record<string, StateConfig<Guard, Action>>>;
}

/** Transitions in one event after which a chart counts as going round in circles. */
export const MOST_STEPS = 100;
