import type { Character } from '../character/character.js';
import { CharacterCore } from '../character/character-core.js';
import { machinery } from '../machinery/machinery.js';
import { type CharacterEvent, type Input, readButtons } from '../rules/events.js';
import { checkChoice, checkObject, refuse } from '../checks/check.js';
import { clone, sameJson } from '../checks/json.js';
import { BODY } from '../game/children.js';
import { EntityCore } from '../game/entity.js';
import type { Game, PlayerOptions } from '../game/game.js';
import { GameCore } from '../game/game-core.js';
import { type Inputs, PLAYER, playerIndex } from '../game/players.js';
import type { Point } from '../geometry.js';
import type { Tap } from '../world/calls.js';
import { WorldCore } from '../world/world-core.js';
import type { WorldSnapshot } from '../world/world.js';
import { readTerrain, writeTerrain } from './terrain.js';

/** What can be recorded: a whole game, or one character with its world. */
export type Subject = Game | Character;

/** Something that the host did between two steps. */
export interface Call {
  /** `'world'`, `'game'`, `'player'` (also a lone character), `'player2'` and so on, an entity's id, or that id and `/character`. */
  readonly target: string;
  readonly method: string;
  readonly args: readonly unknown[];
}

/** Hears all that can change a subject, in order, and before any listener can answer it. */
export interface Watcher {
  /**
   * The subject has stepped. `worldStepped` is false if a lone character's world did not step just before it.
   * Steps with the same input share one copy of it: keep it, but do not change it. In a game of several it has the
   * other players' inputs in `others`, and `game.step` takes it as it is.
   */
  step(input: Input, worldStepped: boolean): void;
  /** The call's arguments are the watcher's to keep. They are JSON, except for the world of an `enter`. */
  call(call: Call): void;
}

export function coreOf(subject: unknown): GameCore | CharacterCore {
  return subject instanceof GameCore || subject instanceof CharacterCore
    ? subject
    : refuse('subject', subject, 'a game or a character');
}

export const playerOf = (core: GameCore | CharacterCore): CharacterCore =>
  core instanceof GameCore ? core.player : core;

export const playersOf = (core: GameCore | CharacterCore): readonly CharacterCore[] =>
  core instanceof GameCore ? core.players : [core];

/** The `players` option that makes a game's players again, as they are tuned now. Nothing for one plain player. */
export function severalOf({ players, roster }: GameCore): { players?: PlayerOptions[] } {
  return sameJson(roster, [{}])
    ? {}
    : { players: roster.map((own, i) => ({ ...own, tuning: players[i]!.baseTuning })) };
}

/** A copy of an input, with only what the character reads and what is not at rest. */
function essence(input: Input, buttons: readonly string[]): Input {
  const kept: Record<string, number | boolean> = {};
  if (input.moveX) kept.moveX = input.moveX;
  if (input.moveY) kept.moveY = input.moveY;
  for (const button of buttons) if ((input as Readonly<Record<string, unknown>>)[button]) kept[button] = true;
  return kept;
}

function targetOf(source: object, core: GameCore | CharacterCore): string | undefined {
  if (source instanceof WorldCore) return 'world';
  if (source === playerOf(core)) return PLAYER;
  if (source instanceof EntityCore) return source.id;
  return source === core ? 'game' : core instanceof GameCore ? (source as CharacterCore).owner?.id : undefined;
}

