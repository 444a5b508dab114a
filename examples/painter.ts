import type { Character, Rect, World } from '@surefoot/controller';

const inks: Record<string, string> = { '#': '#4f9d7e', '=': '#c98f5a', '^': '#ef6f8e' };

/** Draws a world and its characters in flat colours, for the examples that are about something else. */
export class Painter {
  private readonly pen: CanvasRenderingContext2D;
  private readonly terrain: ImageData;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly world: World,
  ) {
    const size = world.tileSize;
    this.pen = canvas.getContext('2d')!;
    for (let y = 0; y < canvas.height; y++) {
      for (let x = 0; x < canvas.width; x++) {
        const shape = world.shapeAt(x / size, y / size);
        const pixel = shape?.pixels[y % size]?.[x % size] ?? '.';
        const betweenSpikes = pixel === '^' && Math.abs(((x + 2) % 4) - 1.5) * 3 > (y % size) - size / 2 + 1;
        if (pixel !== '.' && !betweenSpikes) this.fill(inks[pixel]!, { x, y, width: 1, height: 1 });
      }
    }
    this.terrain = this.pen.getImageData(0, 0, canvas.width, canvas.height);
  }

  fill(ink: string, { x, y, width, height }: Rect): void {
    this.pen.fillStyle = ink;
    this.pen.fillRect(x, y, width, height);
  }

  drawWorld(): void {
    this.pen.putImageData(this.terrain, 0, 0);
    for (const platform of this.world.platforms) this.fill('#c98f5a', platform);
  }

  drawCharacter({ body, facing }: Character, ink: string): void {
    this.fill(ink, body);
    for (const eye of [3, 6]) this.fill('#14172b', { x: body.x + eye + facing, y: body.y + 3, width: 1, height: 3 });
  }
}
