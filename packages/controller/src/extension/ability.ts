import type { StateName, StatesIn } from './state-names.js';
import type { Point, Rect } from '../geometry.js';
import type { World } from '../world/world.js';
import type { Tuning, TuningField } from '../tuning/tuning.js';

/** The context as guards and actions see it. Move the body by its speed or by `Tick.shift`, never by hand. */
export interface CharacterContext {
  /** The body's box, on whole pixels. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Its own speed in px/s, which the `travel` action then moves it by. */
  vx: number;
  vy: number;
  /** Sideways speed inherited from a platform, on top of `vx`. */
  carryX: number;
  /** 1 for right, -1 for left. */
  facing: number;
  readonly grounded: boolean;
  /** For `count`: ground or a spring has borne the body since the last one. An action sets it to refill air moves. */
  foothold: boolean;
  /** The ground's rise over run, positive when it rises to the right. */
  readonly slope: number;
  /** The ground's grip: 1 is usual, and 0.1 is ice. */
  readonly friction: number;
  /** The side on which a wall stopped the last move, or 0. */
  readonly wall: number;
  readonly ceiling: boolean;
  /** The id of the platform being ridden, or 0. */
  readonly platform: number;
  /** The id of the body that it is pushing, or 0. */
  readonly pushing: number;
  /** What has killed it, or `''`. It is set just before the chart goes to `dead`. */
  readonly cause: string;
  /** Ticks left of coyote time and of the jump buffer. Each is open while it is 0 or more; -1 closes it. */
  coyote: number;
  buffer: number;
  /** Ticks since take-off while that jump is still held. -1 means that there is no jump to cut. */
  jumpTicks: number;
  /** While true, one-way ground does not hold the body. */
  passPlanks: boolean;
  /** Ticks left in which input is ignored, and in which hazards do nothing. */
  lockTicks: number;
  invulnerableTicks: number;
  /** This tick's direction. An ability's `count` may overrule it. */
  moveX: number;
  moveY: number;
}

/** A tagged cell, whose `id` is 0, or a tagged zone. */
export interface Tagged extends Rect {
  readonly id: number;
}

/** What a guard or action can ask and do, besides reading and changing the context. */
export interface Tick<
  Fields = object,
  Button extends string = string,
  Signals = Record<string, object>,
  Events = object,
> {
  readonly world: World;
  readonly tuning: Tuning & Fields;
  readonly tickRate: number;
  /** The world's bounds, turned with gravity like the context and all that is asked here. */
  readonly bounds: Rect;
  /** Seconds as a whole number of ticks. */
  ticks(seconds: number): number;
  held(button: Button | 'jump' | 'run'): boolean;
  /** Whether the button went down on this tick. */
  pressed(button: Button | 'jump' | 'run'): boolean;
  /** Whether the body would be clear of solids if it stood so many whole pixels away. One-way ground is no solid. */
  fits(dx: number, dy: number): boolean;
  /** Whether any solid pixel lies in a box of the world. */
  solid(x: number, y: number, width: number, height: number): boolean;
  /** Whether anything harmful lies in a box of the world. */
  hazard(x: number, y: number, width: number, height: number): boolean;
  /** Whether something lies within so many pixels under the feet. */
  groundWithin(pixels: number): boolean;
  /** Whether the body will have fallen onto safe ground before the buffered jump press runs out. */
  aboutToLand(): boolean;
  /** The cell or zone with this tag in a box of the world, nearest its middle. The result holds until the next call. */
  tagged(tag: string, x: number, y: number, width: number, height: number): Tagged | undefined;
  /** The sum of the `flow` of the zones with this tag that hold the body's middle. The result holds until the next call. */
  flow(tag: string): Point;
  /** The data of one of the ability's events while that event is being handled, and otherwise undefined. */
  received<Name extends keyof Events & string>(type: Name): Events[Name] | undefined;
  /** For actions: ends all motion and any jump, and drops the parts of a pixel, so that the position is exact. */
  stop(): void;
  /** For actions: takes back the speed that gravity added on this tick. */
  cancelGravity(): void;
  /** The id of the solid platform in a box of the world, or 0. */
  platformIn(x: number, y: number, width: number, height: number): number;
  /**
   * For actions: the platform or zone with this id carries the body, as a floor does, until the next tick.
   * Call it on entering a state and in that state's move. 0, the id of terrain, lets go.
   */
  attach(id: number): void;
  /** For actions: moves the body by whole pixels, as far as it can go. True if it went all the way. */
  shift(dx: number, dy: number): boolean;
  /** For actions: jumps at this upward speed, uses up the press, and signals `jumped` with this `kind`. */
  jump(speed: number, kind: string): void;
  /** For actions: changes the body's size about its feet, lifting its riders. False, and no change, without room. */
  resize(width: number, height: number): boolean;
  /** For actions: the character dies before the tick ends. */
  kill(cause: string): void;
  /** For actions: sends one of the ability's signals. */
  signal<Name extends keyof Signals & string>(type: Name, data: Signals[Name]): void;
}

