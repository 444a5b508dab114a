import type { Level, MovingBox, Point, Rect } from '@surefoot/controller';

export const colours = {
  empty: 0x161a26,
  solid: 0x8b98b3,
  oneWay: 0xd99a4e,
  hazard: 0xe5484d,
  tagged: 0x35604f,
  platform: 0x4aa8ff,
  zone: 0x9a6bdb,
  spawn: 0xffffff,
  coin: 0xffd93d,
  checkpoint: 0x3dd6d0,
  goal: 0x5ee06a,
  entity: 0xe07bc4,
} as const;

const pixelColours: Readonly<Record<string, number>> = { '#': colours.solid, '=': colours.oneWay, '^': colours.hazard };

/** A level's collision and entities as RGB pixels, `scale` of them to one of the level's. */
export class Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Buffer;

  constructor(
    private readonly level: Level,
    private readonly scale: number,
    /** The colour of empty space, by the level's pixels from its top left. */
    private readonly air: (x: number, y: number) => number = () => colours.empty,
  ) {
    const { columns, rows, tileSize, spawn } = level;
    this.width = Math.ceil(columns * tileSize * scale);
    this.height = Math.ceil(rows * tileSize * scale);
    this.data = Buffer.alloc(this.width * this.height * 3);
    this.paintCells();
    for (const zone of level.zones ?? []) this.paintMoving(zone, zone.hazard ? colours.hazard : colours.zone, 0.3);
    for (const platform of level.platforms ?? [])
      this.paintMoving(platform, colours.platform, platform.oneWay ? 0.4 : 1);
    for (const { type, ...box } of level.entities ?? []) {
      const known = type === 'coin' || type === 'checkpoint' || type === 'goal';
      this.paintBox(box, known ? colours[type] : colours.entity, known ? 0.6 : 0.15);
    }
    const [width, height] = [(tileSize * 10) / 16, (tileSize * 14) / 16];
    this.paintBox({ x: spawn.x - width / 2, y: spawn.y - height, width, height }, colours.spawn, 1);
  }

  private blend(x: number, y: number, colour: number, opacity: number): void {
    for (let channel = 0, at = (y * this.width + x) * 3; channel < 3; channel++, at++) {
      const value = (colour >> (16 - 8 * channel)) & 255;
      this.data[at] = value * opacity + (this.data[at] as number) * (1 - opacity);
    }
  }

  private paintCells(): void {
    const { columns, tileSize, cells, shapes } = this.level;
    for (let y = 0; y < this.height; y++) {
      const down = Math.floor(y / this.scale);
      for (let x = 0; x < this.width; x++) {
        const across = Math.floor(x / this.scale);
        const shape = shapes[(cells[Math.floor(down / tileSize) * columns + Math.floor(across / tileSize)] ?? 0) - 1];
        const pixel = shape?.pixels[down % tileSize]?.[across % tileSize] ?? '.';
        this.blend(x, y, pixelColours[pixel] ?? (shape?.tag ? colours.tagged : this.air(across, down)), 1);
      }
    }
  }

  private toPicture({ x, y }: Point): Point {
    const { origin } = this.level;
    return { x: Math.round((x - origin.x) * this.scale), y: Math.round((y - origin.y) * this.scale) };
  }

  /** A line through some points. */
  paintLine(points: readonly Point[], colour: number, opacity: number): void {
    const corners = points.map((point) => this.toPicture(point));
    for (const [index, to] of corners.entries()) {
      const from = corners[index - 1] ?? to;
      const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
      for (let step = 1; step <= steps; step++) {
        const x = Math.round(from.x + ((to.x - from.x) * step) / steps);
        const y = Math.round(from.y + ((to.y - from.y) * step) / steps);
        if (x >= 0 && x < this.width && y >= 0 && y < this.height) this.blend(x, y, colour, opacity);
      }
    }
  }

  /** An opaque edge around a fill of that opacity. */
  paintBox(box: Rect, colour: number, opacity: number): void {
    const from = this.toPicture(box);
    const end = this.toPicture({ x: box.x + box.width, y: box.y + box.height });
    const last = { x: Math.max(from.x, end.x - 1), y: Math.max(from.y, end.y - 1) };
    for (let y = Math.max(0, from.y); y <= Math.min(last.y, this.height - 1); y++) {
      for (let x = Math.max(0, from.x); x <= Math.min(last.x, this.width - 1); x++) {
        this.blend(x, y, colour, x === from.x || x === last.x || y === from.y || y === last.y ? 1 : opacity);
      }
    }
  }

  /** The box, an outline at each stop of its path, and dots between them. */
  private paintMoving(box: MovingBox, colour: number, opacity: number): void {
    this.paintBox(box, colour, opacity);
    let from: Point = box;
    for (const to of [...(box.path ?? []), ...(box.loop ? [box] : [])]) {
      this.paintBox({ ...box, x: to.x, y: to.y }, colour, 0);
      const dots = Math.min(2000, Math.ceil((Math.hypot(to.x - from.x, to.y - from.y) * this.scale) / 4));
      for (let dot = 0; dot < dots; dot++) {
        const x = from.x + ((to.x - from.x) * dot) / dots + box.width / 2;
        const y = from.y + ((to.y - from.y) * dot) / dots + box.height / 2;
        this.paintBox({ x, y, width: 0, height: 0 }, colour, 1);
      }
      from = to;
    }
  }
}
