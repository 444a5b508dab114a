import { type PlayOptions, type Subject, SurefootError } from '@surefoot/controller';
import type { AnyActorRef } from 'xstate';
import type { InspectorHost } from './history/host.js';
import { Run } from './history/run.js';
import type { OverlayOptions } from './overlay/overlay.js';

/** Options of `mountInspector`. `State` is whatever your `save` returns. */
export interface InspectorOptions<State = unknown> extends InspectorHost<State> {
  /** Without it, nothing is drawn over the game. */
  readonly overlay?: OverlayOptions;
  /** The element to fill. By default the panel docks beside the page, and pads the page to make room. */
  readonly parent?: HTMLElement;
  /** How much history to hold, from 1 to 3600. Default 60. */
  readonly seconds?: number;
  /** Actors of your own to list beside the game's, such as the menus'. They are not rewound. */
  readonly actors?: readonly AnyActorRef[];
  /** Abilities and kinds of entity that opened recordings may need, beyond those of the game being watched. */
  readonly recordings?: Pick<PlayOptions, 'abilities' | 'entities'>;
  /** Source code for the top of an exported test, which must define `abilities` and `entities`. */
  readonly testSetup?: string;
  /** What the panel's own button does. Default `'unmount'`. After `'hide'`, call `show` to open it as it was. */
  readonly closing?: 'unmount' | 'hide';
  /** Called when the panel's own button has closed it. */
  readonly onClose?: () => void;
}

const KNOWN = [
  'loop',
  'save',
  'load',
  'overlay',
  'parent',
  'seconds',
  'actors',
  'recordings',
  'testSetup',
  'closing',
  'onClose',
];

function demand(holds: boolean, problem: string): void {
  if (!holds) throw new SurefootError(`options.${problem}.`);
}

export function checkOptions<State>(options: InspectorOptions<State>): void {
  const { loop, save, load, overlay, parent, seconds = 60, closing = 'unmount' } = options;
  for (const name of Object.keys(options))
    demand(KNOWN.includes(name), `${name} is unknown. Known: ${KNOWN.join(', ')}`);
  for (const name of ['pause', 'resume', 'step', 'onTick'] as const) {
    demand(!loop || typeof loop[name] === 'function', `loop.${name} must be a function. See InspectorLoop`);
  }
  demand(!save === !load, 'save and options.load must be given together');
  demand(!save || !!loop, 'save needs options.loop: without a loop nothing is rewound');
  demand(seconds >= 1 && seconds <= 3600, `seconds is ${seconds}; it must be a number from 1 to 3600`);
  demand(!overlay || !!overlay.canvas?.getBoundingClientRect, 'overlay.canvas must be an element');
  demand(['unmount', 'hide'].includes(closing), `closing is ${closing}; it must be 'unmount' or 'hide'`);
  demand(parent === undefined || !!parent?.append, 'parent must be an element');
}

export function startRun(subject: Subject, options: InspectorOptions): Run {
  // Anything that is no subject is refused by the run, in better words.
  return new Run(subject, Math.round((options.seconds ?? 60) * (subject?.world?.tickRate ?? 60)), options);
}
