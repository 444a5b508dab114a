import { type PlayOptions, playReplay, type Replay } from '@surefoot/controller';
import * as shipped from '@surefoot/controller/abilities';
import { explainJumps } from '../jumps/explain.js';
import { CONTROLLER } from './package-name.js';

const DEFAULT_SETUP = "import { abilities, entities } from './surefoot.config.js';";

/** Whether a replay names code that only the game has. */
export function needsOwnCode(replay: Replay, { abilities = [] }: PlayOptions): boolean {
  const exported = new Map<string, unknown>(Object.entries(shipped));
  return !!replay.game?.entities.length || abilities.some((ability) => exported.get(ability.name) !== ability);
}

function setupFor(replay: Replay, code: PlayOptions, given: string | undefined): { source: string; options: string } {
  if (given === undefined && !needsOwnCode(replay, code)) {
    const names = replay.abilities.join(', ');
    if (!names) return { source: '', options: '' };
    return {
      source: `import { ${names} } from '${CONTROLLER}/abilities';\n`,
      options: `, { abilities: [${names}] }`,
    };
  }
  return { source: `${given ?? DEFAULT_SETUP}\n`, options: ', { abilities, entities }' };
}

/** A vitest file that plays a replay and expects what happened in it. Names go in only as JSON strings. */
export function testFileFor(replay: Replay, code: PlayOptions, setup?: string): string {
  const { character, game, ticks } = playReplay(replay, code);
  const { source, options } = setupFor(replay, code, setup);
  const [first] = explainJumps(replay, code);
  const title = `${replay.level.name || 'a recording'}: ${ticks} ticks${first ? `, ${first.text}` : ''}`;
  const expected = (expression: string, value: unknown): string =>
    `  expect(${expression}).toEqual(${JSON.stringify(value)});\n`;
  const outcome = [
    expected('playback.character.state', character.state),
    expected('playback.character.position', character.position),
    game ? expected('playback.game?.coins', game.coins) + expected('playback.game?.deaths', game.deaths) : '',
  ];
  return `import { playReplay } from '${CONTROLLER}';
import { expect, test } from 'vitest';
${source}
test(${JSON.stringify(title)}, () => {
  const playback = playReplay(recording()${options});

${outcome.join('')}  expect(playback.firstDifference, playback.message).toBeNull();
});

function recording() {
  return ${JSON.stringify(JSON.stringify(replay))};
}
`;
}
