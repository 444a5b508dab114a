import { checkInteger, checkList, checkObject } from '../checks/check.js';
import { clone } from '../checks/json.js';
import type { Rect } from '../geometry.js';
import { simulated } from '../level/check-level.js';
import { checkBoxKind, checkShape } from '../level/check-parts.js';
import type { Level, Shape } from '../level/level.js';
import { JoinedWorld, simulatedRoom } from '../rooms/joined-world.js';
import { BoxIndex } from '../world/box-index.js';
import type { BoxKind, CollisionSource } from '../world/source.js';
import type { WorldCore } from '../world/world-core.js';

/** A host's own terrain as it answered when a recording began, so that the replay plays without the host. */
export interface CopiedTerrain extends Omit<CollisionSource, 'query'> {
  readonly shapes: readonly Shape[];
  /** Each is a box, and either the index of its shape or what kind of box it is. */
  readonly pieces: readonly (readonly [x: number, y: number, width: number, height: number, what: number | BoxKind])[];
}

/** Tiles beyond the bounds that are copied too. */
const SURROUNDINGS = 32;

/** A world's rooms, for the replay of its game. */
export function writeRooms(world: WorldCore): { rooms?: Level[] } {
  return world instanceof JoinedWorld
    ? { rooms: world.atlas.rooms.map(({ level }) => clone(simulatedRoom(level))) }
    : {};
}

export function writeTerrain(world: WorldCore): Level | CopiedTerrain {
  const { level, source } = world;
  if (world instanceof JoinedWorld) return clone(simulatedRoom(world.atlas.start.level));
  if (level) return clone({ name: level.name, ...simulated(level) });
  const { name, tileSize, openSides } = source!;
  const { x, y, width, height } = source!.bounds;
  const margin = SURROUNDINGS * tileSize;
  const area: Rect = { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
  const shapes = new Map<Shape, number>();
  const pieces: CopiedTerrain['pieces'][number][] = [];
  source!.query(area, {
    shape(left, top, shape) {
      if (!shapes.has(shape)) shapes.set(shape, shapes.size);
      pieces.push([left, top, shape.pixels[0]!.length, shape.pixels.length, shapes.get(shape)!]);
    },
    box: (left, top, across, down, { oneWay, surface, hazard, tag } = {}) =>
      void pieces.push([left, top, across, down, { oneWay, surface, hazard, tag }]),
  });
  return clone({ name, tileSize, openSides, bounds: { x, y, width, height }, shapes: [...shapes.keys()], pieces });
}

export function readTerrain(field: string, value: unknown): Level | CollisionSource {
  const data = checkObject(field, value);
  if (!('pieces' in data)) return value as Level;
  const shapes = checkList(`${field}.shapes`, data.shapes).map((shape, i) =>
    checkShape(`${field}.shapes[${i}]`, shape),
  );
  const index = new BoxIndex<CopiedTerrain['pieces'][number]>();
  checkList(`${field}.pieces`, data.pieces).forEach((item, i) => {
    const name = `${field}.pieces[${i}]`;
    const given = checkList(name, item);
    const number = (at: number, min: number): number => checkInteger(`${name}[${at}]`, given[at], min, 1 << 25);
    const [x, y, width, height] = [number(0, -(1 << 25)), number(1, -(1 << 25)), number(2, 1), number(3, 1)];
    const what =
      typeof given[4] === 'number'
        ? checkInteger(`${name}[4]`, given[4], 0, shapes.length - 1)
        : checkBoxKind(`${name}[4]`, given[4]);
    index.set([x, y, width, height, what], x, y, x + width, y + height);
  });
  return {
    ...(value as CopiedTerrain),
    query(box, found) {
      for (let i = index.search(box.x, box.y, box.x + box.width, box.y + box.height); i-- > 0; ) {
        const [x, y, width, height, what] = index.found[i]!;
        if (typeof what === 'number') found.shape(x, y, shapes[what]!);
        else found.box(x, y, width, height, what);
      }
    },
  };
}
