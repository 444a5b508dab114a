import { slots } from '../saves/files.js';
import { isOpen, levelNumbers } from './catalog.js';
import { screenOf, screenUnder } from './machine.js';
import type { Shell } from './shell.js';
import { tools } from './tools/tools.js';

// The address says where the player is. `addressOf` writes it and `followAddress` reads it, so a reload comes back.

const ownParameters = ['file', 'level', 'settings', 'debug', ...tools.flatMap(({ parameter }) => parameter ?? [])];

function parametersOf({ app, toolbox }: Shell): [name: string, value: string][] {
  const { slot, level } = app.getSnapshot().context;
  const [screen, under] = [screenOf(app), screenUnder(app)];
  const parameters: [string, string][] = [];
  if (under === 'files' || under === 'deleting') parameters.push(['file', '']);
  else if (slot) parameters.push(['file', String(slot)]);
  // After the goal, a file's place is its list of levels.
  const isInLevel = under === 'playing' || under === 'paused' || (under === 'results' && !slot);
  if (level && isInLevel) parameters.push(['level', level]);
  if (screen === 'settings' || screen === 'debug') parameters.push([screen, '']);
  return [...parameters, ...toolbox.parameters(isInLevel && !level && screen === under)];
}

/** The query for the present screen. Of the `old` one it keeps the parameters that are not the game's. */
export function addressOf(shell: Shell, old: string): string {
  const others = [...new URLSearchParams(old)].filter(([name]) => !ownParameters.includes(name));
  const parts = [...parametersOf(shell), ...others].map(
    ([name, value]) => encodeURIComponent(name) + (value && `=${encodeURIComponent(value)}`),
  );
  return parts.length > 0 ? `?${parts.join('&')}` : '';
}

function openFileAndLevel(parameters: URLSearchParams, { app, files, notices }: Shell): void {
  const level = parameters.get('level')?.trim();
  const slot = slots.find((it) => String(it) === parameters.get('file') && files.at(it).read().status === 'ok');
  const entry = levelNumbers.find((number) => number === level);
  // Someone else's address may name a file that this player lacks, or a level that is locked in it.
  const isLink = entry && !(slot && isOpen(files.at(slot).value, entry));
  if (isLink) return app.send({ type: 'followLink', level: entry });
  if (parameters.has('file')) app.send({ type: 'files' });
  if (slot) app.send({ type: 'chooseFile', slot });
  if (entry) app.send({ type: 'chooseLevel', level: entry });
  else if (level !== undefined) {
    const known = levelNumbers.join(', ');
    notices.warn(`There is no level "${level.slice(0, 40)}". The levels are ${known}.`, Infinity);
  }
}

/** Goes to what a query names, from the title or from any screen on the way there. */
export function followAddress(query: string, shell: Shell): void {
  const { app, toolbox } = shell;
  const parameters = new URLSearchParams(query);
  openFileAndLevel(parameters, shell);
  for (const type of ['settings', 'debug'] as const) {
    if (!parameters.has(type)) continue;
    app.send({ type: 'pause' });
    app.send({ type });
  }
  for (const { name, parameter } of tools) {
    const argument = parameter === undefined ? null : parameters.get(parameter);
    if (argument !== null) toolbox.open(name, { argument });
  }
}
