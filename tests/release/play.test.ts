import { join } from 'node:path';
import { openReplay } from '@surefoot/controller';
import { loadLevels } from '@surefoot/levels/node';
import { afterAll, describe, expect, test } from 'vitest';
import { losses, readArchive, unpack } from './archive.js';
import { corrections } from './corrections.js';
import { heroOf, inputsOf, partsOf, playTick, watch } from './playing.js';
import { code, sceneOf, scenes } from './scenes.js';

const { runs, signals } = readArchive('play');
const { files, levels } = readArchive('levels');
const maps = unpack(files, 'base64');
const programs = unpack(readArchive('programs').files);
afterAll(() => [maps, programs].forEach(({ remove }) => remove()));

const all = { ...scenes };
/** By scene: the zones that its map has gained, such as water. What is added in play is numbered after them. */
const gained: Record<string, { after: number; count: number }> = {};
const boxCount = ({ platforms, zones }) => platforms.length + zones.length;
for (const [file, documents] of Object.entries<any[]>(levels)) {
  const loaded = await loadLevels(join(maps.folder, file));
  documents.forEach((then, i) => {
    all[`${file} ${i + 1}`] = sceneOf(loaded[i]);
    gained[`${file} ${i + 1}`] = { after: boxCount(then), count: boxCount(loaded[i]) - boxCount(then) };
  });
}

// The release's own abilities and kinds use only its public entries, so they stand for those that users wrote.
const load = (path: string) => import(join(programs.folder, path));
const oldAbilities = Object.values<any>(await load('abilities/index.ts'));
const oldKinds = await Promise.all(
  ['walker', 'key', 'door', 'gem'].map(async (name) => (await load(`kinds/${name}.ts`))[name]()),
);
const usersCode = {
  abilities: code.abilities.map((ability) => oldAbilities.find(({ name }) => name === ability.name) ?? ability),
  entities: code.entities.map((kind) => oldKinds.find(({ type }) => type === kind.type) ?? kind),
};

describe.each(Object.keys(runs))('%s', (name) => {
  const { trace, snapshots, replays } = runs[name];
  const scene = all[name];
  const inputs = inputsOf(scene);
  const comparedUntil = corrections[name]?.from ?? Infinity;

  function expectAsThen(seen, tick: number, where: string, { withSignals = true, replayed = false } = {}): void {
    if (tick >= comparedUntil) return;
    const then = withSignals ? trace[tick] : { ...trace[tick], signals: [] };
    // A replay holds the level that it was recorded on.
    const { after = 0, count = 0 } = (!replayed && gained[name]) || {};
    const platforms = then.platforms.map((box) => (box.id > after ? { ...box, id: box.id + count } : box));
    const lost = losses({ ...then, platforms }, seen);
    if (lost.length > 0) expect(lost, `${where}, after tick ${tick} (see corrections.ts)`).toEqual([]);
  }

  function expectToPlay(subject, from: number, to: number, where: string, see = watch(subject, signals)): void {
    for (let tick = from; tick < Math.min(to, inputs.length); tick++) {
      playTick(scene, subject, tick, inputs[tick]);
      expectAsThen(see(), tick + 1, where);
    }
  }

  describe.each(['actor', 'compiled'] as const)('on the %s runtime', (runtime) => {
    test('plays as it did', () => expectToPlay(scene.make(runtime, code), 0, Infinity, 'From the start'));

    test("plays as it did with the release's abilities and kinds", () =>
      expectToPlay(scene.make(runtime, usersCode), 0, Infinity, 'From the start'));

    test('its snapshots restore, and go on as they did', () => {
      for (const { tick, tuning, parts } of snapshots) {
        const subject = scene.make(runtime, code);
        const see = watch(subject, signals);
        heroOf(subject).setTuning(tuning);
        partsOf(subject).forEach((part, i) => part.restore(structuredClone(parts[i])));
        expectAsThen(see(), tick, 'Just restored', { withSignals: false });
        expectToPlay(subject, tick, tick + 30, `Restored at tick ${tick}`, see);
      }
    });

    test('its replays play to the end, and verify', () => {
      for (const { from, text } of replays) {
        const playback = openReplay(text, { ...code, runtime });
        const see = watch(playback.game ?? playback.character, signals);
        while (playback.step())
          expectAsThen(see(), from + playback.tick, `Replayed from tick ${from}`, { replayed: true });
        expect(from + playback.tick).toBe(inputs.length);
        if (playback.firstDifference === null) continue;
        expect(playback.mayDiffer, `${playback.message} Raise SIMULATION_VERSION if that is meant`).toBe(true);
        expect(from + playback.firstDifference, 'See corrections.ts').toBeGreaterThanOrEqual(comparedUntil);
      }
    });
  });
});

test('the snapshots were taken in every state, and the runs send every kind of signal', () => {
  const moments = Object.values<any>(runs).flatMap(({ trace, snapshots }) => snapshots.map(({ tick }) => trace[tick]));
  const states = moments
    .flatMap(({ hero, entities = {} }) => [hero, ...Object.values<any>(entities)])
    .map(({ state }) => state);
  const wantedStates =
    'idle run jump fall dead respawning dash climb wallSlide hover flying walking beaten open used raised broken';
  expect(wantedStates.split(' ').filter((state) => !states.includes(state))).toEqual([]);
  const wantedSignals =
    'boarded alighted bounced dropped entered exited hurt jumpCut shot targetHit doorOpened goalReached restarted';
  expect(wantedSignals.split(' ').filter((signal) => !signals.includes(signal))).toEqual([]);
});
