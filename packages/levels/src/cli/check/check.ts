import { mkdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Ability, SurefootError } from '@surefoot/controller';
import { quote } from '../../level-error.js';
import { extensionOf } from '../../paths.js';
import { roomMapOf } from '../../room-map.js';
import { type Progress, type Report, type SolveOptions, solve } from '../../solver/index.js';
import { type Command, type Invocation, UsageError } from '../command.js';
import { type Config, openConfig } from '../config.js';
import { levelOptions } from '../level-options.js';
import { writeOutput } from '../output.js';
import { reachPicture } from './reach-picture.js';
import { checkTypes, minWindow, openSubjects, type Subject, slugOf, solveOptionsFor } from './setup.js';
import { tightJumps, trapId, trapLines, windowLines } from './difficulty.js';
import { effort, journeyLines, tableOf } from './table.js';

/** A bad place to write to is told before the search, not after it. */
async function prepareOutputs(invocation: Invocation): Promise<void> {
  const [picture, replays] = [invocation.text('picture'), invocation.text('replays')];
  if (picture !== undefined && extensionOf(picture) !== 'png') {
    throw new UsageError(`--picture is ${quote(picture)}. The picture is a PNG: end it in .png.`);
  }
  if (replays !== undefined) {
    await mkdir(replays, { recursive: true }).catch(({ code }: NodeJS.ErrnoException) => {
      throw new UsageError(`--replays is ${quote(replays)}, and that folder cannot be made (${code}).`);
    });
  }
  if (picture !== undefined && !(await stat(dirname(picture)).catch(() => undefined))?.isDirectory()) {
    throw new UsageError(`--picture is ${quote(picture)}, but its folder does not exist.`);
  }
}

function search(subject: Subject, invocation: Invocation, config: Config): [SolveOptions<Ability>, Report] {
  const { title } = subject;
  let shown = performance.now();
  let shownTicks = 0;
  const onProgress = (progress: Progress): void => {
    if (performance.now() - shown < 1000 || progress.ticks === shownTicks) return;
    [shown, shownTicks] = [performance.now(), progress.ticks];
    invocation.note(`  ${progress.reached} of ${progress.targets} reached; ${effort(progress)}`);
  };
  try {
    const options = solveOptionsFor(subject, invocation, config);
    invocation.note(`Checking ${title}…`);
    return [options, solve({ ...options, onProgress })];
  } catch (error) {
    if (error instanceof SurefootError)
      throw new UsageError(`${invocation.file}: In ${quote(title)}: ${error.message}`);
    if (error instanceof UsageError || !invocation.flag('config')) throw error;
    throw new UsageError(
      `${invocation.text('config')}: Its code failed in ${quote(title)}: ${String((error as Error)?.stack ?? error)}`,
    );
  }
}

/** Writes a replay for each target that was reached and each trap, and returns the paths by id. */
async function saveReplays({ slug }: Subject, report: Report, invocation: Invocation): Promise<Map<string, string>> {
  const folder = invocation.text('replays');
  const paths = new Map<string, string>();
  if (folder === undefined) return paths;
  const traps = (report.traps ?? []).map(({ replay }, index) => ({ id: trapId(index), replay }));
  for (const { id, replay } of [...report.findings.filter((finding) => finding.reached), ...traps]) {
    const path = join(folder, `${slug}.${slugOf(id.slice(-50))}.replay.json`);
    await writeOutput(path, JSON.stringify(replay()), invocation.file);
    paths.set(id, path);
  }
  return paths;
}

