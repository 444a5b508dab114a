import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { losses, readArchive, root, unpack, viaJson } from './archive.js';
import { surfaceProgram } from './surface.js';

const { reports, values, files, runnable } = readArchive('programs');
const programs = unpack(files);
afterAll(programs.remove);
afterEach(() => void vi.unstubAllGlobals());

/** The compiler's complaints, each with the line that it is about. */
function typeErrors(sources: Record<string, string>, compilerOptions = {}): string[] {
  const { folder, remove } = unpack(sources);
  const config = {
    extends: join(root, 'tsconfig.json'),
    compilerOptions,
    include: [],
    exclude: [],
    files: Object.keys(sources).filter((name) => name.endsWith('.ts')),
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  const { stdout, stderr, status } = spawnSync(process.execPath, [tsc, '--pretty', 'false'], {
    cwd: folder,
    encoding: 'utf8',
  });
  remove();
  if (status === 0) return [];
  const complaints = `${stdout}${stderr}`.split(/\n(?=\S)/);
  return complaints
    .filter((complaint) => !/^[./]*node_modules/.test(complaint))
    .map((complaint) => {
      const [, file, line] = /^(.+?)\((\d+),/.exec(complaint) ?? [];
      return `${sources[file]?.split('\n')[Number(line) - 1] ?? ''}\n${complaint}`;
    });
}

test("every export can stand in for the release's", () => {
  // The reports are checked too: a name that did not resolve there would fit anything.
  expect(typeErrors(surfaceProgram(reports), { skipLibCheck: false })).toEqual([]);
});

test('a lost export, a lost option, a new required field and a narrower argument are all caught', () => {
  const controller = reports.controller
    .replace('export function createLoop', 'export function gone(): void;\n$&')
    .replace('readonly keepSpeed?: boolean;\n    }): void', 'readonly quietly?: boolean; $&')
    .replace('    readonly gravity: number;\n', '')
    .replace('kill(cause?: string): void;\n    knockback', 'kill(cause?: string | number): void;\n    knockback');
  const errors = typeErrors(surfaceProgram({ ...reports, controller })).join('\n');
  for (const check of ['gone_fits', 'Character_keepsMembers', 'Tuning_canBePassed', 'Character_takesArguments']) {
    expect(errors).toContain(check);
  }
});

test("the release's snippets, examples, abilities and kinds compile", () => {
  expect(typeErrors(files)).toEqual([]);
});

test.each(Object.keys(values))('surefoot/%s exports its values', async (entry) => {
  const now = await import(`@surefoot/${entry}`);
  expect(Object.keys(values[entry]).filter((name) => now[name] === undefined)).toEqual([]);
  for (const name of ['presets', 'presetTileSizes', 'defaultBindings'].filter((name) => name in values[entry])) {
    expect(losses(values[entry][name], viaJson(now[name]), name)).toEqual([]);
  }
});

test.each<string>(runnable)('%s runs, and gives the results that it shows', async (file) => {
  vi.spyOn(console, 'log').mockImplementation(() => {});
  await expect(import(join(programs.folder, file))).resolves.toBeDefined();
});

test.each(['canvas', 'ability', 'rollback'])('the %s example runs, and draws a player who moves', async (name) => {
  // Stands for any element or drawing context, and notes what is drawn.
  let drawn: string[] = [];
  const anything: any = new Proxy(() => {}, {
    get: (_, key) => (key === Symbol.toPrimitive ? () => 4 : key === 'then' ? undefined : anything),
    set: () => true,
    apply: (_, __, args) => (drawn.push(args.filter((arg) => typeof arg === 'number').join()), anything),
  });
  const page = Object.assign(new EventTarget(), {
    navigator: {},
    document: new EventTarget(),
    location: { search: '' },
  });
  let frames: ((time: number) => void)[] = [];
  const globals = {
    window: page,
    document: anything,
    location: page.location,
    addEventListener: page.addEventListener.bind(page),
    requestAnimationFrame: (frame) => frames.push(frame),
  };
  for (const [key, value] of Object.entries(globals)) vi.stubGlobal(key, value);
  await import(join(programs.folder, `examples/${name}/main.ts`));

  let time = 0;
  function pictureAfter(count: number): string {
    for (let i = 0; i < count; i++) {
      const due = frames;
      [frames, drawn, time] = [[], [], time + 1000 / 60];
      for (const frame of due) frame(time);
    }
    return drawn.join(' ');
  }
  const before = pictureAfter(30);
  page.dispatchEvent(Object.assign(new Event('keydown'), { code: 'ArrowRight' }));
  expect(pictureAfter(30)).not.toBe(before);
});
