import { expect, test } from 'vitest';
import { findCircles } from '../scripts/lint/circles.js';

const inPackages = (files) =>
  Object.fromEntries(Object.entries<string>(files).map(([path, text]) => [`packages/${path}`, text]));

test.each([
  ['files, by a type', { 'p/a.ts': "import type { B } from './b.js';", 'p/b.ts': "export {\n  a,\n} from './a.js';" }],
  ['files, lazily', { 'p/a.ts': "const b = () => import('./b.js');", 'p/b.ts': "import './a.js';" }],
  [
    'folders, by other files',
    { 'p/x/a.ts': "import * as b from '../y/b.js';", 'p/y/c.ts': "export * from '../x/d.js';" },
  ],
  [
    'packages',
    { 'p/src/a.ts': "import { q } from '@surefoot/q/more';", 'q/src/b.ts': "import type P from '@surefoot/p';" },
  ],
])('a circle between %s is found once', (_, files) => {
  expect(findCircles(inPackages(files)).map((circle) => circle.length)).toEqual([2]);
});

test('imports that run one way are no circle', () => {
  const files = {
    'p/index.ts': "export * from './x/a.js';\nexport * from './shared.js';",
    'p/x/a.ts': "import '../shared.js';\nimport '@surefoot/q';\n// import '../index.js';",
  };
  expect(findCircles(inPackages(files))).toEqual([]);
});
