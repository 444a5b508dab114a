import type { Rect } from '@surefoot/controller';
import { inputsThrough, type Move, movesTo, type Place } from '../../navigation/graph/graph.js';
import { mix } from '../../navigation/graph/hash.js';
import { type Inputs, NOTHING } from '../../navigation/graph/inputs.js';
import { stanceOf } from '../../navigation/graph/spots.js';
import type { Attempt } from '../growth/attempt.js';
import { Explorer } from '../growth/explorer.js';
import { Refiner } from '../growth/refiner.js';
import { withoutEnemies } from '../models/entities.js';
import { GameModel } from '../models/game-model.js';
import { replayOf } from '../models/referee.js';
import type { Trap } from '../puzzle/report.js';
import { Examples } from './examples.js';
import { Prospects } from './prospects.js';
import { placeAfter, spread } from './regions.js';

/** Ticks of search for a way out of each trap: finely, and among its enemies. */
const FINE_SEARCH = 150_000;
const ENEMY_SEARCH = 40_000;
/** In seconds, beyond the game's own delay. */
const LONGEST_RESPAWN = 70;

/** A move of the first graph, and what it changes in the real game. */
interface Entry {
  readonly move: Move;
  readonly changes: Trap['changes'];
}

/** False if the run ends on the way. */
function play(model: GameModel, inputs: Inputs): boolean {
  for (const [ticks, input] of inputs) for (let tick = 0; tick < ticks; tick++) if (!model.step(input)) return false;
  return true;
}

/** Plays a move that ends in death, and waits until the player is back. False if it never stands again. */
function dieBy(model: GameModel, { from, inputs }: Move, respawnDelay = 0.5): boolean {
  const { player } = model;
  model.load(from.saved);
  play(model, inputs);
  for (let tick = 0; tick < (respawnDelay + LONGEST_RESPAWN) * player.world.tickRate; tick++) {
    if (model.step(NOTHING) && player.state !== 'respawning' && stanceOf(player) !== 'air') return true;
  }
  return false;
}

/**
 * The places with no way to a goal get a second graph, of a real game. There a place also knows where the player would
 * come back, so that a death is a move like any other.
 */
class TrapSearch {
  private readonly model: GameModel;
  private readonly explorer: Explorer;
  private readonly prospects: Prospects;
  /** For each place where a way leaves the safe ones, the move of the first graph that does. */
  private readonly entries = new Map<Place, Entry>();
  /** The places from which a death has been played. */
  private readonly dead = new Set<Place>();
  private good = new Set<Place>();

  constructor(
    private readonly attempt: Attempt,
    /** The keys of the places with a way to a goal. */
    private readonly safe: ReadonlySet<number>,
    private readonly going: () => boolean,
    examples: Examples,
  ) {
    const { puzzle } = attempt;
    const model = (this.model = attempt.charge(new GameModel(withoutEnemies(puzzle))));
    const goals = puzzle.targets.flatMap(({ type }, index) => (type === 'goal' ? [index] : []));
    this.explorer = new Explorer(model, new Set(goals), {
      detail: () => mix(model.game.respawnPoint.x, model.game.respawnPoint.y),
      skips: ({ key }) => safe.has(key),
    });
    this.prospects = new Prospects(this.explorer, examples, ({ key }) => safe.has(key));
  }

  run(): Trap[] {
    this.enter();
    this.grow();
    const traps: Trap[] = [];
    const settled = new Set<number>();
    for (const entry of this.entries.keys()) {
      if (this.good.has(entry) || settled.has(entry.spot)) continue;
      const inside = (): Set<Place> => spread([entry], ({ moves }) => moves.map(placeAfter));
      this.searchFinely(entry, inside());
      if (this.good.has(entry)) continue;
      const places = inside();
      for (const { spot } of places) settled.add(spot);
      const trap = this.prove(this.entries.get(entry)!, [...places]);
      if (trap) traps.push(trap);
    }
    return traps;
  }

  /** Plays each way out of the safe places in the real game. */
  private enter(): void {
    const { model, safe } = this;
    const { places } = this.attempt.explorer.graph;
    const saves = new Map<Place, unknown>([[places[0]!, model.save()]]);
    const entered = new Set<Place>();
    for (const move of places.flatMap(({ key, moves }) => (safe.has(key) ? moves : []))) {
      const end = placeAfter(move);
      if (!end || safe.has(end.key) || entered.has(end)) continue;
      entered.add(end);
      for (const step of movesTo(move.from).filter(({ to }) => !saves.has(to as Place))) {
        model.load(saves.get(step.from));
        play(model, step.inputs);
        saves.set(step.to as Place, model.save());
      }
      model.load(saves.get(move.from));
      const before = new Map(model.things().map((thing) => [thing.id, thing]));
      if (!play(model, move.inputs) || this.explorer.graph.here()) continue;
      const changes = model.things().filter(({ id, state, x, y }) => {
        const was = before.get(id);
        return was?.state !== state || was.x !== x || was.y !== y;
      });
      this.entries.set(this.explorer.graph.seed(), { move, changes });
    }
  }

