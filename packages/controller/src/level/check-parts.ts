import {
  checkBoolean,
  checkChoice,
  checkKeys,
  checkList,
  checkNumber,
  checkObject,
  checkPoint,
  checkRect,
  checkString,
  type Fields,
  refuse,
} from '../checks/check.js';
import { copyJson } from '../checks/json.js';
import { limits } from '../limits.js';
import type { Direction, Entity, PlatformOptions, Shape, ZoneOptions } from './level.js';

export type Checks = Readonly<Record<string, (field: string, value: unknown) => unknown>>;

export const range =
  (min: number, max: number) =>
  (field: string, value: unknown): number =>
    checkNumber(field, value, min, max);

function checkOptional(field: string, fields: Fields, checks: Checks): void {
  for (const key in checks) if (fields[key] !== undefined) checks[key]!(`${field}.${key}`, fields[key]);
}

function checkOnly(field: string, value: unknown, checks: Checks, others: readonly string[] = []): void {
  checkOptional(field, checkKeys(field, value, [...others, ...Object.keys(checks)]), checks);
}

function surface(field: string, value: unknown): void {
  const { speed } = limits;
  checkOnly(field, value, {
    friction: range(0, 100),
    conveyor: range(-speed, speed),
    bounce: range(0, 1),
    launch: range(0, speed),
  });
}

function hazard(field: string, value: unknown): void {
  checkOnly(field, value, { cause: checkString, hurt: checkBoolean });
}

function id(field: string, value: unknown): void {
  if (typeof value !== 'number') checkString(field, value);
}

function flow(field: string, value: unknown): void {
  checkPoint(field, value, limits.speed);
}

export const checkDirection = (field: string, value: unknown): Direction =>
  checkChoice<Direction>(field, value, ['down', 'up', 'left', 'right']);

/** Checks what a host's own terrain says of a box. */
export function checkBoxKind(field: string, value: unknown): Fields {
  checkOptional(field, checkObject(field, value), { oneWay: checkBoolean, surface, hazard, tag: checkString });
  return value as Fields;
}

/** Checks a shape. With `size`, it must be a square of that side. */
export function checkShape(field: string, value: unknown, size?: number): Shape {
  const shape = checkObject(field, value);
  const rows = checkList(`${field}.pixels`, shape.pixels);
  const width = size ?? checkString(`${field}.pixels[0]`, rows[0]).length;
  if (size && rows.length !== size)
    refuse(`${field}.pixels`, rows, `${size} rows, one for each pixel of the tile size`);
  rows.forEach((row, y) => {
    if (typeof row !== 'string' || row.length !== width || !/^[.#=^]+$/.test(row)) {
      refuse(`${field}.pixels[${y}]`, row, `${width} characters, each one of . # = ^`);
    }
  });
  const steepness = range(-1e6, 1e6);
  const gradient = (name: string, given: unknown): void => {
    if (!Array.isArray(given)) steepness(name, given);
    else if (given.length !== width) refuse(name, given, `one number, or a list of ${width}`);
    else given.forEach((each, x) => steepness(`${name}[${x}]`, each));
  };
  checkOptional(field, shape, { name: checkString, gradient, surface, hazard, tag: checkString });
  return value as Shape;
}

/** Checks a platform's or zone's options, and returns a copy. `more` checks further options. */
export function checkBox(field: string, value: unknown, zone: boolean, more: Checks): PlatformOptions & ZoneOptions {
  checkRect(field, value);
  const checks: Checks = {
    id,
    name: checkString,
    path: (name, path) => checkList(name, path).forEach((point, i) => checkPoint(`${name}[${i}]`, point)),
    speed: range(0, limits.speed),
    loop: checkBoolean,
    wait: range(0, 3600),
    phase: range(0, 1),
    ease: checkBoolean,
    paused: checkBoolean,
    ...more,
    ...(zone
      ? { gravityScale: range(0, 100), gravityDirection: checkDirection, hazard, tag: checkString, flow }
      : { oneWay: checkBoolean, surface }),
  };
  checkOnly(field, value, checks, ['x', 'y', 'width', 'height']);
  return copyJson(field, value) as unknown as PlatformOptions;
}

/** Checks an entity, and returns a copy. */
export function checkEntity(field: string, value: unknown): Entity {
  checkRect(field, value, 0);
  const entity = value as Fields;
  checkString(`${field}.type`, entity.type);
  checkOptional(field, entity, { name: checkString, properties: checkObject });
  return copyJson(field, value) as unknown as Entity;
}
