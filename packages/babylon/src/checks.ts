import type { Units } from '@surefoot/controller';
import { refuse } from '@surefoot/controller/stage';

export function checkUnits(units: Units | undefined): Units {
  return typeof units?.toMetres === 'function' ? units : refuse('options.units', units, 'the result of createUnits');
}

/** The glTF loader and `getNodeByName` give null or undefined for what they do not have. */
export function checkNode<T extends object>(field: string, node: T | null | undefined, allowed: string): T {
  return typeof node === 'object' && node && 'position' in node ? node : refuse(field, node, allowed);
}
