import type { Node } from '@babylonjs/core/node.js';
import { type Hazard, SurefootError, type Surface, type Units } from '@surefoot/controller';
import { checkChoice, checkNumber } from '@surefoot/controller/stage';

/** In order of priority: "ladder_decor" is no ladder. */
const vocabulary = {
  none: 'decor deco decoration nocollision scenery background backdrop sky skybox moving',
  spawn: 'spawn spawnpoint playerstart',
  hazard: 'hazard spike lava',
  ladder: 'ladder',
  water: 'water',
  oneWay: 'oneway jumpthrough plank',
  coin: 'coin',
  checkpoint: 'checkpoint',
  goal: 'goal',
  solid: 'solid collider collision',
  entity: '',
};

/** What a mesh is to the level. */
export type MeshRole = keyof typeof vocabulary;
const roles = Object.keys(vocabulary) as MeshRole[];

export interface Mark {
  readonly role: MeshRole;
  readonly reason: string;
  /** The node that stands for the whole thing, such as the parent of a ladder's rails and rungs. */
  readonly owner: Node;
}

type Extras = Readonly<Record<string, unknown>>;

/** A node's glTF extras, with its own metadata laid over them. */
export function extrasOf(node: Node): Extras {
  const metadata = node.metadata as { gltf?: { extras?: unknown } } | null;
  const fields = (value: unknown): object => (typeof value === 'object' && value ? value : {});
  return { ...fields(metadata?.gltf?.extras), ...fields(metadata) };
}

/** The value of an extra on the node or, failing that, on its nearest parent. */
export function inherited(node: Node | null, key: string): unknown {
  return node ? (extrasOf(node)[key] ?? inherited(node.parent, key)) : undefined;
}

/** Blender writes a ticked box as true or as 1, depending on its version. */
export const isOn = (value: unknown): boolean => value === true || value === 1 || value === 'true';

/** The glTF loader splits a mesh of several materials into children. None of them is closed by itself. */
export function wholeOf(node: Node): Node {
  return node.parent && /_primitive\d+$/.test(node.name) ? node.parent : node;
}

/** The words of a name in lower case, alone and in pairs: "OneWay.001" gives one, way and oneway. */
function wordsOf(name: string): string[] {
  const spaced = name.replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ');
  const words = spaced.toLowerCase().match(/\p{L}+/gu) ?? [];
  return words.flatMap((word, i) => (i ? [word, words[i - 1] + word] : [word]));
}

function ownMark(node: Node): { role: MeshRole; reason: string; plural?: boolean } | undefined {
  const extras = extrasOf(node);
  if (extras.surefoot !== undefined) {
    const plain = (text: unknown): unknown => (typeof text === 'string' ? wordsOf(text).at(-1) : text);
    const role = roles.find((each) => each.toLowerCase() === plain(extras.surefoot)) ?? extras.surefoot;
    return { role: checkChoice(`The extra "surefoot" of "${node.name}"`, role, roles), reason: 'its extra "surefoot"' };
  }
  if (typeof extras.entity === 'string') return { role: 'entity', reason: 'its extra "entity"' };
  const flagged = roles.find((role) => isOn(extras[role]));
  if (flagged) return { role: flagged, reason: `its extra "${flagged}"` };
  const words = wordsOf(node.name ?? '');
  for (const role of roles) {
    // "EnemySpawn" is not where the player starts.
    if (role === 'spawn' && words.includes('enemy')) continue;
    for (const word of vocabulary[role].split(' ').filter(Boolean)) {
      const plural = words.includes(`${word}s`);
      if (plural || words.includes(word)) return { role, reason: `the word "${word}"`, plural };
    }
  }
  return undefined;
}

/** The mark of a node or of its nearest marked parent. Each child of "Ladders" is a thing of its own. */
export function markOf(node: Node): Mark | undefined {
  let child: Node | undefined;
  for (let owner: Node | null = wholeOf(node); owner; [child, owner] = [owner, owner.parent]) {
    const mark = ownMark(owner);
    if (mark) return { role: mark.role, reason: mark.reason, owner: mark.plural ? (child ?? owner) : owner };
  }
  return undefined;
}

/** The surface that a node's extras describe, whose speeds are in m/s. */
export function surfaceOf(node: Node, units: Units): Surface | undefined {
  const scale = units.vectorToPixels({ x: 1, y: 0 }).x;
  const fields = { friction: [0, 100, 1], bounce: [0, 1, 1], conveyor: [-1000, 1000, scale], launch: [0, 1000, scale] };
  const entries = Object.entries(fields).flatMap(([key, [min, max, factor]]) => {
    const value = inherited(node, key);
    return value === undefined
      ? []
      : [[key, checkNumber(`The extra "${key}" of "${node.name}"`, value, min!, max!) * factor!]];
  });
  return entries.length ? (Object.fromEntries(entries) as Surface) : undefined;
}

export function hazardOf(node: Node): Hazard {
  const cause = inherited(node, 'cause');
  if (cause !== undefined && typeof cause !== 'string') {
    throw new SurefootError(`The extra "cause" of "${node.name}" must be text, such as "lava".`);
  }
  return { ...(cause !== undefined && { cause }), ...(isOn(inherited(node, 'hurt')) && { hurt: true }) };
}
