import { catalog, levelNumbered } from './catalog.js';
import type { Shell } from './shell.js';
import { tools } from './tools/tools.js';

/** Opens what the page's address asks for: `?level=1-1`, `?debug`, and each tool's parameter. */
export function followAddress(query: string, { app, notices, toolbox }: Shell): void {
  const parameters = new URLSearchParams(query);
  const level = parameters.get('level')?.trim();
  if (level !== undefined && levelNumbered(level)) app.send({ type: 'followLink', level });
  else if (level !== undefined) {
    const known = catalog.map(({ number }) => number).join(', ');
    notices.warn(`There is no level "${level.slice(0, 40)}". The levels are ${known}.`, Infinity);
  }
  if (parameters.has('debug')) {
    app.send({ type: 'pause' });
    app.send({ type: 'debug' });
  }
  for (const { name, parameter } of tools) {
    const argument = parameter === undefined ? null : parameters.get(parameter);
    if (argument !== null) toolbox.open(name, { argument });
  }
}
