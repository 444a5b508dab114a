import { type PlayOptions, playReplay, type Replay } from '@surefoot/controller';
import { explainJumps } from '../jumps/explain.js';

/** The abilities that a test can import from the controller, by the names that they are exported under. */
const SHIPPED = ['dash', 'doubleJump', 'ladder', 'shoot', 'wallJump'];

const DEFAULT_SETUP = "import { abilities, entities } from './surefoot.config.js';";

/** Whether a replay names code that only the game has. */
export function needsOwnCode(replay: Replay): boolean {
  return !!replay.game?.entities.length || replay.abilities.some((name) => !SHIPPED.includes(name));
}

function setupFor(replay: Replay, given: string | undefined): { source: string; options: string } {
  if (given === undefined && !needsOwnCode(replay)) {
    const names = replay.abilities.join(', ');
    if (!names) return { source: '', options: '' };
    return {
      source: `import { ${names} } from '@surefoot/controller/abilities';\n`,
      options: `, { abilities: [${names}] }`,
    };
  }
  return { source: `${given ?? DEFAULT_SETUP}\n`, options: ', { abilities, entities }' };
}

/** A vitest file that plays a replay and expects what happened in it. Names go in only as JSON strings. */
export function testFileFor(replay: Replay, code: PlayOptions, setup?: string): string {
  const { character, game, ticks } = playReplay(replay, code);
  const { source, options } = setupFor(replay, setup);
  const [first] = explainJumps(replay, code);
  const title = `${replay.level.name || 'a recording'}: ${ticks} ticks${first ? `, ${first.text}` : ''}`;
  const expected = (expression: string, value: unknown): string =>
    `  expect(${expression}).toEqual(${JSON.stringify(value)});\n`;
  const outcome = [
    expected('playback.character.state', character.state),
    expected('playback.character.position', character.position),
    game ? expected('playback.game?.coins', game.coins) + expected('playback.game?.deaths', game.deaths) : '',
  ];
  return `import { playReplay } from '@surefoot/controller';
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
