import { openReplay, stateHash } from '@surefoot/controller';
import * as shipped from '@surefoot/controller/abilities';
import character from '../replays/fixtures/recorded/character.replay.json' with { type: 'json' };
import game from '../replays/fixtures/recorded/game.replay.json' with { type: 'json' };
import ownTerrain from '../replays/fixtures/recorded/own-terrain.replay.json' with { type: 'json' };
import { entities } from '../replays/kinds.js';

// Bundled, and run by each engine's shell. Those have `print`, and may have no console.
const say = (globalThis as any).print ?? console.log;

for (const [name, replay] of Object.entries({ game, character, ownTerrain })) {
  for (const runtime of ['actor', 'compiled'] as const) {
    const playback = openReplay(replay as any, { abilities: Object.values(shipped), entities, runtime });
    let hashes = '';
    while (playback.step()) hashes += stateHash(playback.game ?? playback.character);
    say(JSON.stringify({ run: `${name}, ${runtime}`, message: playback.message, hashes, recorded: replay.hashes }));
  }
}
