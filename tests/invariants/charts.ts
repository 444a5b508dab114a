import { type Ability, defineAbility } from '@surefoot/controller';
import fc from 'fast-check';

const index = fc.nat(30);
const drawn = fc.record({
  /** Each state picks its place: a region of its own, a built-in holder, or an earlier state. */
  places: fc.array(index, { minLength: 1, maxLength: 8, size: 'max' }),
  transitions: fc.array(
    fc.record({
      from: index,
      to: fc.option(index, { nil: undefined }),
      on: fc.constantFrom('decide', 'decide', 'move', 'always'),
      period: fc.integer({ min: 1, max: 7 }),
      priority: fc.constantFrom(0, 0, 1, -1),
    }),
    { maxLength: 14, size: 'max' },
  ),
});

const pick = <T>(list: readonly T[], at: number): T => list[at % list.length];

function build({ places, transitions }: typeof drawn extends fc.Arbitrary<infer Value> ? Value : never) {
  const states: Record<string, any> = {};
  const regionOf: Record<string, string> = {};
  for (const name of ['grounded', 'airborne', 'idle', 'run', 'jump', 'fall']) regionOf[name] = 'alive';
  const actions: Record<string, any> = {};
  /** An action that signals its own name, so that the signals show the order in which actions ran. */
  const note = (name: string): string => {
    actions[name] = (context, tick) => {
      context.notes++;
      tick.signal('ran', { name });
    };
    return name;
  };
  const add = (name: string, parent: string | undefined): void => {
    states[name] = {
      ...(parent ? { parent } : { region: true }),
      entry: [note(`${name}In`)],
      exit: [note(`${name}Out`)],
    };
    regionOf[name] = parent ? (regionOf[parent] ?? parent) : name;
    if (states[parent]) states[parent].initial ??= name;
  };
  places.forEach((place, i) => {
    const parent = pick([undefined, 'alive', 'grounded', 'airborne', ...Object.keys(states)], place);
    add(`s${i}`, parent);
    if (!parent) add(`s${i}first`, `s${i}`);
  });

  const guards: Record<string, any> = {};
  const list = transitions.map(({ from: source, to: target, on, period, priority }, i) => {
    const from = pick([...Object.keys(states), ...Object.keys(regionOf), 'alive'], source);
    const region = regionOf[from] ?? 'alive';
    const targets = Object.keys(regionOf).filter((name) => regionOf[name] === region && name !== region);
    const eventlessInRegion = on === 'always' && region !== 'alive';
    const to = target === undefined && !eventlessInRegion ? undefined : pick(targets.reverse(), target ?? 0);
    // Every action counts in `notes`, and only a few may run in a tick, so no chain of transitions goes on for ever.
    guards[`g${i}`] = (context) => (context.clock + i) % period === 0 && (on !== 'always' || context.notes < 6);
    const travels = on === 'move' && region === 'alive' ? ['move'] : [];
    return { from, on, to, priority, guard: `g${i}`, actions: eventlessInRegion ? [] : [note(`t${i}`), ...travels] };
  });
  const count = (context): void => {
    context.clock++;
    context.notes = 0;
  };
  return {
    name: 'random',
    memory: { clock: 0, notes: 0 },
    signals: { ran: {} },
    count,
    guards,
    actions,
    states,
    transitions: list,
  };
}

/** Random abilities: nested states and regions, with transitions of every kind between them. */
export const charts: fc.Arbitrary<Ability> = drawn.map((values) => {
  const definition = build(values);
  const { states, transitions } = definition;
  return Object.assign(defineAbility(definition as any), {
    [fc.toStringMethod]: () => JSON.stringify({ states, transitions }),
  });
});