/** The chart's own guards that an ability may name. */
export type BuiltInGuard = 'onGround' | 'inAir' | 'moving' | 'still' | 'rising' | 'falling' | 'mayJump' | 'mayDrop';
/** The chart's own actions that an ability may name. `move` is `cutJump`, `steer` and `travel` in turn. */
export type BuiltInAction = 'move' | 'cutJump' | 'steer' | 'travel' | 'takeOff' | 'dropThrough' | 'impulse';

/** A transition that an ability adds. */
export interface AbilityTransition<
  Guard extends string = string,
  Action extends string = string,
  State extends string = string,
  Event extends string = never,
> {
  /** The state or states that it leaves, or is tried in. One written as `'swim?'` is left out if no ability has it. */
  readonly from: State | readonly State[];
  /**
   * `decide` comes once a tick, before the move. `move` replaces a state's movement, and must end with `travel`.
   * `always` is tried after every change, and needs a guard. `impulse` takes the place of the answer to
   * `hero.impulse`, so name the action `impulse` in it. Any other is one of the ability's `events`.
   */
  readonly on: 'decide' | 'move' | 'always' | 'impulse' | Event;
  readonly guard?: Guard;
  /** A state's name. Without one, only the actions run. */
  readonly to?: State;
  readonly actions?: readonly Action[];
  /**
   * The innermost state's transitions are tried first. Within one state, higher priorities come first, then
   * the chart's own, then abilities in the order given. The default, and the chart's own, is 0.
   */
  readonly priority?: number;
}

type KeysIn<Each> = Each extends unknown ? keyof Each : never;

/** A list as it is written if every item is `Allowed`. If not, a list of those, so that the error is at the item. */
type Checked<Written, Allowed> = Written extends readonly (infer Each extends Allowed)[]
  ? [KeysIn<Each>] extends [keyof Allowed]
    ? Written
    : readonly Allowed[]
  : readonly Allowed[];

/** A state that an ability adds. */
export interface AbilityState<Action extends string = string> {
  /** The state that holds it: `alive` by default, or `grounded`, `airborne`, or another ability state. */
  readonly parent?: string;
  /** For a state that holds others, the one to enter first. */
  readonly initial?: string;
  /** Makes it a region that runs alongside movement, while the character lives. It needs `initial`. */
  readonly region?: boolean;
  readonly entry?: readonly Action[];
  readonly exit?: readonly Action[];
}

/** A tuning field that an ability adds. Numbers are for 16 px tiles, by convention. */
export interface AbilityField extends TuningField {
  readonly default: number | boolean | string;
}

/** The values of an ability's tuning fields. */
export type FieldValues<Fields extends Record<string, AbilityField>> = {
  readonly [Name in keyof Fields]: Fields[Name]['default'] extends number
    ? number
    : Fields[Name]['default'] extends boolean
      ? boolean
      : string;
};

/** What `defineAbility` takes. The names of its guards, actions and memory are private. The rest must be unique. */
export interface AbilityDefinition<
  Fields extends Record<string, AbilityField>,
  Button extends string,
  Memory,
  Signals,
  State extends string,
  Guard extends string,
  Action extends string,
  Name extends string = string,
  Events = Record<never, never>,
  Written = unknown,
