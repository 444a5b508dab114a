import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { presets, tuningFields } from '@surefoot/controller';
import * as abilities from '@surefoot/controller/abilities';
import { expect, test } from 'vitest';
import { pages, root, textOf } from './snippets.js';

test('docs/tuning.md gives every field with its unit, default and effect', () => {
  const own = Object.entries(tuningFields).map(([name, field]) => [name, { ...field, default: presets.snappy[name] }]);
  const fields = [...own, ...Object.values(abilities).flatMap(({ tuning }) => Object.entries(tuning))];
  const shown = (value) => String(typeof value === 'number' ? Number(value.toFixed(2)) : value);
  const rows = [...textOf('docs/tuning.md').matchAll(/^\| `(\w+)` +\| *(\S*) +\| (\S+) +\| \S.{9,}\|$/gm)];
  expect(Object.fromEntries(rows.map(([, name, unit, value]) => [name, [unit, value]]))).toEqual(
    Object.fromEntries(fields.map(([name, field]) => [name, [field.unit ?? '', shown(field.default)]])),
  );
});

test.each(['', '/abilities', '/game', '/camera', '/input'])(
  'docs/api.md names every value of controller%s',
  async (entry) => {
    const text = textOf('docs/api.md');
    const names = Object.keys(await import(`@surefoot/controller${entry}`));
    expect(names.filter((name) => !new RegExp(`\`${name}\\b`).test(text))).toEqual([]);
  },
);

test.each(pages)('the links of %s lead to files', (page) => {
  const prose = textOf(page).replace(/```[^]*?```|`[^`\n]*`/g, '');
  const targets = [...prose.matchAll(/\]\((?!\w+:|#)([^)#\s]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
});

test.each(pages)("the snippets of %s import what the README's install gives", (page) => {
  expect(textOf(page).match(/(from |import |import\()'@surefoot\/.*/g)).toBeNull();
});
