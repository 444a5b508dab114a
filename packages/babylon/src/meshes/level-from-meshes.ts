import { Logger } from '@babylonjs/core/Misc/logger.js';
import type { Node } from '@babylonjs/core/node.js';
import {
  type CentredBox,
  levelFromShapes,
  type Point,
  type Rect,
  SurefootError,
  type Units,
} from '@surefoot/controller';
import { checkKeys, checkList, checkNumber, checkPoint, refuse } from '@surefoot/controller/stage';
import type { LevelDocument, LevelSource } from '@surefoot/levels';
import { checkUnits } from '../checks.js';
import { contains } from './fill.js';
import { LevelParts, type NamedFigure } from './level-parts.js';
import { thingsAmong } from './things.js';

/** Options of `levelFromMeshes`. Places are in metres. */
export interface MeshLevelOptions {
  /** From `createUnits`. */
  readonly units: Units;
  /** Where the feet start. Default: the node that is marked as the spawn. */
  readonly spawn?: Point;
  /** Where the play plane is. Default 0. */
  readonly z?: number;
  readonly name?: string;
  /** The level's extent. Default: all that was cut, and room above it to jump. */
  readonly bounds?: CentredBox;
  /** Lets characters leave by the left and right ends, which are otherwise walls. */
  readonly openSides?: boolean;
  /** The side of the level's cells in px. A cell has one surface, so make them smaller where surfaces meet. Default 16. */
  readonly tileSize?: number;
}

/** A level made from meshes. Its `source` tells how they were read. */
export interface MeshLevel extends LevelDocument {
  readonly source: LevelSource & { readonly warnings: readonly string[] };
}

/** In metres. The camera stays inside the level, so the level must hold the highest jump. */
const headroom = 8;
const abilityFor: Record<string, string> = { ladder: 'ladder', water: 'swim' };
const paintOrder = ['oneWay', 'solid', 'hazard'];

const cornersOf = ({ x, y, width, height }: Rect): Point[] => [
  { x, y },
  { x: x + width, y: y + height },
];

function pointsOf(figure: NamedFigure): readonly Point[] {
  if ('polygon' in figure) return figure.polygon;
  if ('polyline' in figure) return figure.polyline.flatMap((point) => cornersOf({ ...point, width: 0, height: 2 }));
  return cornersOf('rect' in figure ? figure.rect : figure.ellipse);
}

function boundsOf({ figures, zones, entities }: LevelParts, spawn: Point, metre: number, cell: number): Rect {
  const standing = { x: spawn.x - metre / 2, y: spawn.y - metre, width: metre, height: metre };
  const points = [...figures.flatMap(pointsOf), ...[standing, ...zones, ...entities].flatMap(cornersOf)];
  const most = (of: (point: Point) => number): number =>
    Math.ceil(points.reduce((best, point) => Math.max(best, Math.round(of(point))), -Infinity) / cell) * cell;
  const [x, y] = [0 - most((point) => -point.x), 0 - most((point) => headroom * metre - point.y)];
  return { x, y, width: most((point) => point.x) - x, height: most((point) => point.y) - y };
}

/**
 * Cuts meshes at the play plane and makes a level of the cut. Names and glTF extras mark one-way ground, hazards,
 * ladders and the spawn. Warnings go to Babylon's logger, and to `source.warnings`.
 */
export function levelFromMeshes(meshes: readonly Node[], options: MeshLevelOptions): MeshLevel {
  checkKeys('options', options, ['units', 'spawn', 'z', 'name', 'bounds', 'openSides', 'tileSize']);
  checkList('meshes', meshes).forEach((mesh, i) => {
    if (typeof (mesh as Partial<Node> | null)?.getDescendants !== 'function')
      refuse(`meshes[${i}]`, mesh, 'a mesh or a node');
  });
  const { name = 'level', tileSize = 16, openSides } = options;
  const units = checkUnits(options.units);
  const z = checkNumber('options.z', options.z ?? 0, -1e9, 1e9);
  const scale = units.vectorToPixels({ x: 1, y: 0 }).x;

  const things = thingsAmong(meshes);
  const parts = new LevelParts(units, z);
  for (const thing of things) parts.add(thing);
  const { figures, zones, entities, warnings } = parts;
  const spawn = options.spawn ? units.toPixels(checkPoint('options.spawn', options.spawn)) : parts.spawn;
  if (!spawn) throw new SurefootError('The level has no spawn. Give options.spawn, or name a node "spawn".');
  if (figures.length === 0)
    warnings.push(`No mesh reaches z = ${z}, so the level has no ground. Move them, or give options.z.`);
  for (const figure of figures) {
    if (
      figure.kind === 'solid' &&
      'polygon' in figure &&
      contains(figure.polygon, { ...spawn, y: spawn.y - scale / 4 })
    ) {
      warnings.push(
        `The spawn is inside the mesh "${figure.mesh}". If that is no terrain, leave it out or name it "decor".`,
      );
    }
  }
  for (const warning of warnings) Logger.Warn(`Surefoot: ${warning}`);

  const bounds = options.bounds
    ? units.boxToPixels(options.bounds)
    : boundsOf(parts, spawn, scale, checkNumber('options.tileSize', tileSize, 1, 1e6));
  const painted = figures.toSorted((a, b) => paintOrder.indexOf(a.kind!) - paintOrder.indexOf(b.kind!));
  const level = levelFromShapes(
    painted.map(({ mesh: _mesh, ...figure }) => figure),
    { spawn, name, tileSize, bounds },
  );
  const guesses = things.flatMap(({ node, role, reason }) =>
    reason ? [{ key: `name:${node.name}`, role, reason }] : [],
  );
  const abilities = [...new Set(zones.flatMap(({ tag }) => abilityFor[tag!] ?? []))];
  return {
    ...level,
    zones,
    entities,
    ...(openSides !== undefined && { openSides }),
    settings: { scale, ...(abilities.length > 0 && { abilities }) },
    // Programs switch over the three formats, so there can be no fourth. This is the one that is no map editor's.
    source: { format: 'text', guesses, layers: [], warnings },
  };
}