/** Tells `watcher` of every step and host call from now on. Returns the function that stops it. */
export function watch(subject: Subject, watcher: Watcher): () => void {
  const core = coreOf(subject);
  if (core instanceof CharacterCore && core.owner)
    refuse('subject', subject, "the game, since this character is a game's child");
  const lone = core instanceof CharacterCore;
  let { world } = core;
  // A lone character's world nearly always steps just before it does, so that step is held back to go with it.
  let worldStepped = false;
  // Input seldom changes, so ticks share one copy until it does.
  let input: Input = {};
  let held = 0;
  const { buttons } = playerOf(core).blueprint;
  const players = playersOf(core);
  const untap = (): void => {
    world.calls.taps = world.calls.taps.filter((each) => each !== tap);
  };
  const listen = (): void => {
    ({ world } = core);
    world.calls.taps = [...world.calls.taps, tap];
  };
  const tap: Tap = (source, method, args) => {
    const target = targetOf(source, core);
    if (target === undefined) return;
    const stepped = worldStepped;
    worldStepped = false;
    if (source === core && method === 'step') {
      const given = args[0] as Inputs;
      const down = readButtons(given, buttons);
      if (players.length > 1) {
        const others = players.slice(1).map((_, i) => essence(given.others?.[i] ?? {}, buttons));
        const now = { ...essence(given, buttons), others };
        if (!sameJson(now, input)) input = now;
      } else if (
        down !== held ||
        (given.moveX ?? 0) !== (input.moveX ?? 0) ||
        (given.moveY ?? 0) !== (input.moveY ?? 0)
      ) {
        input = essence(given, buttons);
        held = down;
      }
      watcher.step(input, stepped || !lone);
      return;
    }
    if (stepped) watcher.call({ target: 'world', method: 'step', args: [] });
    if (lone && source === world && method === 'step') worldStepped = true;
    else if (method === 'enter') {
      untap();
      listen();
      const { x, y } = args[1] as Point;
      watcher.call({ target, method, args: [world, { x, y }] });
    } else watcher.call({ target, method, args: method === 'send' ? [plainEvent(args[0])] : clone(args) });
  };
  listen();
  return untap;
}

/** A host may well pass its engine's vectors as points, and those are not JSON. */
function plainEvent(event: unknown): unknown {
  const fields = { ...(event as Record<string, unknown>) };
  for (const key of ['position', 'velocity']) {
    const point = fields[key] as Point | undefined;
    if (typeof point?.x === 'number' && Object.getPrototypeOf(point) !== Object.prototype)
      fields[key] = { x: point.x, y: point.y };
  }
  return clone(fields);
}

/** The call as pure JSON: the world that a character enters becomes its terrain and its state. */
export function storable(call: Call): Call {
  const [world, position] = call.args;
  if (!(world instanceof WorldCore)) return call;
  return { ...call, args: [{ level: writeTerrain(world), snapshot: world.snapshot() }, position] };
}

function worldFrom(given: unknown, tickRate: number): WorldCore {
  if (given instanceof WorldCore) return given;
  const { level, snapshot } = checkObject('world', given);
  const world = new WorldCore(readTerrain('world.level', level), { tickRate }, machinery);
  world.restore(snapshot as WorldSnapshot);
  return world;
}

function invoke(owner: object, allowed: readonly string[], method: string, args: readonly unknown[]): void {
  (owner as Record<string, (...all: readonly unknown[]) => void>)[checkChoice('method', method, allowed)]!(...args);
}

const BOX_METHODS: Readonly<Record<string, string>> = {
  moveBox: 'moveTo',
  teleportBox: 'teleport',
  removeBox: 'remove',
  pauseBox: 'pause',
  resumeBox: 'resume',
  sendBox: 'goTo',
};

/** Does again what a watched host did. */
export function applyCall(subject: Subject, { target, method, args }: Call): void {
  const core = coreOf(subject);
  const { world } = core;
  if (target === 'world') {
    if (!Object.hasOwn(BOX_METHODS, method))
      return invoke(world, ['step', 'addPlatform', 'addZone', 'setTile', 'restore'], method, args);
    const box = world.box(args[0] as number) ?? refuse('args[0]', args[0], 'the id of a platform or zone');
    return invoke(box, Object.values(BOX_METHODS), BOX_METHODS[method]!, args.slice(1));
  }
  const game = core instanceof GameCore ? core : undefined;
  if (game && target === 'game')
    return invoke(
      game,
      ['spawn', 'remove', 'restart', 'restore', 'send', 'setData', 'enterRoom', 'loadProgress'],
      method,
      args,
    );
  const child = game?.children.entities.byId.get(target);
  if (child) return invoke(child, ['send'], method, args);
  const character =
    playersOf(core)[playerIndex(target)] ?? game?.children.entities.byId.get(target.slice(0, -BODY.length))?.character;
  if (!character) refuse('target', target, 'the world, the game, the player or one of its entities');
  if (method === 'send')
    checkChoice('args[0].type', (args[0] as CharacterEvent | undefined)?.type, character.blueprint.calls);
  const ready = method === 'enter' ? [worldFrom(args[0], world.tickRate), args[1]] : args;
  invoke(character, ['send', 'step', 'setTuning', 'enter', 'restore'], method, ready);
}
