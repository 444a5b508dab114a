import * as v from 'valibot';
import { type Format, table } from '../saves/format.js';

/** `level` plays each level with the preset that it was made for. */
export const presetChoices = ['level', 'snappy', 'starter', 'runner', 'classic'] as const;
/** `system` follows the device's "reduce motion" preference. */
const motionChoices = ['system', 'reduced', 'full'] as const;

const binding = v.object({
  keys: v.array(v.pipe(v.string(), v.nonEmpty())),
  buttons: v.array(v.pipe(v.number(), v.integer('a whole number'), v.minValue(0), v.maxValue(255))),
});

// Every field has a default, so that a new setting needs no new version.
const schema = v.object({
  muted: v.optional(v.boolean(), false),
  motion: v.optional(v.picklist(motionChoices), 'system'),
  ghost: v.optional(v.boolean(), true),
  camera: v.optional(v.picklist(['lookAhead', 'band']), 'lookAhead'),
  pixelSnap: v.optional(v.boolean(), false),
  preset: v.optional(v.picklist(presetChoices), 'level'),
  coyoteTime: v.optional(v.boolean(), true),
  jumpBuffer: v.optional(v.boolean(), true),
  pushOff: v.optional(v.boolean(), true),
  /** Only the actions that differ from their defaults. */
  bindings: v.optional(table(binding), {}),
});

/** What the player has chosen. It is the same for all three save files. */
export type Settings = Readonly<v.InferOutput<typeof schema>>;

export const settingsFormat: Format<Settings> = {
  name: 'surefoot-settings',
  version: 1,
  noun: 'settings file',
  schema,
  empty: v.parse(schema, {}),
};
