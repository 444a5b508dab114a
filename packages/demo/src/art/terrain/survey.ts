import type { Shape } from '@surefoot/controller';
import type { LevelDocument } from '@surefoot/levels';

/** The cells that terrain is painted from. It must answer for any cell, inside the level or not. */
export interface Cells {
  readonly tileSize: number;
  /** World pixels per art pixel: see `grainOf`. */
  readonly grain: number;
  shapeAt(column: number, row: number): Shape | null;
  /** The character of the background layer, or `.`. */
  backgroundAt(column: number, row: number): string;
}

/** The side of one art pixel in world pixels, chosen so that a tile is about 16 of them. */
export function grainOf(level: LevelDocument): number {
  const size = level.settings?.scale ?? level.tileSize;
  return size >= 12 ? Math.round(size / 16) : size >= 6 ? 0.5 : 0.25;
}

export const Material = { air: 0, ground: 1, plank: 2, hazard: 3, ice: 4, spring: 5, machine: 6 } as const;

function solidMaterial({ surface }: Shape): number {
  if (surface?.launch || surface?.bounce) return Material.spring;
  if (surface?.conveyor) return Material.machine;
  return (surface?.friction ?? 1) < 1 ? Material.ice : Material.ground;
}

function wallCovers(character: string, across: number, down: number): boolean {
  if (character === '/') return across + down >= 1;
  return character === '\\' ? down >= across : character === '#';
}

/** What lies at each art pixel of a square, row by row, and how deep inside its material it is. */
export interface Survey {
  readonly size: number;
  readonly material: Uint8Array;
  /** 1 where the background layer has a wall. */
  readonly wall: Uint8Array;
  /** How many pixels of the same material are directly above, up to 255. */
  readonly depth: Uint8Array;
  /** About how far the nearest pixel that is not ground is, up to 250. */
  readonly inside: Uint8Array;
}

function measureInside(material: Uint8Array, size: number): Uint8Array {
  const inside = material.map((it) => (it === Material.ground ? 250 : 0));
  for (let at = size; at < inside.length; at++) {
    const left = at % size === 0 ? 250 : (inside[at - 1] as number);
    inside[at] = Math.min(inside[at] as number, left + 1, (inside[at - size] as number) + 1);
  }
  for (let at = inside.length - size - 1; at >= 0; at--) {
    const right = at % size === size - 1 ? 250 : (inside[at + 1] as number);
    inside[at] = Math.min(inside[at] as number, right + 1, (inside[at + size] as number) + 1);
  }
  return inside;
}

/** Samples the collision masks over a square whose corner is given in art pixels from the level's origin. */
export function survey(cells: Cells, left: number, top: number, size: number): Survey {
  const { tileSize, grain } = cells;
  const material = new Uint8Array(size * size);
  const wall = new Uint8Array(size * size);
  const depth = new Uint8Array(size * size).fill(255, 0, size);
  for (let y = 0; y < size; y++) {
    const worldY = Math.floor((top + y + 0.5) * grain);
    const row = Math.floor(worldY / tileSize);
    const down = worldY - row * tileSize;
    for (let x = 0; x < size; ) {
      const column = Math.floor(((left + x + 0.5) * grain) / tileSize);
      const shape = cells.shapeAt(column, row);
      const background = cells.backgroundAt(column, row);
      const pixels = shape?.pixels[down] ?? '';
      const solid = shape ? solidMaterial(shape) : Material.air;
      for (; x < size; x++) {
        const across = Math.floor((left + x + 0.5) * grain) - column * tileSize;
        if (across >= tileSize) break;
        const at = y * size + x;
        const pixel = pixels.charAt(across);
        material[at] = pixel === '#' ? solid : pixel === '=' ? Material.plank : pixel === '^' ? Material.hazard : 0;
        wall[at] = Number(wallCovers(background, (across + 0.5) / tileSize, (down + 0.5) / tileSize));
        if (material[at - size] === material[at]) depth[at] = Math.min(255, (depth[at - size] as number) + 1);
      }
    }
  }
  return { size, material, wall, depth, inside: measureInside(material, size) };
}
