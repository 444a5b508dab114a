import type { Tool } from './tool.js';

/** Every tool, in the order of the menus. Delete an entry and its folder, and the game does without it. */
export const tools: readonly Tool[] = [
  {
    name: 'inspector',
    label: 'Inspector',
    kind: 'panel',
    menus: {},
    parameter: 'inspect',
    key: 'Backquote',
    load: () => import('../../inspect/open.js'),
  },
  {
    name: 'editor',
    label: 'Level editor',
    kind: 'page',
    menus: { title: 'Level editor', pause: 'Edit this level' },
    parameter: 'edit',
    load: () => import('../../editor/open.js'),
  },
  {
    name: 'import',
    label: 'Import a map',
    kind: 'dialog',
    menus: { title: 'Import a map', pause: 'Import a map' },
    parameter: 'import',
    takesFiles: true,
    load: () => import('../../import/open.js'),
  },
  {
    name: 'solver',
    label: 'Check this level',
    kind: 'dialog',
    menus: { pause: 'Check this level' },
    load: () => import('../../solve/open.js'),
  },
  {
    name: 'scenarios',
    label: 'Scenarios',
    kind: 'dialog',
    menus: { title: 'Scenarios' },
    parameter: 'scenario',
    load: () => import('../../scenarios/open.js'),
  },
  {
    name: 'moves',
    label: 'Try a move',
    kind: 'dialog',
    menus: {},
    parameter: 'moves',
    load: () => import('../../moves/open.js'),
  },
];
