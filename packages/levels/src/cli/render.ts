import { PNG } from 'pngjs';
import type { LevelDocument } from '../document.js';
import { quote } from '../level-error.js';
import { extensionOf, stemOf } from '../paths.js';
import { type Command, UsageError } from './command.js';
import { levelOptions, openLevels } from './level-options.js';
import { writeOutput } from './output.js';
import { Picture } from './picture.js';

const maxPixels = 100_000_000;
const defaultPixels = 16_000_000;

export function scaleFor({ columns, rows, tileSize }: LevelDocument, asked: string | undefined): number {
  const area = columns * rows * tileSize * tileSize;
  if (asked === undefined) return Math.min(1, 2 ** Math.floor(Math.log2(defaultPixels / area) / 2));
  const most = Math.floor(Math.sqrt(maxPixels / area) * 1000) / 1000;
  if (Number(asked) > 0 && Number(asked) <= most) return Number(asked);
  throw new UsageError(`--scale is ${quote(asked)}. For this level, give a number above 0 and at most ${most}.`);
}

export function pngOf({ width, height, data }: Picture): Buffer {
  const options = { colorType: 2, inputColorType: 2, inputHasAlpha: false, filterType: 2 } as const;
  return PNG.sync.write({ width, height, data } as PNG, options);
}

export const render: Command = {
  summary: "Draw a level's collision and entities as a PNG",
  options: {
    out: { short: 'o', value: 'FILE', help: 'Where to write. Default: NAME.collision.png' },
    scale: { value: 'NUMBER', help: 'Pixels of the picture to one of the level. Default 1, or less for a huge level' },
    ...levelOptions,
  },
  async run(invocation) {
    const out = invocation.text('out') ?? `${stemOf(invocation.file)}.collision.png`;
    if (!['png', ''].includes(extensionOf(out)))
      throw new UsageError(`--out is ${quote(out)}. The picture is a PNG: end it in .png.`);
    const [level, ...others] = (await openLevels(invocation)) as [LevelDocument, ...LevelDocument[]];
    const picture = new Picture(level, scaleFor(level, invocation.text('scale')));
    const { width, height } = picture;
    await writeOutput(out, pngOf(picture), invocation.file);
    invocation.print(`Wrote ${level.name} to ${out} (${width} × ${height})`);
    if (others.length) invocation.print(`The file has ${others.length} more; choose one with --level.`);
    return 0;
  },
};
