import { viaJson } from './archive.js';
import type { Scene } from './scenes.js';

const directions = { left: ['moveX', -1], right: ['moveX', 1], up: ['moveY', -1], down: ['moveY', 1] };

export function inputsOf({ script }: Scene): object[] {
  return script.split(', ').flatMap((run) => {
    const [ticks, ...held] = run.split(' ');
    return Array(Number(ticks)).fill(Object.fromEntries(held.map((name) => directions[name] ?? [name, true])));
  });
}

const isGame = (subject): boolean => 'player' in subject;
export const heroOf = (subject) => (isGame(subject) ? subject.player : subject);
/** What has a snapshot of its own, in the order of restoring. */
export const partsOf = (subject) => (isGame(subject) ? [subject] : [subject.world, subject]);

export function playTick(scene: Scene, subject, tick: number, input: object): void {
  scene.calls?.[tick]?.(subject);
  if (!isGame(subject)) subject.world.step();
  subject.step(input);
}

const pick = (from, names: string) => Object.fromEntries(names.split(' ').map((name) => [name, from[name]]));
const heroFields = 'state position previous velocity body facing grounded contacts slope invulnerable';

/** Returns a function that gives what a program can see now, with the signals since it was last called. */
export function watch(subject, knownSignals?: readonly string[]): () => any {
  const signals: { type: string }[] = [];
  for (const source of new Set([heroOf(subject), subject])) {
    source.on('*', (signal) => (knownSignals?.includes(signal.type) ?? true) && signals.push(signal));
  }
  return () => {
    const { world } = subject;
    const seen = {
      hero: pick(heroOf(subject), heroFields),
      signals: signals.splice(0),
      tick: world.tick,
      platforms: world.platforms.map((box) => pick(box, 'id x y width height')),
      // An importer may learn to read more zones, such as water. They show in what they do to the hero.
      zones: isGame(subject) ? undefined : world.zones.map((box) => pick(box, 'id x y width height')),
    };
    if (!isGame(subject)) return viaJson(seen);
    const entities = subject.entities.map((entity) => [entity.id, pick(entity, 'type state x y width height context')]);
    const game = pick(subject, 'coins totalCoins deaths finished time respawnPoint');
    return viaJson({ ...seen, ...game, entities: Object.fromEntries(entities) });
  };
}
