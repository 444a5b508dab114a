import { idOf, type SavedChild } from './child.js';
import type { GameCore } from './game-core.js';
import type { SavedGame } from './game-snapshot.js';

/** Makes a game's children those of a save, touching only the ones that differ from the level on either side. */
export function loadChildren(game: GameCore, { children, removed }: SavedGame): void {
  const { family, original } = game;
  const wanted = new Map<number, SavedChild>();
  for (const serial of [...[...family.changed].map((child) => child.serial), ...game.removed]) {
    if (original.has(serial)) wanted.set(serial, original.get(serial)!);
  }
  for (const child of children) wanted.set(child.serial, child);
  for (const serial of removed) wanted.delete(serial);
  const { all } = family;
  for (const child of all) {
    if (!original.has(child.serial) && wanted.get(child.serial)?.entity !== child.entity) family.dismiss(child);
  }
  const missing = [...wanted.values()].filter(({ entity, serial }) => !family.byId.has(idOf(entity, serial)));
  if (missing.length) family.add(missing.map(({ entity, serial }) => [entity, serial]));
  for (const child of all) if (original.has(child.serial) && removed.includes(child.serial)) family.dismiss(child);
  for (const [serial, saved] of wanted) {
    const child = family.byId.get(idOf(saved.entity, serial))!;
    child.load(saved);
    if (saved !== original.get(serial) || child.moves) family.changed.add(child);
    else family.changed.delete(child);
  }
}
