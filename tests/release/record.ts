/**
 * Writes the archives in fixtures/. It must run on the release's code, so copy this folder into a built checkout of
 * the release, run `npx tsx --conditions=surefoot-source tests/release/record.ts` there, and copy the archives back.
 */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { record, tileShape } from '@surefoot/controller';
import { parseLevelJson, writeLevelJson } from '@surefoot/levels';
import { loadLevels } from '@surefoot/levels/node';
import { shippedLevel } from '@surefoot/levels/shipped';
import { Draft } from '../../packages/demo/src/editor/draft/draft.js';
import { listDrafts, readDraft } from '../../packages/demo/src/editor/draft/format.js';
import { blankLevel } from '../../packages/demo/src/editor/model/blank.js';
import { EditedLevel } from '../../packages/demo/src/editor/model/edited-level.js';
import { shapeNumber } from '../../packages/demo/src/editor/model/shapes.js';
import { catalog } from '../../packages/demo/src/editor/tools/catalog.js';
import { Hand } from '../../packages/demo/src/editor/tools/hand.js';
import { Workbench } from '../../packages/demo/src/editor/tools/workbench.js';
import { SaveFiles } from '../../packages/demo/src/saves/files.js';
import { openGhost } from '../../packages/demo/src/saves/ghost.js';
import { withPlayTime, withProgress } from '../../packages/demo/src/saves/save.js';
import { Stored } from '../../packages/demo/src/saves/stored.js';
import { settingsFormat } from '../../packages/demo/src/settings/settings.js';
import { entries } from '../../scripts/manifests.js';
import { moduleOf, pages, snippetsIn, textOf } from '../docs/snippets.js';
import { root, unpack, viaJson, writeArchive } from './archive.js';
import { commandLines, commandNames, surefoot } from './commands.js';
import { heroOf, inputsOf, partsOf, playTick, watch } from './playing.js';
import { code, type Scene, sceneOf, scenes } from './scenes.js';
import { memoryStorage } from './storage.js';

function filesIn(folder: string, prefix: string, encoding: BufferEncoding, wanted = /./): Record<string, string> {
  const names = readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).filter(
    (name) =>
      wanted.test(name) &&
      !/node_modules|\.test\.|\.config\./.test(name) &&
      statSync(join(root, folder, name)).isFile(),
  );
  return Object.fromEntries(names.map((name) => [prefix + name, readFileSync(join(root, folder, name), encoding)]));
}

async function programs() {
  const files = {
    ...filesIn('examples', 'examples/', 'utf8', /\.ts$/),
    ...filesIn('packages/levels/src/kinds', 'kinds/', 'utf8'),
  };
  for (const [name, text] of Object.entries(filesIn('packages/controller/src/abilities', 'abilities/', 'utf8'))) {
    files[name] = text.replaceAll("'../index.js'", "'@surefoot/controller'");
  }
  const runnable = [];
  for (const snippet of pages.flatMap((page) => snippetsIn(page, textOf(page)))) {
    const name = `${snippet.page}-${snippet.line}.ts`;
    files[name] = moduleOf(snippet);
    if (snippet.runs) runnable.push(name);
  }
  const [reports, values] = [{}, {}];
  for (const { name } of entries()) {
    reports[name] = textOf(`api/${name.replace('/', '-')}.api.md`);
    const exported = Object.entries(await import(`@surefoot/${name}`));
    values[name] = Object.fromEntries(exported.map(([key, value]) => [key, typeof value === 'object' ? value : true]));
  }
  return { reports, values, files, runnable };
}

/** Takes a snapshot at each change of state, at each signal and now and then, on the two runtimes by turns. */
function run(scene: Scene, index: number) {
  const subject = scene.make(index % 2 ? 'actor' : 'compiled', code);
  const inputs = inputsOf(scene);
  const see = watch(subject);
  const [trace, snapshots, recorders] = [[], [], []];
  for (let tick = 0; ; tick++) {
    const seen = see();
    if (tick % 13 === 0 || seen.signals.length > 0 || seen.hero.state !== trace.at(-1).hero.state) {
      snapshots.push(
        viaJson({ tick, tuning: heroOf(subject).tuning, parts: partsOf(subject).map((part) => part.snapshot()) }),
      );
    }
    trace.push(seen);
    if (tick === inputs.length) break;
    if (tick === 0 || tick === inputs.length >> 1) recorders.push({ from: tick, recorder: record(subject) });
    playTick(scene, subject, tick, inputs[tick]);
  }
  return {
    trace,
    snapshots,
    replays: recorders.map(({ from, recorder }) => ({ from, text: JSON.stringify(recorder.replay()) })),
  };
}

