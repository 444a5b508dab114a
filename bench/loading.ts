// Load time and memory for each format at 1024 × 128 cells and at ten times that. Each case runs in a process of its own.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deflateSync } from 'node:zlib';
import { parseAscii, writeLevelJson } from '@surefoot/levels';
import { loadLevels } from '@surefoot/levels/node';

const rows = 128;
const widths = [1024, 10_240] as const;

interface Cost {
  milliseconds: number;
  /** Bytes that the loaded level holds, and by which the process grew at most while loading it. */
  kept: number;
  peak: number;
}

/** Rolling ground, about a third of the map, under scattered planks: 0 empty, 1 solid, 2 plank. */
function terrain(columns: number): number[] {
  return Array.from({ length: columns * rows }, (_, index) => {
    const [x, y] = [index % columns, Math.floor(index / columns)];
    return y > 80 + Math.abs((x % 32) - 16) ? 1 : y % 6 === 5 && (x + 7 * y) % 23 < 3 ? 2 : 0;
  });
}

function text(columns: number): string {
  const characters = terrain(columns)
    .map((cell) => '.#='[cell])
    .join('');
  return `P${Array.from({ length: rows }, (_, y) => characters.slice(y * columns, (y + 1) * columns))
    .join('\n')
    .slice(1)}`;
}

function tmx(columns: number, data: string): string {
  return `<map orientation="orthogonal" width="${columns}" height="${rows}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="t.png" width="32" height="16"/>
<tile id="1" type="OneWay"/></tileset><layer name="Ground" width="${columns}" height="${rows}">${data}</layer></map>`;
}

function ldtk(columns: number): string {
  const layer = { __identifier: 'Walls', __type: 'IntGrid', __cWid: columns, __cHei: rows, __gridSize: 16 };
  const layerInstances = [{ ...layer, intGridCsv: terrain(columns) }];
  return JSON.stringify({
    jsonVersion: '1.5.3',
    levels: [{ identifier: 'Hills', pxWid: columns * 16, pxHei: rows * 16, layerInstances }],
  });
}

const formats: Record<string, (columns: number) => string> = {
  'text.txt': text,
  'csv.tmx': (columns) => tmx(columns, `<data encoding="csv">${terrain(columns).join()}</data>`),
  'zlib.tmx': (columns) => {
    const packed = deflateSync(Uint32Array.from(terrain(columns))).toString('base64');
    return tmx(columns, `<data encoding="base64" compression="zlib">${packed}</data>`);
  },
  'intgrid.ldtk': ldtk,
  'own.surefoot.json': (columns) => writeLevelJson(parseAscii(text(columns))),
};

async function measure(file: string): Promise<Cost> {
  const used = () => {
    globalThis.gc?.();
    return process.memoryUsage();
  };
  const before = used();
  const held = [await loadLevels(file)];
  const peak = process.resourceUsage().maxRSS * 1024 - before.rss;
  const kept = used().heapUsed - before.heapUsed;
  held.length = 0;
  let milliseconds = Infinity;
  for (let round = 0; round < 4; round++) {
    const start = performance.now();
    await loadLevels(file);
    milliseconds = Math.min(milliseconds, performance.now() - start);
  }
  return { milliseconds, kept, peak };
}

function compare(folder: string): void {
  const megabytes = 1e-6;
  const pair = (small: number, large: number, unit = 1) =>
    `${(small * unit).toFixed(1)} → ${(large * unit).toFixed(1)} (×${(large / small).toFixed(1)})`;
  console.log(`Loading ${widths[0]} × ${rows} cells → ${widths[1]} × ${rows} (×10)\n`);
  console.log('| File | Time, ms | Level, MB | Peak growth, MB |\n| --- | --- | --- | --- |');
  for (const [name, write] of Object.entries(formats)) {
    const [small, large] = widths.map((columns): Cost => {
      const file = join(folder, name);
      writeFileSync(file, write(columns));
      const args = [...process.execArgv, '--expose-gc', fileURLToPath(import.meta.url), '--measure', file];
      return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
    }) as [Cost, Cost];
    // The small load can fit in memory that the process had already, so a ratio of peaks would say nothing.
    const peaks = [small, large].map(({ peak }) => (peak * megabytes).toFixed(0)).join(' → ');
    const columns = [pair(small.milliseconds, large.milliseconds), pair(small.kept, large.kept, megabytes), peaks];
    console.log(`| ${name} | ${columns.join(' | ')} |`);
  }
}

const [mode, file] = process.argv.slice(2);
if (mode === '--measure' && file) console.log(JSON.stringify(await measure(file)));
else {
  const folder = mkdtempSync(join(tmpdir(), 'surefoot-loading-'));
  try {
    compare(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
