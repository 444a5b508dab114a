import type { Entity, Figure, Json, Point, Rect, Units, ZoneOptions } from '@surefoot/controller';
import { cut } from './cut.js';
import { areaOf, polygonsOf } from './fill.js';
import { boxAround, cornersOf, hasPlace, placesOf, type Triangle, trianglesOf } from './geometry.js';
import { extrasOf, hazardOf, inherited, isOn, surfaceOf } from './marks.js';
import type { Thing } from './things.js';
import { trace } from './trace.js';

/** A figure, and the name of the mesh that it was cut from. */
export type NamedFigure = Figure & { readonly mesh: string };

const isJson = (value: unknown): value is Json =>
  ['string', 'boolean'].includes(typeof value) || Number.isFinite(value);

/** Gathers what a level is made of, in pixels, one thing at a time. */
export class LevelParts {
  readonly figures: NamedFigure[] = [];
  readonly zones: ZoneOptions[] = [];
  readonly entities: Entity[] = [];
  readonly warnings: string[] = [];
  spawn: Point | undefined;

  constructor(
    private readonly units: Units,
    private readonly z: number,
  ) {}

  add(thing: Thing): void {
    const { role } = thing;
    if (role === 'none') return;
    if (role === 'solid' || role === 'oneWay' || role === 'hazard') this.addTerrain(thing, role);
    else for (const box of this.boxesOf(thing)) this.addBox(thing, box);
  }

  private warn({ node }: Thing, text: string): void {
    const warning = `The mesh "${node.name}" ${text}`;
    if (!this.warnings.includes(warning)) this.warnings.push(warning);
  }

  private addTerrain(thing: Thing, kind: 'solid' | 'oneWay' | 'hazard'): void {
    const { node, meshes, reason } = thing;
    const copies: Triangle[][] = [];
    for (const mesh of meshes) {
      placesOf(mesh).forEach((place, i) => (copies[i] = (copies[i] ?? []).concat(trianglesOf(mesh, place))));
    }
    if (copies.every((triangles) => triangles.length === 0)) return this.warn(thing, 'is empty, so it was left out.');
    if (copies.flat(2).some(({ x, y, z }) => !Number.isFinite(x + y + z))) {
      return this.warn(thing, 'has a position that is not a number, so it was left out.');
    }
    const surface = surfaceOf(node, this.units);
    const traits = {
      mesh: node.name,
      kind,
      ...(surface && { surface }),
      ...(kind === 'hazard' && { hazard: hazardOf(node) }),
    };
    const before = this.figures.length;
    const sections = copies.map((triangles) => cut(triangles, this.z));
    const flat = sections.some((section) => section.flat);
    for (const segments of sections.flatMap(({ cuts }) => cuts)) {
      const { loops, lines } = trace(
        segments.map(([from, to]) => [this.units.toPixels(from), this.units.toPixels(to)]),
      );
      for (const polygon of polygonsOf(loops.filter((loop) => Math.abs(areaOf(loop)) > 0.01))) {
        this.figures.push({ ...traits, polygon });
      }
      // Rounding to whole pixels may leave nothing of a thin sheet, so its outline is drawn as well.
      const sheets = loops.filter(isThin).map((loop) => [...loop, loop[0]!]);
      for (const polyline of [...lines, ...sheets]) this.figures.push({ ...traits, polyline });
      if ((flat || lines.length > 0) && !isOn(inherited(node, 'open'))) {
        const result = flat ? 'it is flat, and its outline was filled' : 'only its surface collides';
        this.warn(
          thing,
          `is open at z = ${this.z}: ${result}. Close it, or give it the extra "open" if that is meant.`,
        );
      }
    }
    if (reason && this.figures.length === before)
      this.warn(thing, `is marked ${kind}, but does not reach z = ${this.z}.`);
  }

  /** Depth is ignored: a ladder usually stands behind the plane. A marker with no mesh is a point. */
  private boxesOf({ node, meshes }: Thing): Rect[] {
    const [only] = meshes.length === 1 ? meshes : [];
    const copies = only ? placesOf(only).map((place) => trianglesOf(only, place).flat()) : [meshes.flatMap(cornersOf)];
    const { x, y } = hasPlace(node) ? node.computeWorldMatrix(true).getTranslation() : { x: 0, y: 0 };
    return copies.map((corners) => this.units.boxToPixels(boxAround(corners) ?? { x, y, width: 0, height: 0 }));
  }

  private addBox(thing: Thing, box: Rect): void {
    const { node, role } = thing;
    const { name } = node;
    const feet = { x: box.x + box.width / 2, y: box.y + box.height };
    if (role === 'spawn') {
      if (this.spawn) this.warn(thing, 'is a second spawn. The first one is used.');
      this.spawn ??= feet;
    } else if (role === 'ladder' || role === 'water') {
      if (box.width < 1 || box.height < 1) return this.warn(thing, `has no width or no height, so it is no ${role}.`);
      this.zones.push({ ...box, name, tag: role });
      if (role === 'ladder') this.figures.push({ mesh: name, kind: 'oneWay', rect: { ...box, height: 2 } });
    } else {
      const { entity, surefoot: _role, ...extras } = extrasOf(node);
      const properties = Object.fromEntries(Object.entries(extras).filter(([, value]) => isJson(value))) as Record<
        string,
        Json
      >;
      const metre = Math.max(1, Math.round(this.units.vectorToPixels({ x: 1, y: 0 }).x));
      const place =
        box.width && box.height
          ? box
          : { x: Math.round(feet.x - metre / 2), y: feet.y - metre, width: metre, height: metre };
      this.entities.push({ ...place, type: typeof entity === 'string' ? entity : role, name, properties });
    }
  }
}

function isThin(loop: readonly Point[]): boolean {
  const around = loop.reduce((sum, a, i) => sum + Math.hypot(a.x - loop.at(i - 1)!.x, a.y - loop.at(i - 1)!.y), 0);
  return around > 2 && Math.abs(areaOf(loop)) < around / 2;
}