function browser(imported) {
  const storage = memoryStorage();
  const files = new SaveFiles(() => storage);
  files.import(1, textOf('packages/demo/src/saves/fixtures/save-v1.json'));
  for (const level of ['1-1', '1-2', '1-3', '2-1', '2-2', '2-3', '3-1', '3-2', '3-3']) {
    files
      .at(2)
      .update((save) => withProgress(save, level, { beaten: true, coins: 9, gems: [0, 1, 2], best: { time: 31.25 } }));
  }
  files.at(3).update((save) => withPlayTime(save, 4.5));
  const settings = new Stored(() => storage, 'surefoot.settings', settingsFormat);
  const {
    format: _,
    version: __,
    ...chosen
  } = JSON.parse(textOf('packages/demo/src/settings/fixtures/settings-v1.json'));
  settings.update(() => chosen);

  for (const level of [blankLevel(), shippedLevel('2-1'), imported]) {
    const edited = new EditedLevel(level);
    new Draft(storage, edited).save();
    if (level === imported) edited.resize({ column: -2, row: -1, columns: 30, rows: 20 });
    edited.commit();
    edited.setCell(edited.layers[0], 17, 3, shapeNumber(edited, tileShape('slope26Low:x')));
    edited.commit();
    const bench = new Workbench(edited);
    catalog.forEach((item, i) => {
      const hand = new Hand(bench);
      bench.choose({ tool: 'place', item });
      hand.press({ x: 24 + (i % 8) * 48, y: 24 + (i >> 3) * 48, reach: 4 });
      hand.release();
    });
  }
  const ghost = openGhost(files.at(1).value.levels['1-1'].best.ghost);
  return {
    entries: Object.fromEntries(storage.entries),
    saves: { 1: files.at(1).value, 2: files.at(2).value, 3: files.at(3).value },
    ghost: Array.from({ length: 300 }, (_, tick) => ghost(tick)),
    settings: settings.value,
    drafts: Object.fromEntries(listDrafts(storage).map(({ id }) => [id, readDraft(storage, id)])),
  };
}

const base64 = (text: string): string => Buffer.from(text).toString('base64');
const files = {
  ...filesIn('packages/levels/fixtures', '', 'base64'),
  ...filesIn('tests/release/fixtures/maps', '', 'base64'),
  'short.txt': base64('P.o.G\n#####\n'),
  'walled.txt': base64('#####\nP.#.G\n#####\n'),
  'jumps.replay.json': base64(run(scenes.jumps, 0).replays[0].text),
};
const { folder, remove } = unpack(files, 'base64');
const [levels, converted, all] = [{}, {}, { ...scenes }];
for (const file of Object.keys(files).filter((name) => /\.(tmx|tmj|ldtk)$|^level-v1/.test(name))) {
  levels[file] = await loadLevels(join(folder, file));
  levels[file].forEach((level, i) => (all[`${file} ${i + 1}`] = sceneOf(level)));
  const text = writeLevelJson(levels[file]);
  converted[file] = { text, levels: parseLevelJson(text) };
}
const flags = Object.fromEntries(
  commandNames.map((name) => [name, surefoot(folder, `${name} --help`).stdout.match(/--[a-z-]+/g)]),
);
// The wording, the guesses and the way that the solver finds may all get better.
const unpromised = /^(version|message|guesses|zones|entities|seconds|inputs|ticks|states|mayDiffer)$/;
const commands = {};
for (const line of commandLines) {
  const { status, stdout } = surefoot(folder, line);
  commands[line] = {
    status,
    json: stdout.startsWith('{')
      ? JSON.parse(stdout, (key, value) => (unpromised.test(key) ? undefined : value))
      : undefined,
    picture: line.startsWith('render') ? readFileSync(join(folder, 'yard.png')).toString('hex', 0, 24) : undefined,
  };
}
remove();

const runs = Object.fromEntries(Object.entries(all).map(([name, scene], i) => [name, run(scene, i)]));
const heard = Object.values(runs).flatMap(({ trace }) =>
  trace.flatMap(({ signals }) => signals.map(({ type }) => type)),
);
writeArchive('play', { runs, signals: [...new Set(heard)] });
writeArchive('levels', { files, levels, converted, flags, commands });
writeArchive('programs', await programs());
writeArchive('browser', browser(levels['maps/yard.tmx'][0]));