> {
  /** Stored in snapshots and replays. */
  readonly name: Name;
  readonly tuning?: Fields;
  /** Boolean fields that it reads from the input. */
  readonly buttons?: readonly Button[];
  /** Fields that it adds to the context, with the values that they start and respawn with: numbers, booleans or strings. */
  readonly memory?: Memory;
  /** Its signals, each with an example of its data, which gives the type. */
  readonly signals?: Signals;
  /** Events that the host may send it, each with an example of its data, which they are checked against. */
  readonly events?: Events;
  /**
   * Lets it cost almost nothing while it is not in use. It is a promise about the time when its memory is as it
   * started: its `count` does nothing unless one of these buttons is held (or jump is buffered), and none of its moves
   * starts unless that holds, or an axis listed here is not 0, or the body begins the tick in a tagged cell or zone.
   */
  readonly wakesOn?: readonly (NoInfer<Button> | 'jump' | 'run' | 'moveX' | 'moveY' | 'tag')[];
  /** Runs on every living tick, after the coyote and buffer counters. The place for cooldowns. */
  readonly count?: (
    context: CharacterContext & Memory,
    tick: Tick<FieldValues<Fields>, Button, Signals, Events>,
  ) => void;
  /**
   * Runs in place of `count` while the ability is switched off, to undo what could not be undone at once.
   * Without it, switching the ability on again resets its memory.
   */
  readonly whileOff?: (
    context: CharacterContext & Memory,
    tick: Tick<FieldValues<Fields>, Button, Signals, Events>,
  ) => void;
  readonly guards?: Record<
    Guard,
    (context: Readonly<CharacterContext & Memory>, tick: Tick<FieldValues<Fields>, Button, Signals, Events>) => boolean
  >;
  readonly actions?: Record<
    Action,
    (context: CharacterContext & Memory, tick: Tick<FieldValues<Fields>, Button, Signals, Events>) => void
  >;
  readonly states?: Record<State, AbilityState<NoInfer<Action> | BuiltInAction>>;
  readonly transitions?: Checked<
    Written,
    NoInfer<
      AbilityTransition<
        Guard | BuiltInGuard,
        Action | BuiltInAction,
        StateName<StatesIn<Written>, State>,
        keyof Events & string
      >
    >
  >;
}

/** The types that abilities add to a character. */
export interface Extras {
  readonly tuning: unknown;
  readonly input: unknown;
  readonly memory: unknown;
  readonly signals: unknown;
  readonly state: string;
  readonly name?: string;
  readonly events?: unknown;
}

/** The names of the abilities that added these types. */
export type NameOf<Adds extends Extras> = Adds extends { readonly name: infer Name extends string } ? Name : string;

/** The events that they declare. Where the abilities are not known, any event. */
export type EventOf<Adds extends Extras> = {
  readonly type: string;
  readonly [field: string]: unknown;
} & (string extends NameOf<Adds>
  ? unknown
  : { [Type in keyof Adds['events']]: { readonly type: Type } & Adds['events'][Type] }[keyof Adds['events']]);

/** An opt-in addition to the character's chart, made by `defineAbility`. */
export interface Ability<Adds extends Extras = Extras> {
  readonly name: string;
  /** The unit, range and default of each tuning field that it adds. */
  readonly tuning: Readonly<Record<string, AbilityField>>;
  /** The boolean fields that it reads from the input. */
  readonly buttons: readonly string[];
  /** Only carries types: it has no value. */
  readonly adds?: Adds;
}

/** One part of every member of a union of abilities, joined. */
export type Joined<A, Part extends keyof Extras> = (
  A extends Ability<infer Adds>
    ? (part: Adds[Part]) => void
    : never
) extends (all: infer All) => void
  ? All
  : never;

/** For memories that give one name two types, which cannot be joined. */
type Merged<Each> = { [Key in KeysIn<Each>]: Each extends Record<Key, infer Value> ? Value : never };

/** The types that a union of abilities adds. */
export interface ExtrasOf<A> {
  readonly tuning: Joined<A, 'tuning'>;
  readonly input: Joined<A, 'input'>;
  readonly memory: [Joined<A, 'memory'>] extends [never]
    ? Merged<A extends Ability<infer Adds> ? Adds['memory'] : never>
    : Joined<A, 'memory'>;
  readonly signals: Joined<A, 'signals'>;
  readonly state: A extends Ability<infer Adds> ? Adds['state'] : never;
  readonly name: A extends Ability<infer Adds> ? NameOf<Adds> : never;
  readonly events: Joined<A, 'events'>;
}
