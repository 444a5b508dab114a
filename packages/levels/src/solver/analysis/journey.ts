import { type Ability, scaleTuning } from '@surefoot/controller';
import * as builtIn from '@surefoot/controller/abilities';
import { createGame, type GameEntity } from '@surefoot/controller/game';
import { inputsThrough } from '../../navigation/graph/graph.js';
import { type Inputs, toTicks } from '../../navigation/graph/inputs.js';
import { Attempt } from '../growth/attempt.js';
import { isRefill, propTypes, withoutEnemies } from '../models/entities.js';
import { type Puzzle, puzzleOf } from '../puzzle/puzzle.js';
import type { Gain, Journey } from '../puzzle/report.js';
import { gap } from '../puzzle/targets.js';

/** What is changed on a way without being anything to gain. */
const SCENERY = new Set(['goal', 'checkpoint', 'coin', 'gem', 'door']);
/** The part of the budget that each ability is tried with. */
const SHARE = 0.1;

/** Plays a way, perhaps with one entity taken out, and notes its rooms and what it changes. */
function follow(puzzle: Puzzle, inputs: Inputs, without?: string): Pick<Journey, 'rooms' | 'gains'> & { end: string } {
  const game = createGame({ ...puzzle.options, runtime: 'compiled' });
  const placed = new Map(puzzle.entities.map((entity) => [entity.id, entity]));
  const rooms = [game.room.name];
  const gains = new Map<string, Gain>();
  const first = new Map<string, string>();
  const props = propTypes(puzzle);
  const isProp = ({ type }: GameEntity): boolean => props.has(type);
  // A prop may serve as a step without being moved.
  const isUsed = (entity: GameEntity): boolean =>
    isProp(entity)
      ? entity.x !== entity.previous.x || gap(entity, game.player.body) === 0
      : entity.state !== first.get(entity.id);
  for (const input of toTicks(inputs)) {
    for (const entity of game.entities) {
      const { id, type, character } = entity;
      if (id === without) game.remove(id);
      else if (!placed.has(id) || SCENERY.has(type) || isRefill(entity) || (character && !isProp(entity))) continue;
      else if (!first.has(id)) first.set(id, entity.state);
      else if (!gains.has(id) && isUsed(entity)) {
        const { name, room, x, y, width, height, properties: { ability } = {} } = placed.get(id)!;
        const gain = { id, type, name, room, x, y, width, height, seconds: game.time };
        gains.set(id, { ...gain, ...(typeof ability === 'string' && { ability }) });
      }
    }
    game.step(input);
    if (rooms.at(-1) !== game.room.name) rooms.push(game.room.name);
  }
  return { rooms, gains: [...gains.values()], end: JSON.stringify([game.finished, game.deaths, game.player.position]) };
}

/** The way to the room that was entered last, in the latest stage that came there. */
function farthest({ explorer, puzzle }: Attempt): Inputs {
  const { places } = explorer.graph;
  const roomAt = ({ x, y }: { x: number; y: number }): unknown =>
    puzzle.rooms.find(
      ({ bounds }) => x >= bounds.x && x < bounds.x + bounds.width && y > bounds.y && y <= bounds.y + bounds.height,
    );
  const firstVisits = new Map<unknown, number>();
  for (const { position, ticks } of places) {
    const room = roomAt(position);
    if (room) firstVisits.set(room, Math.min(ticks, firstVisits.get(room) ?? Infinity));
  }
  const [last] = [...firstVisits].sort((a, b) => b[1] - a[1])[0] ?? [];
  const { via } = places
    .filter(({ position }) => roomAt(position) === last)
    .reduce((a, b) => (b.ticks > a.ticks ? b : a), places[0]!);
  return via ? inputsThrough(via) : [];
}

/** Searches again with each ability that the player does not start with. */
function wouldOpen(attempt: Attempt): Journey['wouldOpen'] {
  const { puzzle, options: settings } = attempt;
  const { options, level } = withoutEnemies(puzzle);
  const { abilities = [], disabled = [] } = options;
  const missing = attempt.findings.filter(({ reached }) => !reached);
  const collect = missing.map(({ type }) => type);
  return (Object.values(builtIn) as Ability[]).flatMap((ability) => {
    const has = abilities.some(({ name }) => name === ability.name);
    if (has && !disabled.includes(ability.name)) return [];
    const added = scaleTuning({}, { from: 16, to: level.tileSize, abilities: [ability] });
    const changed = {
      ...options,
      abilities: has ? abilities : [...abilities, ability],
      disabled: disabled.filter((name) => name !== ability.name),
      tuning: { ...added, ...options.tuning },
    };
    const other = {
      ...puzzleOf(changed, createGame({ ...changed, runtime: 'compiled' }), collect),
      absent: withoutEnemies(puzzle).absent,
    };
    const targets = other.targets.filter(({ id }) => missing.some((finding) => finding.id === id));
    const onProgress = (): void => settings.onProgress?.(attempt.progress);
    const trial = new Attempt({ ...other, targets }, { budget: settings.budget * SHARE, thrifty: true, onProgress });
    trial.scout();
    // What the graph already reaches without the enemies is not opened by an ability.
    const barred = (id: string): boolean =>
      attempt.explorer.wanted.has(puzzle.targets.findIndex((target) => target.id === id));
    const opened = targets
      .filter(({ id }, index) => !trial.explorer.wanted.has(index) && barred(id))
      .map(({ id }) => id);
    return opened.length > 0 ? [{ ability: ability.name, targets: opened }] : [];
  });
}

export function journeyOf(attempt: Attempt): Journey {
  const { puzzle, findings } = attempt;
  const advice = findings.every(({ reached }) => reached) ? [] : wouldOpen(attempt);
  const goal = findings.find((finding) => finding.type === 'goal' && finding.reached);
  const calm = goal?.reached ? puzzle : withoutEnemies(puzzle);
  const inputs = goal?.reached ? goal.inputs : farthest(attempt);
  const { rooms, gains, end } = follow(calm, inputs);
  // A way to a goal needs only those things without which it would end otherwise.
  const needed = ({ id }: Gain): boolean => !goal || follow(calm, inputs, id).end !== end;
  return { rooms, gains: gains.filter(needed), wouldOpen: advice };
}
