import type { LevelSettings } from '@surefoot/levels';
import type { Settings } from './settings.js';

/** The settings that change how the character moves. */
export type Feel = Pick<Settings, 'preset' | 'coyoteTime' | 'jumpBuffer' | 'pushOff'>;

/** Each level as it was designed. */
export const standardFeel: Feel = { preset: 'level', coyoteTime: true, jumpBuffer: true, pushOff: true };

/** Each switch, and the tuning field that it sets to 0 when it is off. */
const assists = [
  { setting: 'coyoteTime', field: 'coyoteTime', name: 'coyote time' },
  { setting: 'jumpBuffer', field: 'jumpBufferTime', name: 'jump buffer' },
  { setting: 'pushOff', field: 'cornerCorrection', name: 'ledge push-off' },
] as const;

type Options = Pick<LevelSettings, 'preset' | 'tuning'>;

/** Lays the player's choices over the options that a level would be loaded with. */
export function withFeel<T extends Options>(options: T, feel: Feel): T {
  const off = assists.filter(({ setting }) => !feel[setting]).map(({ field }) => [field, 0] as const);
  const preset = feel.preset === 'level' ? options.preset : feel.preset;
  return { ...options, preset, tuning: { ...options.tuning, ...Object.fromEntries(off) } };
}

/** How the choices differ from what a level was made for, in a few words each. Empty for the standard feel. */
export function feelChanges(feel: Feel, level: Options = {}): string[] {
  const otherPreset = feel.preset !== 'level' && feel.preset !== (level.preset ?? 'snappy');
  const off = assists.filter(({ setting }) => !feel[setting]).map(({ name }) => `no ${name}`);
  return otherPreset ? [`${feel.preset} preset`, ...off] : off;
}