  private grow(): void {
    const { explorer, prospects, going } = this;
    const { places } = explorer.graph;
    for (let known = -1; known < places.length && going(); ) {
      explorer.fill(going);
      this.die();
      known = places.length;
      prospects.settle(going, [...this.entries.keys()]);
      this.die();
      if (!explorer.outlined) known = -1;
    }
    this.good = prospects.hopeful;
  }

  /** Finds where the deaths lead that have not been played yet. */
  private die(): void {
    const { explorer, attempt, dead, model } = this;
    for (const place of explorer.graph.places) {
      const death = dead.has(place) ? undefined : place.moves.find(({ to }) => to === 'death');
      if (!death) continue;
      dead.add(place);
      if (dieBy(model, death, attempt.puzzle.options.respawnDelay)) this.prospects.link(place, explorer.graph.seed());
    }
  }

  private searchFinely(entry: Place, inside: ReadonlySet<Place>): void {
    const { attempt, explorer, model } = this;
    const known = explorer.graph.places.length;
    for (const [index, { type }] of attempt.puzzle.targets.entries()) if (type === 'goal') explorer.wanted.add(index);
    new Refiner(attempt.puzzle, explorer, attempt.compass, attempt).run({
      limit: attempt.spent + FINE_SEARCH * model.price,
      from: (place) => inside.has(place) || (place.index >= known && !!place.via && !this.good.has(place)),
      wantsDeath: ![...inside].some((place) => this.dead.has(place)),
      needed: () => !this.good.has(entry),
      onGain: () => this.grow(),
    });
  }

  /** Gets into a trap in a new game, with its enemies. Undefined if they bar the way in, or give a way out. */
  private prove({ move: entry, changes }: Entry, places: readonly Place[]): Trap | undefined {
    const { puzzle, hasEnemies } = this.attempt;
    const inputs = hasEnemies ? this.passEnemies(placeAfter(entry)!) : inputsThrough(entry);
    const fresh = new GameModel(puzzle, { runtime: 'actor' });
    if (!inputs || !play(fresh, inputs) || new Explorer(fresh, new Set()).graph.key() !== placeAfter(entry)!.key)
      return undefined;
    const points = [...new Map(places.map(({ spot, position }) => [spot, position])).values()];
    const area = boxAround(points, fresh.player.body);
    return {
      area,
      places: points,
      position: fresh.player.position,
      changes,
      inputs,
      replay: () => replayOf(puzzle, inputs),
    };
  }

  private passEnemies(entry: Place): Inputs | undefined {
    const { attempt, safe } = this;
    const { follower } = attempt;
    follower.aim(({ to }) => to === entry);
    const limit = attempt.spent + attempt.options.budget / 4;
    while (!follower.graph.find(entry.key) && attempt.spent < limit && follower.advance()) attempt.tick();
    const arrival = follower.graph.find(entry.key);
    if (!arrival) return undefined;
    const model = follower.model as GameModel;
    const explorer = new Explorer(model, new Set(), { skips: ({ key }) => safe.has(key) });
    model.load(arrival.saved);
    explorer.graph.seed();
    for (const end = model.ticks + ENEMY_SEARCH; model.ticks < end && explorer.grow(); ) attempt.tick();
    const { graph } = explorer;
    const moves = graph.places.flatMap((place) => place.moves);
    const death = moves.find(({ to }) => to === 'death');
    if (moves.some((move) => move.to === 'goal' || safe.has(placeAfter(move)?.key ?? Number.NaN))) return undefined;
    if (death && dieBy(model, death, attempt.puzzle.options.respawnDelay) && safe.has(graph.key())) return undefined;
    return inputsThrough(arrival.via!);
  }
}

function boxAround(feet: readonly { x: number; y: number }[], { width, height }: Rect): Rect {
  const span = (axis: 'x' | 'y', pick: (a: number, b: number) => number): number =>
    Math.round(feet.reduce((most, point) => pick(most, point[axis]), feet[0]![axis]));
  const [x, y] = [span('x', Math.min), span('y', Math.min)];
  return {
    x: x - width / 2,
    y: y - height,
    width: span('x', Math.max) - x + width,
    height: span('y', Math.max) - y + height,
  };
}

/** Undefined if the graph has no way to a goal, for then every place is as bad as any other. */
export function findTraps(attempt: Attempt): { traps: Trap[]; complete: boolean } | undefined {
  const { explorer } = attempt;
  const { places } = explorer.graph;
  if (!places.some(({ moves }) => moves.some(({ to }) => to === 'goal'))) return undefined;
  const going = attempt.until(attempt.spent + attempt.options.budget);
  const examples = new Examples();
  const prospects = new Prospects(explorer, examples);
  prospects.settle(going);
  const safe = new Set([...prospects.hopeful].map(({ key }) => key));
  const traps = safe.size < places.length ? new TrapSearch(attempt, safe, going, examples).run() : [];
  return { traps, complete: going() };
}
