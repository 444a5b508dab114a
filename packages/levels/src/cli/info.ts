import type { LevelDocument } from '../document.js';
import type { Command } from './command.js';
import { givenMapping, levelOptions, openLevels } from './level-options.js';
import { saveMapping } from './mapping-file.js';

function summarise(level: LevelDocument) {
  const { name, tileSize, columns, rows, spawn, place, depth, world, platforms, zones, entities = [], source } = level;
  const byType = new Map<string, number>();
  for (const { type } of entities) byType.set(type, (byType.get(type) ?? 0) + 1);
  return {
    name,
    tileSize,
    columns,
    rows,
    spawn,
    spawnGuessed: level.spawnGuessed ?? false,
    place,
    depth,
    world,
    platforms: platforms?.length ?? 0,
    zones: zones?.length ?? 0,
    entities: Object.fromEntries(byType),
    layers: source?.layers ?? [],
    guesses: source?.guesses ?? [],
    mapped: source?.mapped ?? [],
    warnings: source?.warnings ?? [],
  };
}

function section(title: string, rows: readonly (readonly string[])[]): string[] {
  const width = (column: number) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
  const widths = [width(0), width(1)];
  const lines = rows.map((row) =>
    `    ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}`.trimEnd(),
  );
  return rows.length ? [`  ${title}`, ...lines] : [];
}

function describe(level: ReturnType<typeof summarise>): string {
  const { place, depth, world } = level;
  const things = [['platform', level.platforms], ['zone', level.zones], ...Object.entries(level.entities)] as const;
  return [
    `${level.name}: ${level.columns} × ${level.rows} cells of ${level.tileSize} px, spawn at ${level.spawn.x},${level.spawn.y}`,
    ...(place
      ? [`  Lies at ${place.x},${place.y}${depth ? `, depth ${depth}` : ''}${world ? `, in ${world}` : ''}`]
      : []),
    ...section(
      'Layers',
      level.layers.map(({ name, count }) => [name, String(count)]),
    ),
    ...section(
      'Holds',
      things.filter(([, count]) => count).map(([name, count]) => [name, String(count)]),
    ),
    ...section(
      'Guesses (override one with --map KEY=ROLE)',
      level.guesses.map(({ key, role, reason }) => [key, role, reason]),
    ),
    ...section(
      'Mapped',
      level.mapped.map(({ key, role, reason }) => [key, role, reason]),
    ),
  ].join('\n');
}

export const info: Command = {
  summary: "List a file's levels and layers, and what the importer guessed",
  options: {
    json: { help: 'Print JSON' },
    'write-map': { help: 'Write the guesses and each --map to surefoot.map.json, for you to correct' },
    ...levelOptions,
  },
  async run(invocation) {
    const opened = await openLevels(invocation);
    const levels = opened.map(summarise);
    invocation.print(invocation.flag('json') ? JSON.stringify({ levels }, null, 2) : levels.map(describe).join('\n\n'));
    if (invocation.flag('write-map'))
      invocation.note(await saveMapping(invocation.file, givenMapping(invocation), opened));
    return 0;
  },
};
