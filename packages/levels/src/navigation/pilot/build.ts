import { type Character, type Point, queryBox, type Rect } from '@surefoot/controller';
import { Graph, type Recipe } from '../graph/graph.js';
import { mix, mixText } from '../graph/hash.js';
import { downOf } from '../graph/inputs.js';
import { Lone } from '../graph/lone.js';
import { TIERS } from '../graph/repertoire.js';

const within = ({ x, y }: Point, box: Rect): boolean =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

/** Where the feet would be in each spot that has something just under it, and on each platform. */
function* footholds(character: Character, size: number, area: Rect): Generator<Point> {
  const { world, tuning } = character;
  const { bounds } = world;
  const down = downOf(character);
  const [width, height] = down.x === 0 ? [tuning.width, tuning.height] : [tuning.height, tuning.width];
  const bodyAt = ({ x, y }: Point): Rect => {
    return { x: x - (width * (1 + down.x)) / 2, y: y - (height * (1 + down.y)) / 2, width, height };
  };
  const first = (axis: 'x' | 'y'): number =>
    bounds[axis] + (Math.max(0, Math.floor((area[axis] - bounds[axis]) / size)) + (1 + down[axis]) / 2) * size;
  const right = Math.min(area.x + area.width, bounds.x + bounds.width);
  const bottom = Math.min(area.y + area.height, bounds.y + bounds.height);
  for (let y = first('y'); y <= bottom; y += size) {
    for (let x = first('x'); x <= right; x += size) {
      if (queryBox(world, bodyAt({ x, y })).solid) continue;
      const under = queryBox(world, bodyAt({ x: x + down.x * (size - 1), y: y + down.y * (size - 1) }));
      if (under.solid || under.oneWay) yield { x, y };
    }
  }
  for (const { x, y, width: across, height: tall } of queryBox(world, area).platforms) {
    yield { x: x + (across * (1 - down.x)) / 2, y: y + (tall * (1 - down.y)) / 2 };
  }
}

/**
 * Builds the graph of every foothold in an area, whether or not it can be reached from the spawn. The result depends
 * only on the terrain and the character: recipes make it quicker, and change nothing.
 */
export function buildGraph(character: Character, area: Rect, recipes: Map<number, Recipe>): Graph {
  const simulation = new Lone(character);
  const likeness = (): number => {
    const { position, velocity, state, facing, world } = character;
    const numbers = [position.x, position.y, velocity.x, velocity.y].map((value) => value * 256);
    return mixText([...numbers, facing, world.tick].reduce(mix, 0), state);
  };
  const graph = new Graph(simulation, { recipes, likeness });
  const points = [...footholds(character, graph.spots.size, area)];
  const start = simulation.save();
  for (const point of points) {
    simulation.load(start);
    character.teleport(point);
    const { trial } = graph;
    trial.begin(simulation.save(), (over) => {
      if (!over) graph.seed();
    });
    if (trial.hold(0)) trial.rest();
  }
  for (const place of graph.places) {
    if (within(place.position, area)) for (let tier = 0; tier < TIERS; tier++) graph.expand(place, tier);
  }
  return graph;
}
