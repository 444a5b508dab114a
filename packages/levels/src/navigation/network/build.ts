import { type Character, type Point, queryBox, type Rect } from '@surefoot/controller';
import { downOf } from '../graph/inputs.js';
import type { Change } from './changes.js';
import { Network } from './network.js';
import type { Stand, Survey, Surveyor, Way } from './survey.js';

const within = ({ x, y }: Point, box: Rect): boolean =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

/** In ticks: about what it costs to look at a spot, and to put the character in one. */
const LOOK = 2;
const PUT = 30;

/** Row by row, where the feet would be in each spot that has something just under it. Last, on each platform. */
function* footholds(character: Character, size: number, area: Rect): Generator<Point[]> {
  const { world, tuning } = character;
  const { bounds } = world;
  const down = downOf(character);
  const [width, height] = down.x === 0 ? [tuning.width, tuning.height] : [tuning.height, tuning.width];
  const bodyAt = (x: number, y: number): Rect => {
    return { x: x - (width * (1 + down.x)) / 2, y: y - (height * (1 + down.y)) / 2, width, height };
  };
  const first = (axis: 'x' | 'y'): number =>
    bounds[axis] + (Math.max(0, Math.floor((area[axis] - bounds[axis]) / size)) + (1 + down[axis]) / 2) * size;
  const right = Math.min(area.x + area.width, bounds.x + bounds.width);
  const bottom = Math.min(area.y + area.height, bounds.y + bounds.height);
  for (let y = first('y'); y <= bottom; y += size) {
    const row: Point[] = [];
    for (let x = first('x'); x <= right; x += size) {
      const under = queryBox(world, bodyAt(x + down.x * (size - 1), y + down.y * (size - 1)));
      if ((under.solid || under.oneWay) && !queryBox(world, bodyAt(x, y)).solid) row.push({ x, y });
    }
    yield row;
  }
  yield queryBox(world, area).platforms.map(({ x, y, width: across, height: tall }) => {
    return { x: x + (across * (1 - down.x)) / 2, y: y + (tall * (1 - down.y)) / 2 };
  });
}

/** Yields its work as it goes. Others may use the surveyor in between. */
function* build(surveyor: Surveyor, area: Rect, changes: readonly Change[]): Generator<number, Network> {
  const { simulation, trial, character, spots } = surveyor;
  simulation.load(surveyor.start);
  for (const change of changes) change.make(character.world);
  const start = simulation.save();
  const stands = new Map<number, Stand>();
  for (const row of footholds(character, spots.size, area)) {
    for (const point of row) {
      simulation.load(start);
      character.teleport(point);
      trial.begin(simulation.save(), (died) => {
        if (!died && !stands.has(spots.of(character))) stands.set(spots.of(character), surveyor.stand());
      });
      if (trial.hold(0)) trial.rest();
    }
    yield PUT * row.length + LOOK * Math.ceil(Math.min(area.width, character.world.bounds.width) / spots.size);
    simulation.load(start);
  }
  const surveys = new Map<Stand, Survey>();
  const queue = [...stands.values()];
  const settle = (from: Stand, way: Way): void => {
    if (stands.has(way.spot)) return;
    surveyor.play(from, way);
    queue.push(stands.set(way.spot, surveyor.stand(from, way)).get(way.spot)!);
  };
  // A spot's stand is made by a climb rather than by a leap, if both lead there. That state is the easier to repeat.
  const leaps: (readonly [Stand, Way])[] = [];
  for (let done = 0, leap = 0; done < queue.length || leap < leaps.length; ) {
    const stand = queue[done];
    if (!stand) settle(...leaps[leap++]!);
    else done++;
    if (!stand || !within(stand.position, area)) continue;
    const survey = yield* surveyor.survey(stand, changes);
    surveys.set(stand, survey);
    for (const way of survey.ways) {
      if (!way.presses) settle(stand, way);
      else if (!stands.has(way.spot)) leaps.push([stand, way]);
    }
  }
  return new Network(surveyor, stands, surveys, changes);
}

/**
 * Builds the network of every foothold in an area, whether or not it can be reached from the spawn. The result and the
 * count of its work depend only on the terrain and the character: what the surveyor remembers only makes it quicker.
 */
export class Building {
  private readonly steps: Generator<number, Network>;
  private work = 0;
  private network: Network | undefined;

  constructor(surveyor: Surveyor, area: Rect, changes: readonly Change[]) {
    this.steps = build(surveyor, area, changes);
  }

  /** The network, if it takes no more than so many ticks of work in all. It goes on from where it last stopped. */
  within(work: number): Network | undefined {
    while (!this.network && this.work <= work) {
      const step = this.steps.next();
      if (step.done) this.network = step.value;
      else this.work += step.value;
    }
    return this.work <= work ? this.network : undefined;
  }
}
