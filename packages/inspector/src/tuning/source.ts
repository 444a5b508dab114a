import { presets } from '@surefoot/controller';
import { type TuningValues, valuesOf } from '../history/tuning-values.js';
import { CONTROLLER } from '../recordings/package-name.js';

/** A tuning as TypeScript: the preset that it is nearest to, and the fields that differ from that. */
export function tuningSource(tuning: TuningValues): string {
  const [nearest] = Object.entries(presets)
    .map(([name, preset]) => ({
      name,
      changes: Object.entries(tuning).filter(([field, value]) => valuesOf(preset)[field] !== value),
    }))
    .sort((a, b) => a.changes.length - b.changes.length);
  const literal = (value: unknown): string =>
    typeof value === 'string' && /^\w*$/.test(value) ? `'${value}'` : JSON.stringify(value);
  const lines = nearest!.changes.map(([field, value]) => `  ${field}: ${literal(value)},\n`);
  return `import { presets } from '${CONTROLLER}';

export const tuning = {
  ...presets.${nearest!.name},
${lines.join('')}} as const;
`;
}