export const check: Command = {
  summary: 'Search for a way to each goal, checkpoint and coin. FILE may also be 1-1 to 3-3, or "shipped"',
  options: {
    preset: {
      value: 'NAME',
      help: "starter, classic, snappy or runner, scaled to the level. Default: the level's, or snappy",
    },
    set: { value: 'FIELD=VALUE', help: 'Change a tuning field, as in --set coyoteTime=0; may be repeated' },
    abilities: { value: 'NAMES', help: "In place of the level's, as in wallJump,dash, or none" },
    config: { value: 'FILE', help: 'A JavaScript module that exports your own `tuning`, `abilities` and `entities`' },
    collect: { value: 'TYPES', help: 'More types of entity to reach, as in --collect key,star' },
    budget: { value: 'TICKS', help: 'The most ticks to simulate a level, as in 40M. Default: 4M to 40M, by its size' },
    world: { help: "Check the file's levels as one game, and tell what must be gained in which order" },
    traps: { help: 'Fail if a player can get stuck for good' },
    'min-window': {
      value: 'TICKS',
      help: 'Fail if the most forgiving way to a target has a jump with a smaller window',
    },
    json: { help: 'Print JSON' },
    replays: { value: 'FOLDER', help: 'Save a replay for each target that is reached, and each trap' },
    picture: { value: 'FILE', help: 'Save a PNG of what is reachable, with the jumps and traps' },
    ...levelOptions,
  },
  async run(invocation) {
    const subjects = await openSubjects(invocation);
    const config = await openConfig(invocation);
    checkTypes(subjects, invocation);
    await prepareOutputs(invocation);
    const print = invocation.flag('json') ? () => {} : (line: string) => invocation.print(line);
    const levels = [];
    for (const subject of subjects) {
      const { level, title, slug } = subject;
      const [options, report] = search(subject, invocation, config);
      const map = roomMapOf(options);
      const abilities = options.abilities?.map(({ name }) => name) ?? [];
      const using = abilities.length > 0 ? ` (with ${abilities.join(', ')})` : '';
      const widest = options.graph || options.windows ? options.widestWindow : undefined;
      print(
        [`${levels.length > 0 ? '\n' : ''}${title}${using}`, ...tableOf(map, report, abilities, widest)].join('\n'),
      );

      if (report.journey) print(journeyLines(map, report).join('\n'));
      const least = minWindow(invocation);
      const tight = least === undefined ? undefined : tightJumps(report, least);
      if (tight) print(windowLines(map, report, tight, least!, widest!).join('\n'));
      if (options.traps) print(trapLines(map, report).join('\n'));
      const replays = await saveReplays(subject, report, invocation);
      if (replays.size > 0)
        print(
          `  Wrote ${replays.size === 1 ? '1 replay' : `${replays.size} replays`} to ${invocation.text('replays')}`,
        );
      const picture = invocation
        .text('picture')
        ?.replace(/\.png$/i, (end) => (subjects.length > 1 ? `.${slug}${end}` : end));
      if (picture !== undefined) {
        await writeOutput(picture, reachPicture(map.flatten(report.reach), report), invocation.file);
        print(`  Wrote ${picture}`);
      }
      const { reached, targets, states, ticks, budget } = report;
      const findings = report.findings.map((finding) => ({
        ...finding,
        inputs: undefined,
        replay: replays.get(finding.id),
      }));
      const traps = report.traps?.map(({ area, position, changes }, index) => {
        return { id: trapId(index), area, position, changes, replay: replays.get(trapId(index)) };
      });
      const passed = reached === targets && !tight?.length && (!traps || (traps.length === 0 && !!report.complete));
      const spent = { states, ticks, budget, complete: report.complete };
      levels.push({
        name: subject.rooms ? title : level.name,
        passed,
        abilities,
        reached,
        targets,
        ...spent,
        picture,
        findings,
        traps,
        tightJumps: tight,
        journey: report.journey,
      });
    }
    if (levels.every(({ targets }) => targets === 0) && !invocation.flag('picture')) {
      throw new UsageError(
        `${invocation.file} has nothing to check. Add a goal, or name a type to reach with --collect.`,
      );
    }
    const passed = levels.filter((each) => each.passed).length;
    if (levels.length > 1) print(`\n${passed} of ${levels.length} levels pass.`);
    if (invocation.flag('json'))
      invocation.print(JSON.stringify({ passed: passed === levels.length, levels }, null, 2));
    return passed === levels.length ? 0 : 1;
  },
};
