import { checkBoolean, checkKeys, checkList, checkNumber, checkObject } from '../checks/check.js';

/** A clip, and how to play it. */
export interface ClipOptions<Clip> {
  readonly clip: Clip;
  /** If false, it stays on its last frame. By default a state's clip loops, except that of `dead`. A signal's never does. */
  readonly loop?: boolean;
  /** Multiplies its speed. Default 1. */
  readonly speed?: number;
  /**
   * Makes its speed follow the character's: at this many px/s it plays as it was made.
   * For `run` the default is the tuning's `runSpeed`. 0 turns it off.
   */
  readonly travelSpeed?: number;
  /** Seconds that it takes to fade in. */
  readonly blendTime?: number;
  /** For a signal's clip: it plays only in these states. By default it plays until the state's clip changes. */
  readonly during?: readonly string[];
}

/** Which clip shows what. A clip is whatever the engine plays, or its name. */
export interface AnimationTable<Clip = string> {
  /** By state name. A state with no clip takes its parent's, such as `airborne` for `jump` and `fall`. */
  readonly states: { readonly [state: string]: Clip | ClipOptions<Clip> };
  /** By signal name, such as `landed`. Each plays once, in place of the state's clip. */
  readonly signals?: { readonly [signal: string]: Clip | ClipOptions<Clip> };
  /** Seconds that one clip takes to fade into the next. Default 0.12. */
  readonly blendTime?: number;
}

/** What the engine knows of a clip. */
export interface ClipFacts<Found> {
  /** The engine's own object for it. */
  readonly found: Found;
  /** Its length at normal speed. */
  readonly seconds: number;
  /** Whether it was made to loop, if the engine keeps that. */
  readonly loop?: boolean;
}

/** Looks a clip up in the engine, and throws if there is none. `field` is its place in the table, for the message. */
export type FindClip<Clip, Found> = (clip: Clip, field: string) => ClipFacts<Found>;

/** A row of the table, checked and with its defaults. */
export interface Row<Found> extends Required<ClipFacts<Found>> {
  readonly speed: number;
  readonly travelSpeed: number | 'runSpeed';
  readonly blendTime: number;
  readonly during: readonly unknown[] | undefined;
}

const optionNames = ['clip', 'loop', 'speed', 'travelSpeed', 'blendTime', 'during'];

export function readTable<Clip, Found>(
  table: AnimationTable<Clip>,
  find: FindClip<Clip, Found>,
): Record<'states' | 'signals', Map<string, Row<Found>>> {
  checkKeys('animations', table, ['states', 'signals', 'blendTime']);
  const blendTime = checkNumber('animations.blendTime', table.blendTime ?? 0.12, 0, 60);

  function readRow(part: 'states' | 'signals', name: string, given: unknown): Row<Found> {
    const field = `animations.${part}.${name}`;
    const hasOptions = typeof given === 'object' && given !== null && 'clip' in given;
    const options = (hasOptions ? given : { clip: given }) as ClipOptions<Clip>;
    checkKeys(field, options, optionNames);
    const { found, seconds, loop = name !== 'dead' } = find(options.clip, field);
    return {
      found,
      seconds,
      loop: part === 'states' && checkBoolean(`${field}.loop`, options.loop ?? loop),
      speed: checkNumber(`${field}.speed`, options.speed ?? 1, 0, 1000),
      travelSpeed:
        options.travelSpeed === undefined && name === 'run'
          ? 'runSpeed'
          : checkNumber(`${field}.travelSpeed`, options.travelSpeed ?? 0, 0, 1e6),
      blendTime: checkNumber(`${field}.blendTime`, options.blendTime ?? blendTime, 0, 60),
      during: options.during && checkList(`${field}.during`, options.during),
    };
  }
  const read = (part: 'states' | 'signals', rows: unknown): Map<string, Row<Found>> =>
    new Map(
      Object.entries(checkObject(`animations.${part}`, rows)).map(([name, row]) => [name, readRow(part, name, row)]),
    );
  return { states: read('states', table.states), signals: read('signals', table.signals ?? {}) };
}
