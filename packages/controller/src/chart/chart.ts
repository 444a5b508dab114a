/** A transition. Guards and actions go by name, and a target is `#` and a state's name. */
export interface TransitionConfig<Guard extends string = string, Action extends string = string> {
  readonly guard?: Guard;
  readonly target?: string;
  readonly actions?: readonly Action[];
  readonly reenter?: boolean;
  /** The bit of its ability in `env.awake`, if its guard cannot hold while that sleeps. */
  readonly bit?: number;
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

/** A transition, with its states looked up. `event` is '' for an `always` transition, and `index` its place in its list. */
export interface Transition extends Omit<TransitionConfig, 'target'> {
  readonly source: State;
  readonly target: State | undefined;
  readonly event: string;
  readonly index: number;
}

/** A state, linked to those around it. Its first four fields are as on XState's state nodes. */
export interface State {
  readonly key: string;
  readonly type: 'atomic' | 'compound' | 'parallel';
  readonly parent: State | undefined;
  readonly states: Record<string, State>;
  readonly config: StateConfig;
  readonly transitions: Transition[];
}

/** A chart's states by name, parents before children and in the order written. Names are unique in a chart. */
export interface Chart {
  readonly root: State;
  readonly states: Readonly<Record<string, State>>;
  /** The one list that stands for these innermost states, so that lists can be compared with `===`. */
  readonly intern: (leaves: readonly State[]) => readonly State[];
}

export function chartOf(rootConfig: StateConfig): Chart {
  const states: Record<string, State> = {};
  const link = (key: string, config: StateConfig, parent?: State): State => {
    const type = config.type ?? (config.states ? 'compound' : 'atomic');
    const state: State = (states[key] = { key, type, parent, states: {}, config, transitions: [] });
    for (const name in config.states) state.states[name] = link(name, config.states[name]!, state);
    return state;
  };
  const root = link('character', rootConfig);
  for (const source of Object.values(states)) {
    for (const [event, list] of Object.entries({ ...source.config.on, '': source.config.always ?? [] })) {
      list.forEach((each, index) => {
        source.transitions.push({ ...each, source, target: states[each.target?.slice(1) ?? ''], event, index });
      });
    }
  }
  const lists: Record<string, readonly State[]> = {};
  return { root, states, intern: (leaves) => (lists[leaves.map((leaf) => leaf.key).join()] ??= leaves) };
}
